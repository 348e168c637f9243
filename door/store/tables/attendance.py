"""Who has their seat open. It hangs on their process's lease, so that one that is killed is missed.

`now` is table time.
"""

from collections.abc import Iterable
from sqlite3 import Connection

from door.store.events import Event, Kind
from door.store.players import Player, check_lease
from door.store.presence import LEASE_SECONDS
from door.store.tables import changes
from door.store.tables.timing import table_time

_MOST_AT_ONCE = 200
_OWN = "game_id = ? AND +player = ? AND state = 'taken'"  # +, or SQLite may read all the player's seats
_LAPSED = f"""FROM seats LEFT JOIN processes ON id = here_process
              WHERE here_process IS NOT NULL AND (seen IS NULL OR seen - :behind < :now - {LEASE_SECONDS})"""


def came(db: Connection, process: int, player: Player, table_id: int, now: float) -> None:
    check_lease(db, player)
    expire(db, [table_id], now)  # or the time since a process was killed would count as time at the table
    for (seat,) in db.execute(f"SELECT seat FROM seats WHERE {_OWN}", (table_id, player.id)).fetchall():
        _mark(db, table_id, Event(Kind.CAME, seat, at=now), process, player.lease)


def went(db: Connection, player: Player, table_id: int, now: float) -> None:
    """Nothing happens if a newer call has the seat."""
    found = db.execute(
        f"SELECT seat FROM seats WHERE {_OWN} AND here_lease = ?", (table_id, player.id, player.lease)
    )
    for (seat,) in found.fetchall():
        _mark(db, table_id, Event(Kind.WENT, seat, at=now))


def lapsed(db: Connection, now: float, table_id: int | None = None) -> list[int]:
    """The tables with a seat that a dead process has open. Given one, it looks only there."""
    which = "" if table_id is None else f"AND game_id = {table_id:d}"
    values = {"now": now, "behind": table_time(db).behind}
    rows = db.execute(f"SELECT game_id {_LAPSED} {which} LIMIT {_MOST_AT_ONCE}", values)
    return sorted({each for (each,) in rows})


def expire(db: Connection, tables: Iterable[int], now: float) -> None:
    """Their players went when their process was last heard of."""
    values = {"now": now, "behind": table_time(db).behind}
    for table_id in tables:
        gone = db.execute(
            f"SELECT seat, coalesce(seen - :behind, :now) {_LAPSED} AND game_id = {table_id:d} ORDER BY 2",
            values,
        )
        for seat, heard in gone.fetchall():
            _mark(db, table_id, Event(Kind.WENT, seat, at=heard))


def _mark(
    db: Connection, table_id: int, event: Event, process: int | None = None, lease: int | None = None
) -> None:
    db.execute(
        "UPDATE seats SET here_process = ?, here_lease = ? WHERE game_id = ? AND seat = ?",
        (process, lease, table_id, event.seat),
    )
    timed = "SELECT 1 FROM tables WHERE id = ? AND live AND NOT slowed AND stage = 'playing'"
    if db.execute(timed, (table_id,)).fetchone():
        changes.interject(db, table_id, event)
    else:
        changes.touch(db, table_id)
