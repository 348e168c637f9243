"""The tables that wait on a caller, and telling them, wherever they are in the door, when another does."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from sqlite3 import Connection

from door.lines.limits import RateLimit
from door.play import table_text
from door.play.services import Services
from door.store.errors import Refused, StoreError
from door.store.tables import reading
from door.store.tables.changes import Needed, Opened
from door.store.tables.model import Need, SeatState, Table
from door.ui.dialogue import Dialogue

NEXT_KEY, NEXT_LABEL = ">", "Next table"

_NEWS = {
    Need.TURN: "Your turn at table {id}, against {others}",
    Need.INVITED: "{host} invites you to {game}",
    Need.READY: "Live table {id} is full, and waits for you",
    Need.DECLINED: "{decliners} declined your invitation to table {id}",
    Need.RESULT: "Table {id}, against {others}, is {progress}",
}
_NAMES = 24
_OPENED = "opened"  # a notice's topic
_OPENINGS_APART_SECONDS = 60  # on a busy server there is always another


class WaitingTables:
    def __init__(self, dialogue: Dialogue, services: Services) -> None:
        self.at_table: int | None = None  # where the caller is now
        self.at_the_list = False
        self.needs: dict[int, Need] = {}  # the other tables, the longest waiting first
        self.codes: dict[int, str] = {}  # by table: those that the caller has shown on this call
        self._dialogue = dialogue
        self._services = services
        self._player: int | None = None  # while the feed tells of their tables
        self._followed: set[int] = set()  # those of which a screen may be saying something
        self._announced: int | None = None  # a table with a seat free
        self._openings = RateLimit(1, _OPENINGS_APART_SECONDS)
        self._tasks: set[asyncio.Task[None]] = set()

    def note(self, needs: list[tuple[int, Need]]) -> None:
        """These are all the tables that need the caller."""
        elsewhere = {table_id: need for table_id, need in needs if table_id != self.at_table}
        for table_id, need in self.needs.items():
            if elsewhere.get(table_id) is not need:
                self._dialogue.withdraw(_topic(table_id))
        self.needs = elsewhere
        self._dialogue.awaited = Need.TURN in elsewhere.values()
        self._follow()

    def withdraw_notices(self) -> None:
        """For a screen that says it all."""
        for table_id in self.needs:
            self._dialogue.withdraw(_topic(table_id))
        self.withdraw_opening()

    @contextmanager
    def watching_for(self, player: int) -> Iterator[None]:
        self._player = player
        try:
            with self._services.tables.feed.following_player(player, self):
                yield
        finally:
            self._player = None
            self._follow()
            for task in self._tasks:
                task.cancel()

    # What the feed calls.

    def needed(self, wanted: Needed) -> None:
        if wanted.table != self.at_table:
            self._look_soon(wanted.table, wanted.need)

    def changed(self, table_id: int) -> None:
        self._look_soon(table_id, None)

    def opened(self, opened: Opened) -> None:
        if self.at_table or self._dialogue.place or not self._openings.spend():
            return
        self._announced = opened.table.id
        news = self._words("{host} has opened table {id}, for {game}", opened.table)
        self._dialogue.notify(f"{news} See Tables, on the menu.", _OPENED)
        self._follow()

    def _follow(self) -> None:
        wanted = set(filter(None, [*self.needs, self._announced])) if self._player else set()
        for table_id in wanted - self._followed:
            self._services.tables.feed.follow(table_id, self)
        for table_id in self._followed - wanted:
            self._services.tables.feed.unfollow(table_id, self)
        self._followed = wanted

    def withdraw_opening(self) -> None:
        self._announced = None
        self._dialogue.withdraw(_OPENED)
        self._follow()

    def _look_soon(self, table_id: int, news: Need | None) -> None:
        self._tasks.add(task := asyncio.create_task(self._look(table_id, news)))
        task.add_done_callback(self._tasks.discard)

    async def _look(self, table_id: int, news: Need | None) -> None:
        assert self._player
        with suppress(StoreError, Refused):  # the menu will say it
            table, needs = await self._services.store.read(_facts, table_id, self._player)
            before = self.needs, self._announced
            self.note(needs)
            if table_id == self._announced and not table.open_seats:
                self.withdraw_opening()
            if news and self.needs.get(table_id) is news:
                onward = self._dialogue.worded(f"Press {NEXT_KEY} to go there.", f"See {NEXT_LABEL}.")
                way = onward if self.at_table or self.at_the_list else "See Tables, on the menu."
                self._dialogue.notify(f"{self._words(_NEWS[news], table)} {way}", _topic(table_id))
            elif before != (self.needs, self._announced):
                self._dialogue.call.wake()

    def _words(self, form: str, table: Table) -> str:
        others = [seat for seat in table.seats if seat.name and seat.player != self._player]
        host = [seat for seat in others if seat.player == table.host]
        decliners = [seat for seat in others if seat.state is SeatState.DECLINED]
        words = form.format(
            id=table.id,
            game="a duel" if table.duel else self._services.games[table.game].title,
            others=table_text.names(others, _NAMES) or "nobody",
            host=table_text.names(host, _NAMES) or "A caller",
            decliners=table_text.names(decliners, _NAMES) or "A caller",
            progress=table_text.progress(table),
        )
        return table_text.sentence(words)


def _facts(db: Connection, table_id: int, player: int) -> tuple[Table, list[tuple[int, Need]]]:
    return reading.get(db, table_id), reading.needs_of(db, player)


def _topic(table_id: int) -> str:
    return f"table {table_id}"
