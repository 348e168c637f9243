"""Where a match's events go. A guest's go nowhere, and the match is none the wiser."""

from collections.abc import Awaitable, Callable, Sequence
from datetime import date
from sqlite3 import Connection
from typing import Any, NamedTuple, Protocol

from door.matches.resources import Resources
from door.store import events, games
from door.store.events import Event, Kind
from door.store.games import Progress
from door.store.players import Player
from door.store.standings import Earned
from door.store.tables import saving
from door.store.tables.saving import Loaded, TableStatus


class Update(NamedTuple):
    """What the store has to tell a match."""

    events: Sequence[Event] = ()
    shared: Loaded | None = None
    earned: Earned | None = None


class MatchStorage(Protocol):
    def now(self) -> float | None:
        """Table time, where events are timed."""

    async def save(self, by: Player | None, after: int, progress: Progress, status: TableStatus) -> Update:
        """Store this if the match is still at event `after`, or raise Stale."""

    async def fetch(self, after: int) -> Update: ...


_NOTHING = Update()


class NoStorage:
    def now(self) -> None:
        return None

    async def save(self, by: Player | None, after: int, progress: Progress, status: TableStatus) -> Update:
        return _NOTHING

    async def fetch(self, after: int) -> Update:
        return _NOTHING


class SoloStorage(NamedTuple):
    """Every write is under the player's lease, the bots' turns too."""

    resources: Resources
    player: Player
    id: int

    def now(self) -> None:
        return None

    async def save(self, by: Player | None, after: int, progress: Progress, status: TableStatus) -> Update:
        today = self.resources.clock.today()
        earned = await self.resources.store.write(
            games.save, self.resources.scorebook, self.player, self.id, after, progress, today
        )
        if earned is None:
            return _NOTHING
        self.resources.scored()
        return Update(earned=earned)

    async def fetch(self, after: int) -> Update:
        return Update(await self.resources.store.read(events.since, self.id, after))

    async def mark_hinted(self) -> None:
        book, today = self.resources.scorebook, self.resources.clock.today()
        await self.resources.store.write(games.mark_hinted, book, self.player, self.id, today)
        self.resources.scored()


class TableStorage(NamedTuple):
    resources: Resources
    id: int
    clock: Callable[[], float]
    write: Callable[..., Awaitable[Any]]  # as the store's, and then has the process look at what changed

    def now(self) -> float:
        return self.clock()

    async def save(self, by: Player | None, after: int, progress: Progress, status: TableStatus) -> Update:
        today = self.resources.clock.today()
        loaded = await self.write(self._write, by, after, progress, status, today)
        if loaded and status.places:
            self.resources.scored()
        return Update(loaded.events, loaded) if loaded else _NOTHING

    async def fetch(self, after: int) -> Update:
        loaded = await self.resources.store.read(saving.load, self.id, after)
        return Update(loaded.events, loaded)

    def _write(
        self,
        db: Connection,
        by: Player | None,
        after: int,
        progress: Progress,
        status: TableStatus,
        today: date,
    ) -> Loaded | None:
        saving.save(db, by, self.id, after, progress, status, today)
        # Places and ratings come back with the move that brought them.
        called_off = any(event.kind is Kind.CALL_OFF for event in progress.events)
        ended = progress.results or status.over or called_off
        return saving.load(db, self.id, after + len(progress.events)) if ended else None
