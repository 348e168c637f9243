"""The settings, the store and the slow work behind every call of this process."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING

from door.clock import Clock
from door.errors import Failure
from door.log import log
from door.matches.resources import Resources
from door.presence.room import Room
from door.rankings.scoring import Scorebook
from door.settings import Settings
from door.store.threads import Store
from door.ui import art
from door.workers.bot_pool import BotPool
from door.workers.threads import Worker, in_thread

if TYPE_CHECKING:
    from door.lobby.bulletins import Bulletins
    from door.matches.tables import Tables
    from door.play.session import Session
    from door.rankings.score_tables import Honour

_BULLETIN_SECONDS = 0.5


class Services:
    def __init__(
        self,
        settings: Settings,
        store: Store,
        clock: Clock,
        shuffler: Random,
        scorebook: Scorebook,
        bots: Worker = in_thread,
        solver: Worker = in_thread,
        reviews: Worker = in_thread,
    ):
        self.settings = settings
        self.store = store
        self.clock = clock
        self.scorebook = scorebook
        self.room: Room[Session] = Room(store, clock)
        self.resources = Resources(
            store,
            BotPool(bots, solver, reviews),
            lambda: self.settings,
            clock,
            shuffler,
            scorebook,
            self.scores_changed,
        )
        self.news: list[Honour] = []
        self.news_until = 0.0  # by the loop's clock: every return to the menu asks for it
        self._bulletins: Bulletins | None = None

    async def open(self, reread: Callable[[], Settings]) -> None:
        """Start obeying the sysop. `reread` gives the settings as the file has them by then."""
        await self.room.open(reload=lambda: self._reload(reread))

    @cached_property
    def tables(self) -> "Tables":
        """The shared games. From its first use, this process also does its share of what is due at them."""
        from door.matches.tables import Tables  # and with it both games: not before a door's first screen

        tables = Tables(self.resources)
        tables.start()
        return tables

    def _reload(self, reread: Callable[[], Settings]) -> None:
        try:
            settings = reread()
            art.check(settings.games.art)
        except Failure as failure:
            log.warning("nothing was reloaded: %s", failure)
        else:
            self.settings, self.clock.timezone = settings, settings.board.timezone
            art.picture.cache_clear()
            self.scores_changed()

    def scores_changed(self, newsworthy: bool = False) -> None:
        if newsworthy:
            self.news_until = 0.0
        if self.settings.games.bulletins:
            from door.lobby.bulletins import Bulletins

            self._bulletins = self._bulletins or Bulletins(
                self.store, self.scorebook, self.clock, lambda: self.settings
            )
            self._bulletins.update()

    async def close(self) -> None:
        if "tables" in vars(self):
            await self.tables.close()
        if self._bulletins:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._bulletins.close(), _BULLETIN_SECONDS)
        await self.room.close()
        self.store.close()
