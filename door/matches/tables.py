"""The shared matches that this process has open, each kept up with the store. No process owns a match."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress
from functools import partial
from random import Random
from typing import Any
from weakref import WeakValueDictionary

from door.clock import HOUR, Clock
from door.matches.attendance import Attendance
from door.matches.background import Background
from door.matches.feed import Feed
from door.matches.kind import Games
from door.matches.listeners import Listener, log_bug
from door.matches.match import Match, Unreadable, match_class
from door.matches.resources import Resources
from door.matches.scheduler import Scheduler
from door.matches.state import Setup
from door.matches.storage import TableStorage, Update
from door.settings import Settings
from door.store.errors import Refused, StoreError, TakenOver
from door.store.lease import Lease
from door.store.players import Player
from door.store.tables import reading, saving, seating
from door.store.tables.changes import AT_ONCE, Changed
from door.store.tables.model import TableRules
from door.store.threads import Store
from door.workers.bot_pool import BotPool

_PARTING_SECONDS = 0.3
_SWEEP_SECONDS = 3  # at most, for a command: a caller may be waiting to log on


class Tables:
    def __init__(self, resources: Resources, lease: Lease) -> None:
        self.resources = resources
        self.lease = lease
        self._background = background = Background()
        self.feed = Feed(resources, background, self._take_change)
        self.write, self.now = self.feed.write, self.feed.now
        self.attendance = Attendance(resources.store, lease, self.feed, background, self.circumstances)
        self.scheduler = Scheduler(resources, background, self.feed, self.attendance, self.match)
        self._open: WeakValueDictionary[int, Match[Any]] = WeakValueDictionary()
        self._stop_watching: Callable[[], None] | None = None  # until it is started

    def start(self) -> None:
        """From now on, follow other processes and do what falls due."""
        self._stop_watching = self.resources.store.on_change(self.feed.look_soon)
        self.resources.store.on_replace(self._forget)
        self.scheduler.sweep_within(0)

    async def close(self) -> None:
        """The bots that this process's callers leave in mid-turn get a moment to finish."""
        if self._stop_watching:
            self._stop_watching()
        self.scheduler.hurry()
        with suppress(TimeoutError):
            await asyncio.wait_for(self.idle(), _PARTING_SECONDS)
        self._background.stop()

    async def idle(self) -> None:
        """Wait for the background work that is in hand."""
        await self._background.idle()

    def circumstances(self) -> seating.Circumstances:
        resources, settings = self.resources, self.resources.settings().tables
        return seating.Circumstances(
            self.now(),
            resources.clock.today(),
            settings.slow_hours * HOUR,
            settings.per_player,
            resources.shuffler,
            table_rules(resources.games),
        )

    async def match(self, table_id: int) -> Match[Any]:
        """Up to date, and the same object for every caller of this process. Raises Refused or Unreadable."""
        if self.feed.version is None:
            await self.feed.look()
        try:
            if not (match := self._open.get(table_id)):
                loaded = await self.resources.store.read(saving.load, table_id)
                match = self._open.setdefault(table_id, self._made(loaded))
            await match.catch_up()  # the feed may have gone by while it was loading
        except (Refused, StoreError, TakenOver):
            raise
        except Exception as bug:
            log_bug(f"table {table_id} cannot be replayed, and is left as it is", bug)
            raise Unreadable from None
        return match

    @asynccontextmanager
    async def visit(
        self, table_id: int, player: Player | None, listener: Listener
    ) -> AsyncIterator[Match[Any]]:
        """Be at a table: in the player's seat if they have one, or else to watch. Raises Refused."""
        match = await self.match(table_id)
        assert match.table
        seat = match.table.seat_of(player.id if player else None)
        if match.table.private and not seat:
            raise reading.NoSuchTable(table_id)
        if not seat and not match.table.watchable:
            raise Refused("That table cannot be watched." if match.table.round else "No game is on there.")
        async with AsyncExitStack() as stay:
            stay.enter_context(match.listeners.including(listener))
            if player:
                stay.enter_context(match.seated(player))
            if player and seat and seat.human:
                await stay.enter_async_context(self.attendance.attending(player, table_id))
                await match.catch_up()
            overdue = AT_ONCE < (match.table.due or AT_ONCE) <= self.now()
            if overdue or not match.round(seat.number if seat else 0):
                await self.scheduler.move_on(table_id)
            yield match

    def _made(self, loaded: saving.Loaded) -> Match[Any]:
        kind = self.resources.games[loaded.table.game]
        storage = TableStorage(self.resources, loaded.table.id, self.now, self.write)
        match = match_class(kind)(kind, self.resources, storage, Setup.of_table(loaded))
        match.take_in(Update(loaded.events, loaded))
        return match

    def _take_change(self, changed: Changed) -> None:
        match = self._open.get(changed.table)
        if match and match.table and (match.events, match.table.edits) != (changed.events, changed.edits):
            self._background.do(("catch up", changed.table), partial(self.match, changed.table))
        if self._stop_watching:
            self.scheduler.plan_for(changed, watched=bool(match and match.listeners))

    def _forget(self) -> None:
        self._open.clear()
        self.feed.version = None
        self.scheduler.sweep_within(0)


def table_rules(games: Games) -> dict[str, TableRules]:
    return {
        key: TableRules(kind.seats, kind.duel, kind.targets, {bot.key: bot.names for bot in kind.bots})
        for key, kind in games.items()
    }


def sweep_once(settings: Settings, games: Games, clock: Clock, shuffler: Random, first: int | None) -> bool:
    """For a command: a batch of what is due, at that table first. Returns whether a score has changed."""
    scored = asyncio.Event()

    async def sweep() -> None:
        with closing(await Store.open(settings.store_path)) as store:
            resources = Resources(store, BotPool(), lambda: settings, clock, shuffler, games, scored.set)
            tables = Tables(resources, Lease(store, clock))
            with suppress(TimeoutError):
                async with asyncio.timeout(_SWEEP_SECONDS):
                    if first:
                        await tables.scheduler.move_on(first)
                    await tables.scheduler.sweep()
            await tables.close()

    asyncio.run(sweep())
    return scored.is_set()
