"""The shared matches that this process has open, kept up with the store and moved on when something is due.

No process owns a match. Each follows the store's feed of changes, and any may play a bot or call time.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import partial
from sqlite3 import Connection
from typing import Concatenate, ParamSpec, TypeVar
from weakref import WeakValueDictionary

from door.games import notify
from door.games.chores import Chores
from door.games.dallas import DallasMatch
from door.games.demented import DementedMatch
from door.games.keeping import TableKeeper, Update
from door.games.means import Means
from door.games.state import Setup
from door.log import log
from door.store.errors import Refused
from door.store.players import Player
from door.store.tables import attendance, changes, chat, saving, seating
from door.store.tables.changes import AT_ONCE, Feed, Wanted
from door.store.tables.model import Stage
from door.store.tables.timing import TableTime, table_time
from engine.errors import IllegalDeal, IllegalMove

P = ParamSpec("P")
T = TypeVar("T")

SharedMatch = DallasMatch | DementedMatch

BOT_SECONDS = 0.9  # so that those looking on can follow

_KINDS: dict[str, type[SharedMatch]] = {kind.name: kind for kind in (DallasMatch, DementedMatch)}
_BATCH = 20  # tables in one sweep
_MOST_STEPS = 50  # at one table, so that none keeps the rest waiting
_OTHERS_FIRST_SECONDS = 2  # a process that has the table open will be pacing its bots
_LONGEST_SLEEP = 15  # the wall clock can jump, and a killed process says nothing
_LIST_SECONDS = 1
_PARTING_SECONDS = 0.3


class Tables:
    def __init__(self, means: Means, utc: Callable[[], float] = time.time) -> None:
        self.means = means
        self.utc = utc
        self._time = TableTime()
        self._version: int | None = None
        self._open: WeakValueDictionary[int, SharedMatch] = WeakValueDictionary()
        self._stays: list[tuple[Player, int]] = []
        self._listing: list[Callable[[], None]] = []
        self._attending: dict[int, Callable[[Wanted], None]] = {}
        self._paced: set[int] = set()
        self._chores = Chores()
        self._stop_watching: Callable[[], None] = lambda: None

    def start(self) -> None:
        """From now on, follow other processes and do what falls due."""
        self._stop_watching = self.means.store.on_change(self._look_soon)
        self.means.store.on_replace(self._forget)
        self._sweep_within(0)

    async def close(self) -> None:
        """The bots that this process's callers leave in mid-turn get a moment to finish."""
        self._stop_watching()
        for table_id in list(self._paced):
            self._chores.do(table_id, partial(self.move_on, table_id))
        with suppress(TimeoutError):
            await asyncio.wait_for(self.idle(), _PARTING_SECONDS)
        self._chores.stop()

    async def idle(self) -> None:
        """Wait for the background work that is in hand."""
        await self._chores.idle()

    def now(self) -> float:
        """Table time."""
        return self._time.at(self.utc())

    def occasion(self) -> seating.Occasion:
        settings = self.means.settings()
        period = settings.tables.slow_hours * 60 * 60
        return seating.Occasion(self.now(), settings.today(), period, settings.tables.per_player)

    async def write(self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kw: P.kwargs) -> T:
        """As the store's, for whatever changes a table. Followers hear of it even if the writer hangs up."""
        try:
            return await self.means.store.write(query, *args, **kw)
        except asyncio.CancelledError:
            self._chores.do("flush", partial(self.write, lambda db: None))  # it queues behind that write
            raise
        finally:
            self._look_soon()

    async def match(self, table_id: int) -> SharedMatch:
        """Up to date, and the same object for every caller of this process. Raises Refused."""
        if self._version is None:
            await self.look()
        if table_id not in self._open:
            loaded = await self.means.store.read(saving.load, table_id)
            match = self._open.setdefault(table_id, self._made(loaded))
        else:
            match = self._open[table_id]
        await match.catch_up()  # the feed may have gone by while it was loading
        return match

    @asynccontextmanager
    async def visit(
        self, table_id: int, player: Player | None, told: Callable[[], None]
    ) -> AsyncIterator[SharedMatch]:
        """Be at a table: in the player's seat if they have one, or else to watch. Raises Refused."""
        match = await self.match(table_id)
        assert match.table
        seat = match.table.seat_of(player.id if player else None)
        if not seat and not match.table.watchable:
            raise Refused("That table cannot be watched." if match.table.round else "No game is on there.")
        with match.following(told, player), self._staying(player if seat and seat.human else None, table_id):
            if player and seat and seat.human:
                await self.write(attendance.came, player, table_id, self.now())
                await match.catch_up()
            if not match.round(seat.number if seat else 0):
                await self.move_on(table_id)  # the first deal
            yield match

    @contextmanager
    def listing(self, told: Callable[[], None]) -> Iterator[None]:
        """`told` is called when any table has changed, once a second at most."""
        self._listing.append(told)
        try:
            yield
        finally:
            self._listing.remove(told)

    @contextmanager
    def attending(self, player: int, told: Callable[[Wanted], None]) -> Iterator[None]:
        """`told` is called when a table comes to need this player."""
        self._attending[player] = told
        try:
            yield
        finally:
            if self._attending.get(player) is told:
                del self._attending[player]

    async def look(self) -> None:
        """Take in what has changed at any table since the last look."""
        feed, self._time = await self.means.store.read(_feed, self._version)
        self._version = feed.version
        for changed in feed.changed:
            self._take_change(changed)
        for wanted in feed.wanted:
            if told := self._attending.get(wanted.player):
                told(wanted)
        if feed.changed and self._listing:
            self._chores.do("list", self._tell_listing, _LIST_SECONDS)
        if feed.wanted and self.means.settings().tables.notify:
            self._chores.do("notify", partial(notify.tell_the_absent, self.means))

    async def sweep(self) -> float | None:
        """Do a batch of what is due anywhere. Returns the seconds until more is, if any will be."""
        await self.look()
        now, store = self.now(), self.means.store
        if await store.read(attendance.lapsed, now):
            await self.write(attendance.expire, now)
        if await store.read(chat.old, self.utc()):
            await store.write(chat.forget_old, self.utc())
        ready, next_due = await store.read(changes.due, now, _BATCH)
        for table_id in ready:
            if table_id not in self._paced:
                await self.move_on(table_id)
        await notify.tell_the_absent(self.means)
        return None if next_due is None else max(0, next_due - self.now())

    async def move_on(self, table_id: int) -> None:
        """Do what is due at one table. While anyone here is looking, that is one bot's turn at a time."""
        self._paced.discard(table_id)
        try:
            match = await self.match(table_id)
            if match.table and match.table.stage is Stage.FORMING:
                await self.write(seating.lapse, table_id, self.now(), self.means.settings().today())
            for _ in range(_MOST_STEPS):
                if not await match.advance() or _is_paced(match):
                    break
        except (IllegalMove, IllegalDeal) as error:
            # Left as it is, it would be first in every sweep for good.
            log.error("table %d cannot be replayed, and is closed: %s", table_id, error)
            await self.write(seating.call_off, table_id, self.means.settings().today())

    def _made(self, loaded: saving.Loaded) -> SharedMatch:
        table = loaded.table
        bots = tuple(seat.bot for seat in table.seats)
        setup = Setup(bots, loaded.seed, False, table.target, table.period, loaded.live)
        match = _KINDS[table.game](self.means, TableKeeper(self.means, table.id, self.now, self.write), setup)
        match.take_in(Update(loaded.events, loaded))
        return match

    def _take_change(self, changed: changes.Changed) -> None:
        match = self._open.get(changed.table)
        if match and match.table and (match.events, match.table.edits) != (changed.events, changed.edits):
            self._chores.do(("catch up", changed.table), match.catch_up)
        if changed.due == AT_ONCE and match and match.followed:
            self._pace(changed.table)
        elif changed.due is not None:
            self._sweep_within(max(changed.due - self.now(), 0) or _OTHERS_FIRST_SECONDS)

    def _pace(self, table_id: int) -> None:
        self._paced.add(table_id)
        self._chores.do(table_id, partial(self.move_on, table_id), BOT_SECONDS)

    def _look_soon(self) -> None:
        self._chores.do("look", self.look)

    def _sweep_within(self, seconds: float) -> None:
        self._chores.do("sweep", self._sweep_on, min(seconds, _LONGEST_SLEEP))

    async def _sweep_on(self) -> None:
        if (seconds := await self.sweep()) is not None:
            self._sweep_within(max(seconds, BOT_SECONDS / 4))

    async def _tell_listing(self) -> None:
        for told in self._listing:
            told()

    @contextmanager
    def _staying(self, player: Player | None, table_id: int) -> Iterator[None]:
        if not player:
            yield
            return
        self._stays.append((player, table_id))
        self._chores.do("renew", self._renew, attendance.RENEW_SECONDS)
        try:
            yield
        finally:
            self._stays.remove((player, table_id))
            self._chores.do(
                ("went", player.id, player.lease, table_id), partial(self._went, player, table_id)
            )

    async def _went(self, player: Player, table_id: int) -> None:
        if (player, table_id) not in self._stays:  # or they are back already
            await self.write(attendance.went, player, table_id, self.now())

    async def _renew(self) -> None:
        if self._stays:
            self._chores.do("renew", self._renew, attendance.RENEW_SECONDS)
            await self.write(attendance.renew, list(self._stays), self.now())

    def _forget(self) -> None:
        self._open.clear()
        self._version = None
        self._sweep_within(0)


def _is_paced(match: SharedMatch) -> bool:
    return match.followed and isinstance(match, DallasMatch) and match.bot_to_move is not None


def _feed(db: Connection, since: int | None) -> tuple[Feed, TableTime]:
    return changes.feed(db, since), table_time(db)
