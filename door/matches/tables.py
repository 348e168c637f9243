"""The shared matches that this process has open, kept up with the store and moved on when something is due.

No process owns a match. Each follows the store's feed of changes, and any may play a bot or call time.
"""

import asyncio
import traceback
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager, suppress
from functools import partial
from sqlite3 import Connection
from typing import Concatenate, ParamSpec, TypeVar
from weakref import WeakValueDictionary

from door.games.dallas.match import DallasMatch
from door.games.demented.match import DementedMatch
from door.log import log
from door.matches import notify
from door.matches.background import Background
from door.matches.resources import Resources
from door.matches.state import Setup
from door.matches.stays import Stays
from door.matches.storage import TableStorage, Update
from door.store.errors import Refused, StoreError, TakenOver
from door.store.players import Player
from door.store.tables import attendance, changes, chat, saving, seating
from door.store.tables.changes import AT_ONCE, Feed, Needed
from door.store.tables.model import Stage
from door.store.tables.timing import TableTime, table_time

P = ParamSpec("P")
T = TypeVar("T")

SharedMatch = DallasMatch | DementedMatch

BOT_SECONDS = 0.9  # so that those looking on can follow
SWEEP_SECONDS = 15  # at most: the wall clock can jump, and a killed process says nothing

_KINDS: dict[str, type[SharedMatch]] = {kind.name: kind for kind in (DallasMatch, DementedMatch)}
_BATCH = 20  # tables in one sweep
_MOST_STEPS = 50  # at one table, so that none keeps the rest waiting
_OTHERS_FIRST_SECONDS = 2  # a process that has the table open will be pacing its bots
_PUT_OFF_SECONDS = 300
_LIST_SECONDS = 1
_PARTING_SECONDS = 0.3


class Tables:
    def __init__(self, resources: Resources) -> None:
        self.resources = resources
        self._time = TableTime()
        self._version: int | None = None
        self._open: WeakValueDictionary[int, SharedMatch] = WeakValueDictionary()
        self._listing: list[Callable[[], None]] = []
        self._attending: dict[int, Callable[[Needed], None]] = {}
        self._paced: set[int] = set()
        self._background = Background()
        self._stays = Stays(resources.store, self.write, self.now, self._background)
        self._stop_watching: Callable[[], None] | None = None  # until it is started

    def start(self) -> None:
        """From now on, follow other processes and do what falls due."""
        self._stop_watching = self.resources.store.on_change(self._look_soon)
        self.resources.store.on_replace(self._forget)
        self._sweep_within(0)

    async def close(self) -> None:
        """The bots that this process's callers leave in mid-turn get a moment to finish."""
        if self._stop_watching:
            self._stop_watching()
        for table_id in list(self._paced):
            self._background.do(table_id, partial(self.move_on, table_id))
        with suppress(TimeoutError):
            await asyncio.wait_for(self.idle(), _PARTING_SECONDS)
        self._background.stop()

    async def idle(self) -> None:
        """Wait for the background work that is in hand."""
        await self._background.idle()

    def now(self) -> float:
        """Table time."""
        return self._time.at(self.resources.clock.now())

    def circumstances(self) -> seating.Circumstances:
        settings = self.resources.settings()
        period = settings.tables.slow_hours * 60 * 60
        return seating.Circumstances(
            self.now(),
            self.resources.clock.today(),
            period,
            settings.tables.per_player,
            self.resources.shuffler,
        )

    async def write(self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kw: P.kwargs) -> T:
        """As the store's, for whatever changes a table. Followers hear of it even if the writer hangs up."""
        try:
            return await self.resources.store.write(query, *args, **kw)
        except asyncio.CancelledError:
            self._background.do("flush", partial(self.write, lambda db: None))  # it queues behind that write
            raise
        finally:
            self._look_soon()

    async def match(self, table_id: int) -> SharedMatch:
        """Up to date, and the same object for every caller of this process. Raises Refused."""
        if self._version is None:
            await self.look()
        try:
            return await self._caught_up(table_id)
        except ValueError as error:  # left as it is, it would hold its players' seats for good
            await self.write(seating.call_off, table_id, self.resources.clock.today())
            log.error("table %d cannot be replayed, and is called off: %s", table_id, error)
        return await self._caught_up(table_id)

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
        with match.following(told, player), ExitStack() as stay:
            if player and seat and seat.human:
                stay.enter_context(self._stays.staying(player, table_id))
                await self.write(attendance.came, player, table_id, self.now())
                await match.catch_up()
            overdue = AT_ONCE < (match.table.due or AT_ONCE) <= self.now()
            if overdue or not match.round(seat.number if seat else 0):
                await self.move_on(table_id)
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
    def attending(self, player: int, told: Callable[[Needed], None]) -> Iterator[None]:
        """`told` is called when a table comes to need this player."""
        self._attending[player] = told
        try:
            yield
        finally:
            if self._attending.get(player) is told:
                del self._attending[player]

    async def look(self) -> None:
        """Take in what has changed at any table since the last look."""
        feed, self._time = await self.resources.store.read(_feed, self._version)
        self._version = feed.version
        for changed in feed.changed:
            self._take_change(changed)
        for wanted in feed.wanted:
            if told := self._attending.get(wanted.player):
                told(wanted)
        if feed.changed and self._listing:
            self._background.do("list", self._tell_listing, _LIST_SECONDS)
        if feed.wanted and self.resources.settings().tables.notify:
            self._background.do("notify", partial(notify.tell_the_absent, self.resources))

    async def sweep(self) -> float | None:
        """Do a batch of what is due anywhere. Returns the seconds until more is, if any will be."""
        await self.look()
        await self._stays.expire()
        store = self.resources.store
        if await store.read(chat.old, self.resources.clock.now()):
            await store.write(chat.forget_old, self.resources.clock.now())
        ready, next_due = await store.read(changes.due, self.now(), _BATCH, frozenset(self._paced))
        for table_id in ready:
            await self.move_on(table_id)
        await notify.tell_the_absent(self.resources)
        return None if next_due is None else max(0, next_due - self.now())

    async def move_on(self, table_id: int) -> None:
        """Do what is due at one table. While anyone here is looking, that is one bot's turn at a time."""
        self._paced.discard(table_id)
        try:
            await self._stays.expire(table_id)  # or a killed process's caller would be timed as if here
            match = await self.match(table_id)
            if match.table and match.table.stage is Stage.FORMING:
                await self.write(seating.lapse, table_id, self.now(), self.resources.clock.today())
            for _ in range(_MOST_STEPS):
                if not await match.advance() or _is_paced(match):
                    break
        except (Refused, TakenOver):
            pass  # it has ended meanwhile, or a restore has taken it away
        except StoreError:
            raise
        except Exception as bug:
            # Its message could name a hidden card. Left due, the table would be first in every sweep.
            where = "".join(traceback.format_tb(bug.__traceback__))
            log.error("table %d is put off after %s:\n%s", table_id, type(bug).__name__, where)
            await self.write(changes.put_off, table_id, self.now() + _PUT_OFF_SECONDS)

    async def _caught_up(self, table_id: int) -> SharedMatch:
        if not (match := self._open.get(table_id)):
            loaded = await self.resources.store.read(saving.load, table_id)
            match = self._open.setdefault(table_id, self._made(loaded))
        await match.catch_up()  # the feed may have gone by while it was loading
        return match

    def _made(self, loaded: saving.Loaded) -> SharedMatch:
        table = loaded.table
        bots = tuple(seat.bot for seat in table.seats)
        setup = Setup(bots, loaded.seed, False, table.target, table.period, loaded.live)
        match = _KINDS[table.game](
            self.resources, TableStorage(self.resources, table.id, self.now, self.write), setup
        )
        match.take_in(Update(loaded.events, loaded))
        return match

    def _take_change(self, changed: changes.Changed) -> None:
        match = self._open.get(changed.table)
        if match and match.table and (match.events, match.table.edits) != (changed.events, changed.edits):
            self._background.do(("catch up", changed.table), partial(self.match, changed.table))
        if not self._stop_watching:
            return
        if changed.due == AT_ONCE and match and match.followed:
            self._paced.add(changed.table)
            self._background.do(changed.table, partial(self.move_on, changed.table), BOT_SECONDS)
        elif changed.due is not None:
            self._sweep_within(max(changed.due - self.now(), 0) or _OTHERS_FIRST_SECONDS)

    def _look_soon(self) -> None:
        self._background.do("look", self.look)

    def _sweep_within(self, seconds: float) -> None:
        self._background.do("sweep", self._sweep_on, min(seconds, SWEEP_SECONDS))

    async def _sweep_on(self) -> None:
        self._sweep_within(SWEEP_SECONDS)  # whatever becomes of this one
        if (seconds := await self.sweep()) is not None:
            self._sweep_within(max(seconds, BOT_SECONDS / 4))

    async def _tell_listing(self) -> None:
        for told in self._listing:
            told()

    def _forget(self) -> None:
        self._open.clear()
        self._version = None
        self._sweep_within(0)


def _is_paced(match: SharedMatch) -> bool:
    return match.followed and isinstance(match, DallasMatch) and match.bot_to_move is not None


def _feed(db: Connection, since: int | None) -> tuple[Feed, TableTime]:
    return changes.feed(db, since), table_time(db)
