"""Who is on, in every process. Each process writes its own calls, which count while it renews its lease."""

from collections.abc import Sequence
from sqlite3 import Connection
from typing import NamedTuple

from door.store import names

LEASE_SECONDS = 20  # a process not heard from for this long has been killed

# abs(), so that a clock stepped back does not keep the dead alive.
_ALIVE = f"process IN (SELECT id FROM processes WHERE abs(:now - seen) < {LEASE_SECONDS})"


class Entry(NamedTuple):
    """One call. `number` is its process's when it is written, and the store's when it is read."""

    number: int
    player: int | None  # None for a guest
    lease: int | None
    name: str
    way: str
    board: str
    node: str
    address: str
    began: float
    last_key: float  # as of the last roll call
    doing: str


class Report(NamedTuple):
    """What has changed in one process."""

    roll_call: float
    arrived: Sequence[Entry]
    changed: Sequence[tuple[str, float, int]]  # doing, last key, number
    left: Sequence[int]


class Seen(NamedTuple):
    """A caller as other callers may see them."""

    player: int | None
    name: str
    way: str
    doing: str
    began: float


class Ousted(NamedTuple):
    number: int
    kick: str | None  # the sysop's reason, perhaps empty; None if it is the player's lease that has ended


_COLUMNS = ", ".join(Entry._fields[1:])


def renew(db: Connection, process: int, now: float) -> bool:
    """Returns whether the process still had its lease, and so the store has what it was told before."""
    lapsed = f"abs(:now - seen) >= {LEASE_SECONDS}"
    values = {"now": now, "id": process}
    held = db.execute(f"UPDATE processes SET seen = :now WHERE id = :id AND NOT {lapsed}", values).rowcount
    if not held:
        db.execute(
            "INSERT INTO processes VALUES (:id, :now, 0) ON CONFLICT DO UPDATE SET seen = :now", values
        )
    # One with a seat open stays until the table has been told when it was last heard of.
    seated = "SELECT 1 FROM seats WHERE here_process = processes.id"
    db.execute(f"DELETE FROM processes WHERE {lapsed} AND NOT EXISTS ({seated})", values)
    return bool(held)


def report(db: Connection, process: int, news: Report) -> None:
    db.execute("UPDATE processes SET roll_call = ? WHERE id = ?", (news.roll_call, process))
    for entry in news.arrived:
        _arrive(db, process, entry)
    its_call = f"WHERE process = {process:d} AND number = ?"
    db.executemany(f"UPDATE presence SET doing = ?, last_key = ? {its_call}", news.changed)
    db.executemany(f"DELETE FROM presence {its_call}", zip(news.left))


def _arrive(db: Connection, process: int, entry: Entry) -> None:
    # The lease may have ended between signing in and being listed.
    db.execute(
        f"""INSERT OR IGNORE INTO presence (process, number, {_COLUMNS}, ousted)
            VALUES (:process, :{", :".join(Entry._fields)},
                    :player IS NOT NULL
                    AND NOT EXISTS (SELECT 1 FROM players WHERE id = :player AND lease = :lease))""",
        entry._asdict() | {"process": process},
    )
    _note_call(db, entry)


def _note_call(db: Connection, entry: Entry) -> None:
    db.execute(
        """INSERT INTO last_calls SELECT id, ?, ? FROM players WHERE id = ?
           ON CONFLICT (player) DO UPDATE SET began = excluded.began, way = excluded.way""",
        (entry.began, entry.way, entry.player),
    )


def sign_off(db: Connection, process: int, unlisted: Sequence[Entry]) -> None:
    """`unlisted` are calls too short to have been reported."""
    for entry in unlisted:
        _note_call(db, entry)
    db.execute("DELETE FROM processes WHERE id = ?", (process,))


def ousted(db: Connection, process: int) -> list[Ousted]:
    rows = db.execute(
        "SELECT number, kick FROM presence INDEXED BY presence_ousted WHERE process = ? AND ousted",
        (process,),
    )
    return [Ousted(*row) for row in rows]


def kick(db: Connection, number: int, reason: str) -> None:
    db.execute("UPDATE presence SET ousted = 1, kick = ? WHERE id = ?", (reason, number))


def is_on(db: Connection, player: int, now: float) -> bool:
    found = db.execute(
        """SELECT 1 FROM presence JOIN processes ON processes.id = process
           WHERE player = ? AND NOT ousted AND abs(? - seen) < ?""",
        (player, now, LEASE_SECONDS),
    )
    return bool(found.fetchone())


def address_of(db: Connection, player: int, now: float) -> str | None:
    """Where the player is on from, unless that is a board's address and not their own."""
    row = db.execute(
        f"SELECT address FROM presence WHERE player = :player AND board = '' AND {_ALIVE}",
        {"player": player, "now": now},
    ).fetchone()
    return str(row[0]) if row else None


def everyone(db: Connection, now: float) -> list[Entry]:
    """For the sysop, in the order of arrival. A player renamed during their call has the new name."""
    name = "coalesce((SELECT players.name FROM players WHERE players.id = player), presence.name)"
    columns = ", ".join(name if field == "name" else field for field in Entry._fields[1:])
    rows = db.execute(f"SELECT id, {columns} FROM presence WHERE {_ALIVE} ORDER BY began, id", {"now": now})
    return [Entry(*row) for row in rows]


def have_answered(db: Connection, roll_call: float) -> bool:
    late = db.execute(
        f"""SELECT 1 FROM presence
            WHERE {_ALIVE} AND process IN (SELECT id FROM processes WHERE roll_call < :now)""",
        {"now": roll_call},
    )
    return not late.fetchone()


def count(db: Connection, now: float) -> int:
    return int(db.execute(f"SELECT count(*) FROM presence WHERE {_ALIVE}", {"now": now}).fetchone()[0])


def newest(db: Connection, now: float, most: int, skip: int = 0) -> list[Seen]:
    """For callers. What a guest typed for a name is not shown: it could be anyone's, or a password."""
    rows = db.execute(
        f"""SELECT players.id, way, doing, began
            FROM presence NOT INDEXED LEFT JOIN players ON players.id = player
            WHERE NOT ousted AND {_ALIVE} ORDER BY presence.id DESC LIMIT :most OFFSET :skip""",
        {"now": now, "most": most, "skip": skip},
    ).fetchall()
    return [Seen(player, names.label(db, player) if player else "Guest", *rest) for player, *rest in rows]


def last_callers(db: Connection, now: float, most: int) -> list[Seen]:
    """The players who called last and have gone."""
    rows = db.execute(
        f"""SELECT id, way, began FROM last_calls CROSS JOIN players ON id = player
            WHERE NOT banned AND NOT EXISTS (SELECT 1 FROM presence WHERE player = players.id AND +{_ALIVE})
            ORDER BY began DESC LIMIT :most""",
        {"now": now, "most": most},
    ).fetchall()
    return [Seen(player, names.label(db, player), way, "", began) for player, way, began in rows]
