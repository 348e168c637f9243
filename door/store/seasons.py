"""Seasons: periods of the score tables that the sysop begins and ends."""

from datetime import date
from sqlite3 import Connection
from typing import NamedTuple

from door.store import names
from door.store.errors import Refused

LONGEST_NAME = 20


class Season(NamedTuple):
    id: int
    name: str
    ended: str | None  # the day


def period(season: int) -> str:
    """Its key among the standings."""
    return f"season {season}"


def current(db: Connection) -> Season | None:
    """None until the sysop has begun one."""
    found = db.execute("SELECT * FROM seasons ORDER BY id DESC LIMIT 1").fetchone()
    return Season(*found) if found else None


def past(db: Connection) -> list[Season]:
    """Newest first."""
    return [Season(*row) for row in db.execute("SELECT * FROM seasons WHERE ended NOTNULL ORDER BY id DESC")]


def _checked(db: Connection, name: str) -> str:
    name = " ".join(name.split())
    if not (name.isprintable() and 0 < len(name) <= LONGEST_NAME):
        raise Refused(f"A season's name has 1 to {LONGEST_NAME} printable characters.")
    if any(names.key(name) == names.key(used) for (used,) in db.execute("SELECT name FROM seasons")):
        raise Refused(f'There has been a season called "{name}" already. Choose another name.')
    return name


def begin(db: Connection, name: str, today: date) -> tuple[Season, Season]:
    """End the season in play and begin the next. Returns both."""
    name = _checked(db, name)
    ending = current(db)
    if ending is None:
        ending = Season(0, f"Before {name}", None)
        db.execute("INSERT INTO seasons VALUES (?, ?, ?)", ending)
        db.execute(
            """INSERT INTO standings
               SELECT player, contest, ?, score, tiebreak, since, pending, games, wins, points, money,
                      given_up_melds
               FROM standings WHERE contest IN ('money', 'accuracy', 'points') AND period = 'all'""",
            (period(0),),
        )
    db.execute("UPDATE seasons SET ended = ? WHERE id = ?", (today.isoformat(), ending.id))
    begun = Season(ending.id + 1, name, None)
    db.execute("INSERT INTO seasons VALUES (?, ?, ?)", begun)
    return ending._replace(ended=today.isoformat()), begun
