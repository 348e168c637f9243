"""Telling a caller, wherever they are in the door, that a table has come to wait on them."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from sqlite3 import Connection

from door.play import table_text
from door.play.session import Session
from door.store.errors import Refused, StoreError
from door.store.tables import reading
from door.store.tables.changes import Needed
from door.store.tables.model import Need, Table

NEXT_KEY, NEXT_LABEL = ">", "Next table"

_NEWS = {
    Need.TURN: "Your turn at table {id}, against {others}.",
    Need.INVITED: "{host} invites you to {game}.",
    Need.DECLINED: "An invitation to your table {id} was declined.",
    Need.RESULT: "Table {id}, against {others}, is over.",
}
_NAMES = 24


async def waiting(session: Session) -> dict[int, Need]:
    """The other tables that need the caller, the longest waiting first."""
    if session.player:
        note(session, await session.read(reading.wanting, session.player.id))
    return session.waiting


def note(session: Session, wants: list[tuple[int, Need]]) -> None:
    """These are all the tables that need the caller."""
    elsewhere = {table_id: want for table_id, want in wants if table_id != session.at_table}
    for table_id, want in session.waiting.items():
        if elsewhere.get(table_id) is not want:
            session.withdraw(_topic(table_id))
    session.waiting = elsewhere
    session.awaited = Need.TURN in elsewhere.values()


@contextmanager
def attended(session: Session) -> Iterator[None]:
    tables = session.services.tables  # which starts this process's share of bots and deadlines
    if not session.player:
        yield
        return
    tasks: set[asyncio.Task[None]] = set()

    def told(wanted: Needed) -> None:
        if wanted.table != session.at_table:
            tasks.add(task := asyncio.create_task(_tell(session, wanted)))
            task.add_done_callback(tasks.discard)

    try:
        with tables.attending(session.player.id, told):
            yield
    finally:
        for task in tasks:
            task.cancel()


async def _tell(session: Session, wanted: Needed) -> None:
    with suppress(StoreError, Refused):  # the menu will say it
        table, wants = await session.services.store.read(_facts, wanted)
        note(session, wants)
        if session.waiting.get(table.id) is wanted.want:
            way = f"Press {NEXT_KEY} to go there." if session.at_table else "See Tables, on the menu."
            session.notify(f"{_news(table, wanted)} {way}", _topic(table.id))


def _facts(db: Connection, wanted: Needed) -> tuple[Table, list[tuple[int, Need]]]:
    return reading.get(db, wanted.table), reading.wanting(db, wanted.player)


def withdraw_all(session: Session) -> None:
    """For a screen that says it all."""
    for table_id in session.waiting:
        session.withdraw(_topic(table_id))


def _topic(table_id: int) -> str:
    return f"table {table_id}"


def _news(table: Table, wanted: Needed) -> str:
    others = [seat for seat in table.seats if seat.name and seat.player != wanted.player]
    host = [seat for seat in others if seat.player == table.host]
    return _NEWS[wanted.want].format(
        id=table.id,
        game="Dallas" if table.game == "dallas" else "a duel",
        others=table_text.names(others, _NAMES) or "nobody",
        host=table_text.names(host, _NAMES) or "A caller",
    )
