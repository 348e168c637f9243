"""The settings, the store and the slow work behind every call of this process."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import cached_property
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Protocol

from door.clock import Clock
from door.errors import Failure
from door.lines.limits import RateLimit
from door.log import log
from door.matches.kind import Games
from door.matches.resources import Resources
from door.play import library
from door.presence.call_list import Attendee
from door.presence.room import Room
from door.presence.timekeeper import Timekeeper
from door.settings import Settings
from door.store import port_locks
from door.store.daily_backup import DailyBackup
from door.store.errors import StoreError
from door.store.threads import Store
from door.ui import art
from door.workers.bot_pool import BotPool
from door.workers.threads import in_thread

if TYPE_CHECKING:
    from door.matches.house import House
    from door.matches.tables import Tables

_BULLETIN_SECONDS = 0.5
_WRONG_CODES, _WRONG_CODES_SECONDS = 10, 600


class Bulletins(Protocol):
    def update(self) -> None: ...

    async def close(self) -> None: ...


class Services:
    def __init__(
        self,
        settings: Settings,
        store: Store,
        clock: Clock,
        shuffler: Random,
        games: Games,
        bot_pool: BotPool,
        make_bulletins: Callable[["Services"], Bulletins],
    ):
        self.settings = settings
        self.store = store
        self.clock = clock
        self.games = games
        self.wrong_codes = RateLimit(_WRONG_CODES, _WRONG_CODES_SECONDS)  # of tables, by player or address
        self.pictures = library.pictures(games)
        self.help_books = library.help_books(games)
        self.room: Room[Attendee] = Room(store, clock)
        self._backups = DailyBackup(lambda: self.settings, clock)
        self.resources = Resources(
            store, bot_pool, lambda: self.settings, clock, shuffler, games, self.scores_changed
        )
        self.scorebook = self.resources.scorebook
        self._timekeeper = Timekeeper(store, clock, self.scorebook, self._time_moved)
        self.headline: tuple[str, date, float] | None = None  # the Gazette's, and when it was read
        self._make_bulletins = make_bulletins
        self._bulletins: Bulletins | None = None

    async def open(self, reread: Callable[[], Settings]) -> None:
        """Start obeying the sysop. `reread` gives the settings as the file has them by then."""
        await self._timekeeper.open()
        if self.settings.league.inbound:
            with suppress(StoreError):  # whoever has a move to save reports it
                await self._confirm_date(self.settings.league.inbound)
        await self.room.open(reload=lambda: self._reload(reread))
        self._backups.start()

    async def _confirm_date(self, inbound: Path) -> None:
        """A board with few calls would otherwise sit out the league's Dailies: it syncs after each call."""
        from door.store import league  # most boards are in none

        store, clock = self.store, self.clock
        if await store.read(league.is_in_doubt, clock.today()) and (
            member := await store.read(league.membership)
        ):
            from door.league import waiting_mail  # not before most doors' first screens

            if packet := await in_thread(waiting_mail.latest, inbound, member, clock.now()):
                await store.write(waiting_mail.note_date, member, packet)

    @cached_property
    def tables(self) -> "Tables":
        """The shared games. From its first use, this process also does its share of what is due at them."""
        from door.matches.tables import Tables  # not before a door's first screen

        tables = Tables(self.resources, self.room.lease)
        tables.start()
        return tables

    @cached_property
    def house(self) -> "House":
        from door.matches.house import House  # not before a door's first screen

        return House(self.resources)

    @property
    def site(self) -> str:
        """The web page's address, or nothing if that is not known."""
        served = self.settings.web.public_url or self._served_site
        return self.settings.site if served is None else served

    @cached_property
    def _served_site(self) -> str | None:
        """A server's flags overrule the settings."""
        return port_locks.site_of(self.settings.store_path)

    def _reload(self, reread: Callable[[], Settings]) -> None:
        try:
            settings = reread()
            art.check(self.pictures.values(), settings.games.art)
        except Failure as failure:
            log.warning("nothing was reloaded: %s", failure)
        else:
            self.settings, self.clock.timezone = settings, settings.board.timezone
            art.picture.cache_clear()
            self.scores_changed()

    def _time_moved(self) -> None:
        self.room.read_orders_again()
        self.scores_changed()
        if "tables" in vars(self):
            self.tables.scheduler.sweep_within(0)

    def scores_changed(self) -> None:
        if self.settings.games.bulletins:
            self._bulletins = self._bulletins or self._make_bulletins(self)
            self._bulletins.update()

    async def close(self) -> None:
        if "house" in vars(self):
            self.house.close()
        if "tables" in vars(self):
            await self.tables.close()
        if self._bulletins:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._bulletins.close(), _BULLETIN_SECONDS)
        self._timekeeper.close()
        await self.room.close()
        await asyncio.to_thread(self._backups.stop)
        await asyncio.to_thread(self.store.close)
