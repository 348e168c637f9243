"""The tables that wait on a caller, and telling them, wherever they are in the door, when another does."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from sqlite3 import Connection

from door.play import table_text
from door.play.services import Services
from door.store.errors import Refused, StoreError
from door.store.tables import reading
from door.store.tables.changes import Needed
from door.store.tables.model import Need, Table
from door.ui.dialogue import Dialogue

NEXT_KEY, NEXT_LABEL = ">", "Next table"

_NEWS = {
    Need.TURN: "Your turn at table {id}, against {others}.",
    Need.INVITED: "{host} invites you to {game}.",
    Need.DECLINED: "An invitation to your table {id} was declined.",
    Need.RESULT: "Table {id}, against {others}, is over.",
}
_NAMES = 24


class WaitingTables:
    def __init__(self, dialogue: Dialogue, services: Services) -> None:
        self.at_table: int | None = None  # where the caller is now
        self.needs: dict[int, Need] = {}  # the other tables, the longest waiting first
        self._dialogue = dialogue
        self._services = services

    def note(self, needs: list[tuple[int, Need]]) -> None:
        """These are all the tables that need the caller."""
        elsewhere = {table_id: need for table_id, need in needs if table_id != self.at_table}
        for table_id, need in self.needs.items():
            if elsewhere.get(table_id) is not need:
                self._dialogue.withdraw(_topic(table_id))
        self.needs = elsewhere
        self._dialogue.awaited = Need.TURN in elsewhere.values()

    def withdraw_notices(self) -> None:
        """For a screen that says it all."""
        for table_id in self.needs:
            self._dialogue.withdraw(_topic(table_id))

    @contextmanager
    def watching_for(self, player: int) -> Iterator[None]:
        tasks: set[asyncio.Task[None]] = set()

        def needed(wanted: Needed) -> None:
            if wanted.table != self.at_table:
                tasks.add(task := asyncio.create_task(self._tell(wanted)))
                task.add_done_callback(tasks.discard)

        try:
            with self._services.tables.feed.telling(player, needed):
                yield
        finally:
            for task in tasks:
                task.cancel()

    async def _tell(self, wanted: Needed) -> None:
        with suppress(StoreError, Refused):  # the menu will say it
            table, needs = await self._services.store.read(_facts, wanted)
            self.note(needs)
            if self.needs.get(table.id) is wanted.want:
                way = f"Press {NEXT_KEY} to go there." if self.at_table else "See Tables, on the menu."
                self._dialogue.notify(f"{self._news(table, wanted)} {way}", _topic(table.id))

    def _news(self, table: Table, wanted: Needed) -> str:
        others = [seat for seat in table.seats if seat.name and seat.player != wanted.player]
        host = [seat for seat in others if seat.player == table.host]
        return _NEWS[wanted.want].format(
            id=table.id,
            game="a duel" if table.duel else self._services.games[table.game].title,
            others=table_text.names(others, _NAMES) or "nobody",
            host=table_text.names(host, _NAMES) or "A caller",
        )


def _facts(db: Connection, wanted: Needed) -> tuple[Table, list[tuple[int, Need]]]:
    return reading.get(db, wanted.table), reading.wanting(db, wanted.player)


def _topic(table_id: int) -> str:
    return f"table {table_id}"
