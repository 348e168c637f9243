"""This process's lease in the store. Its callers are on, and at their seats, while it is renewed."""

import asyncio
import os
import time
from collections.abc import Callable
from contextlib import suppress
from sqlite3 import Connection
from typing import Concatenate, ParamSpec

from door.clock import Clock
from door.store import presence, timekeeping
from door.store.errors import StoreError
from door.store.threads import Store

P = ParamSpec("P")

RENEW_SECONDS = presence.LEASE_SECONDS / 4


class Lease:
    def __init__(self, store: Store, clock: Clock) -> None:
        self.process = _new_id()
        self._store, self._clock = store, clock
        self._holders = 0
        self._relied_on = False  # the store has been told of something that a lapse would lose
        self._when_lapsed: list[Callable[[], None]] = []
        self._renewer: asyncio.Task[None] | None = None

    def hold(self) -> None:
        """Keep it renewed until `release`. A process with no callers writes nothing."""
        self._holders += 1
        if not self._renewer or self._renewer.done():
            self._renewer = asyncio.create_task(self._keep_renewing())

    def release(self) -> None:
        self._holders -= 1
        if not self._holders:
            self._relied_on = False

    def on_lapse(self, callback: Callable[[], None]) -> None:
        """If this process was held up and taken for dead, `callback` must tell the store everything again."""
        self._when_lapsed.append(callback)

    async def renew(
        self, query: Callable[Concatenate[Connection, int, P], object], *args: P.args, **kw: P.kwargs
    ) -> None:
        """In one write with `query`, which is given the process's id."""
        process, relied_on = self.process, self._relied_on

        def renew_and_ask(db: Connection) -> bool:
            held = presence.renew(db, process, timekeeping.tick(db, self._clock))
            query(db, process, *args, **kw)
            return held

        held = await self._store.write(renew_and_ask)
        self._relied_on = self._holders > 0
        if relied_on and not held:
            for callback in self._when_lapsed:
                callback()

    def start_afresh(self) -> None:
        """Under a new id, since a store that was put back may list calls of ours that are long over."""
        self.process = _new_id()

    def stop(self) -> None:
        if self._renewer:
            self._renewer.cancel()

    async def _keep_renewing(self) -> None:
        await asyncio.sleep(RENEW_SECONDS)
        while self._holders:
            due = time.monotonic() + RENEW_SECONDS  # however long the write takes
            with suppress(StoreError):  # whoever has a move to save reports it
                await self.renew(lambda db, process: None)
            await asyncio.sleep(due - time.monotonic())


def _new_id() -> int:
    return int.from_bytes(os.urandom(6))  # few enough bits to be exact in a REAL column
