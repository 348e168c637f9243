"""Keeps a running process's clock in step with the store's."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from door.clock import Clock
from door.log import log
from door.store import timekeeping
from door.store.errors import StoreError
from door.store.standings import Rules
from door.store.threads import Store

_LOOK_SECONDS = 1  # at the system's clock
_CHECK_SECONDS = 60  # against the store


class Timekeeper:
    def __init__(self, store: Store, clock: Clock, rules: Rules, moved: Callable[[], None]) -> None:
        """`moved` is called when this process has moved dates or deadlines in the store."""
        self._store, self._clock, self._rules, self._moved = store, clock, rules, moved
        self._check_at = 0.0  # by the steady clock
        self._watcher: asyncio.Task[None] | None = None

    async def open(self) -> None:
        await self._check()
        self._store.on_replace(self._check_soon)
        self._watcher = asyncio.create_task(self._watch())

    def close(self) -> None:
        if self._watcher:
            self._watcher.cancel()

    def _check_soon(self) -> None:
        self._check_at = 0.0

    async def _check(self) -> None:
        clock = self._clock
        with suppress(StoreError):  # whoever has a move to save reports it
            if setting := await self._store.read(timekeeping.glance, clock):
                clock.setting = setting
            else:
                noted = await self._store.write(timekeeping.note, clock, self._rules)
                clock.setting = noted.setting
                for line in noted.news:
                    log.warning("%s", line)
                if noted.moved:
                    self._moved()
            self._check_at = clock.steady() + _CHECK_SECONDS

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(_LOOK_SECONDS)
            if timekeeping.has_jumped(self._clock) or self._clock.steady() >= self._check_at:
                await self._check()
