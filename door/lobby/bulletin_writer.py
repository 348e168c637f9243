"""Keeping the bulletins' files up to date, in a door or a server."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from door.clock import Clock
from door.lobby.bulletins import rewrite
from door.log import log
from door.rankings.scoring import Scorebook
from door.settings import Settings
from door.store.errors import StoreError
from door.workers.threads import in_thread

_REST_SECONDS = 0.3  # before a rewrite, so that the screen of whoever caused it goes first
_LOOK_SECONDS = 60


class BulletinWriter:
    """Once it has been asked, it also looks every minute, and so sees midnight with nobody calling."""

    def __init__(self, book: Scorebook, clock: Clock, settings: Callable[[], Settings]) -> None:
        self._book = book
        self._clock = clock
        self._settings = settings
        self._wanted = False
        self._closing = asyncio.Event()
        self._task: asyncio.Task[None] | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._fault = ""

    def update(self) -> None:
        self._wanted = True
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._keep_up())

    async def close(self) -> None:
        """Finish what has been asked for."""
        self._closing.set()
        if self._task:
            await self._task
        if self._timer:
            self._timer.cancel()

    async def _keep_up(self) -> None:
        while self._wanted:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._closing.wait(), _REST_SECONDS)
            self._wanted = False
            await self._rewrite(self._settings())
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(_LOOK_SECONDS, self.update)

    async def _rewrite(self, settings: Settings) -> None:
        if not (folder := settings.games.bulletins):
            return
        try:
            if await in_thread(rewrite, folder, self._book, settings, self._clock):
                self._wanted = True
            self._fault = ""
        except (OSError, StoreError) as error:
            fault = getattr(error, "strerror", None) or str(error)
            if fault != self._fault:
                log.error("the bulletins in %s were not rewritten: %s", folder, fault)
            self._fault = fault
