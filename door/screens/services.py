"""The settings, the store and the slow work behind every call of this process."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from door.errors import Failure
from door.log import log
from door.room.room import Room
from door.settings import Settings
from door.store.threads import Store
from door.ui import art
from door.workers.threads import Args, T, Worker, in_thread

if TYPE_CHECKING:
    from door.screens.bulletins.files import Bulletins
    from door.screens.session import Session
    from door.store.scores import Honour
    from engine.demented.solver import Pattern, Solution

_BULLETIN_SECONDS = 0.3


class Services:
    def __init__(
        self, settings: Settings, store: Store, bots: Worker = in_thread, solver: Worker = in_thread
    ):
        """The solver has a worker of its own, so that a round's verdict never queues behind the bots."""
        self.settings = settings
        self.store = store
        self.room: Room[Session] = Room(store)
        self._bots = bots
        self.thinking = 0  # bots at work or waiting their turn
        self.news: list[Honour] = []
        self.news_until = 0.0  # by the loop's clock: every return to the menu asks for it
        self._solver = solver
        self._tables: dict[Pattern, asyncio.Future[Solution]] = {}
        self._bulletins: Bulletins | None = None

    async def open(self, reread: Callable[[], Settings]) -> None:
        """Start obeying the sysop. `reread` gives the settings as the file has them by then."""
        await self.room.open(reload=lambda: self._reload(reread))

    def _reload(self, reread: Callable[[], Settings]) -> None:
        try:
            self.settings = reread()
        except Failure as failure:
            log.warning("nothing was reloaded: %s", failure)
        else:
            art.picture.cache_clear()

    async def think(self, function: Callable[[*Args], T], *args: *Args) -> T:
        self.thinking += 1
        try:
            return await self._bots(function, *args)
        finally:
            self.thinking -= 1

    def solved(self, blue: Sequence[str]) -> "asyncio.Future[Solution]":
        """Starts solving these blue cards, unless their pattern is known. Shield it before you await it."""
        from engine.demented import solver  # not before the door's first screen

        pattern = solver.pattern_of(blue)
        table = self._tables.get(pattern)
        if table is None or (table.done() and (table.cancelled() or table.exception())):
            table = self._tables[pattern] = asyncio.ensure_future(self._solver(solver.solve, pattern))
        return table

    def scores_changed(self, *, newsworthy: bool = False) -> None:
        if newsworthy:
            self.news_until = 0.0
        if folder := self.settings.games.bulletins:
            from door.screens.bulletins.files import Bulletins

            self._bulletins = self._bulletins or Bulletins(folder, self.settings, self.store)
            self._bulletins.update()

    async def close(self) -> None:
        if self._bulletins:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._bulletins.finished(), _BULLETIN_SECONDS)
        await self.room.close()
        self.store.close()
