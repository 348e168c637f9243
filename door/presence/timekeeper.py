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
        """`moved` is called when the time has jumped, or dates or deadlines have moved in the store."""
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
        clock, before, moved = self._clock, self._clock.calibration, False
        with suppress(StoreError):  # whoever has a move to save reports it
            calibration = await self._store.read(timekeeping.current_calibration, clock)
            if not calibration:
                calibration, news, moved = await self._store.write(timekeeping.note, clock, self._rules)
                for line in news:
                    log.warning("%s", line)
            clock.calibration, self._check_at = calibration, clock.steady() + _CHECK_SECONDS
            if moved or (before and before.jumped != calibration.jumped):
                self._moved()

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(_LOOK_SECONDS)
            if timekeeping.has_jumped(self._clock) or self._clock.steady() >= self._check_at:
                await self._check()
