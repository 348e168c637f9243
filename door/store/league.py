"""The league that this board is in: its other boards, their packets, and what is waiting to be sent."""

from collections.abc import Iterable, Sequence
from datetime import UTC, date, datetime, timedelta
from sqlite3 import Connection
from typing import NamedTuple

from door.clock import HOUR
from door.store import timekeeping

MOST_REFUSALS = 100

_FIRST_ZONE = 14 * HOUR  # ahead of UTC
_BEGUN_AT_CLOSING = timedelta(2)  # as Monday ends in the last time zone, it is Wednesday in the first

# What leaving forgets. `league_self` and `league_deals` outlast it.
TABLES = (
    "league",
    "league_boards",
    "league_packets",
    "league_results",
    "league_lines",
    "league_stale",
    "league_outbox",
    "league_links",
    "league_waiting",
    "league_refusals",
)


class Membership(NamedTuple):
    name: str
    secret: bytes
    first_day: date
    board: str  # this one's id

    def __repr__(self) -> str:
        return f"Membership({self.name!r})"


class Board(NamedTuple):
    id: str
    name: str
    label: str
    heard: date
    link: str | None
    dropped: bool


class Result(NamedTuple):
    day: str
    board: str
    player: str
    name: str
    game: str
    money: int
    won: bool
    inaccuracy: float | None
    points: int | None  # for the Week, with the house's; None if it was not finished
    house_point: int


class Trouble(NamedTuple):
    at: float
    file: str
    cause: str


def membership(db: Connection) -> Membership | None:
    found = db.execute("SELECT name, secret, first_day, board FROM league, league_self").fetchone()
    if not found:
        return None
    name, secret, first_day, board = found
    return Membership(name, secret, date.fromisoformat(first_day), board)


def has_been_in_one(db: Connection) -> bool:
    return bool(db.execute("SELECT 1 FROM league_self").fetchone())


def join(db: Connection, name: str, secret: bytes, first_day: date, board: str) -> None:
    """A board that has had an id keeps it."""
    db.execute("INSERT INTO league VALUES (?, ?, ?)", (name, secret, str(first_day)))
    db.execute("INSERT INTO league_self SELECT ? WHERE NOT EXISTS (SELECT 1 FROM league_self)", (board,))


def leave(db: Connection) -> None:
    for table in TABLES:
        db.execute(f"DELETE FROM {table}")


def boards(db: Connection) -> list[Board]:
    rows = db.execute("SELECT id, name, label, heard, link, dropped FROM league_boards ORDER BY label, id")
    return [
        Board(key, name, label, date.fromisoformat(heard), link, bool(dropped))
        for key, name, label, heard, link, dropped in rows
    ]


def hear(db: Connection, board: str, name: str, day: date, revision: int, link: str | None = None) -> None:
    """A board's name is the one in its latest packet, in whatever order they come."""
    db.execute(
        """INSERT INTO league_boards VALUES (:id, :name, :name, :day, :revision, :link, 0)
           ON CONFLICT DO UPDATE SET name = :name, heard = :day, revision = :revision
           WHERE (:day, :revision) > (heard, revision)""",
        {"id": board, "name": name, "day": str(day), "revision": revision, "link": link},
    )
    if link:
        db.execute("UPDATE league_boards SET link = ? WHERE id = ?", (link, board))


def last_heard(db: Connection) -> date | None:
    """The latest date that has closed by another board's clock."""
    (day,) = db.execute("SELECT max(heard) FROM league_boards WHERE id NOT IN league_self").fetchone()
    return date.fromisoformat(day) if day else None


def is_in_doubt(db: Connection, day: date) -> bool:
    """Whether only a gap that is held says that this date has begun anywhere. Its cards must then wait."""
    sure = timekeeping.before_held_gap(db)
    if sure is None or day <= datetime.fromtimestamp(sure + _FIRST_ZONE, UTC).date():
        return False
    heard = last_heard(db)
    return not heard or day > heard + _BEGUN_AT_CLOSING


def sat_out(db: Connection, since: date) -> list[date]:
    """The league's dates on which callers here played the board's own cards."""
    rows = db.execute(
        """SELECT DISTINCT daily FROM games WHERE daily >= max(?, (SELECT first_day FROM league))
           AND seed NOT IN (SELECT seed FROM league_deals) ORDER BY daily""",
        (str(since),),
    )
    return [date.fromisoformat(day) for (day,) in rows]


def set_dropped(db: Connection, board: str, dropped: bool) -> None:
    db.execute("UPDATE league_boards SET dropped = ? WHERE id = ?", (dropped, board))
    db.execute("INSERT OR IGNORE INTO league_stale SELECT day FROM league_packets WHERE board = ?", (board,))


# Packets.


def revision(db: Connection, board: str, day: date) -> int:
    """0 if none is held."""
    found = db.execute("SELECT revision FROM league_packets WHERE day = ? AND board = ?", (str(day), board))
    return int((found.fetchone() or (0,))[0])


def content(db: Connection, board: str, day: date) -> bytes | None:
    found = db.execute("SELECT content FROM league_packets WHERE day = ? AND board = ?", (str(day), board))
    return (found.fetchone() or (None,))[0]


def outlines(db: Connection, board: str) -> dict[date, str]:
    rows = db.execute("SELECT day, outline FROM league_packets WHERE board = ?", (board,))
    return {date.fromisoformat(day): outline for day, outline in rows}


def held(db: Connection, first: date, last: date) -> dict[tuple[str, date], int]:
    """The revision of each board's day."""
    rows = db.execute(
        "SELECT board, day, revision FROM league_packets WHERE day BETWEEN ? AND ?", (str(first), str(last))
    )
    return {(board, date.fromisoformat(day)): revision for board, day, revision in rows}


def keep(
    db: Connection, board: str, day: date, revision: int, outline: str, data: bytes, results: Sequence[Result]
) -> None:
    """In place of any earlier revision."""
    db.execute(
        "REPLACE INTO league_packets VALUES (?, ?, ?, ?, ?)", (str(day), board, revision, outline, data)
    )
    db.execute("DELETE FROM league_results WHERE day = ? AND board = ?", (str(day), board))
    db.executemany("INSERT INTO league_results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", results)
    db.execute("INSERT OR IGNORE INTO league_stale VALUES (?)", (str(day),))


def forget_before(db: Connection, monday: date, week: str) -> None:
    """`week` is that Monday's period."""
    for table in ("league_packets", "league_results", "league_outbox"):
        db.execute(f"DELETE FROM {table} WHERE day < ?", (str(monday),))
    db.execute("DELETE FROM league_lines WHERE period < iif(period LIKE '%W%', ?, ?)", (week, str(monday)))


def results(db: Connection, first: date, last: date) -> list[Result]:
    """Of the boards that have not been dropped, oldest first."""
    rows = db.execute(
        """SELECT * FROM league_results WHERE day BETWEEN ? AND ?
           AND board NOT IN (SELECT id FROM league_boards WHERE dropped) ORDER BY day""",
        (str(first), str(last)),
    )
    return list(map(Result._make, rows))


# Sending.


def queue(db: Connection, links: Iterable[str], board: str, day: date) -> None:
    rows = [(link, str(day), board) for link in links]
    db.executemany("INSERT OR IGNORE INTO league_outbox VALUES (?, ?, ?)", rows)


def queued(db: Connection, link: str) -> list[tuple[str, date]]:
    rows = db.execute("SELECT board, day FROM league_outbox WHERE link = ?", (link,))
    return [(board, date.fromisoformat(day)) for board, day in rows]


def sent(db: Connection, link: str, packets: Iterable[tuple[str, date]]) -> None:
    rows = [(link, str(day), board) for board, day in packets]
    db.executemany("DELETE FROM league_outbox WHERE link = ? AND day = ? AND board = ?", rows)


def has_had_note(db: Connection, link: str, day: date) -> bool:
    return bool(
        db.execute("SELECT 1 FROM league_links WHERE link = ? AND told = ?", (link, str(day))).fetchone()
    )


def note_sent(db: Connection, link: str, day: date) -> None:
    db.execute("REPLACE INTO league_links VALUES (?, ?)", (link, str(day)))


# What could not be taken in.


def wait(db: Connection, file: str, size: int, now: float, cause: str) -> float:
    """Returns since when the file has had this size."""
    db.execute("DELETE FROM league_waiting WHERE file = ? AND size != ?", (file, size))
    db.execute("INSERT OR IGNORE INTO league_waiting VALUES (?, ?, ?, ?)", (file, size, now, cause))
    return float(db.execute("SELECT since FROM league_waiting WHERE file = ?", (file,)).fetchone()[0])


def stop_waiting(db: Connection, files: Iterable[str]) -> None:
    db.executemany("DELETE FROM league_waiting WHERE file = ?", [(file,) for file in files])


def waiting(db: Connection) -> list[Trouble]:
    return list(map(Trouble._make, db.execute("SELECT since, file, cause FROM league_waiting ORDER BY file")))


def refuse(db: Connection, trouble: Trouble) -> None:
    added = db.execute("INSERT INTO league_refusals VALUES (NULL, ?, ?, ?)", trouble)
    db.execute("DELETE FROM league_refusals WHERE id <= ? - ?", (added.lastrowid, MOST_REFUSALS))


def refusals(db: Connection) -> list[Trouble]:
    """Newest first."""
    return list(
        map(Trouble._make, db.execute("SELECT at, file, cause FROM league_refusals ORDER BY id DESC"))
    )
