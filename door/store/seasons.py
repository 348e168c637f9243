"""Seasons: periods of the score tables that the sysop begins and ends."""

from datetime import date
from sqlite3 import Connection
from typing import NamedTuple

from door.store import names, standings
from door.store.errors import Refused

LONGEST_NAME = 20


class Season(NamedTuple):
    id: int
    name: str
    ended: str | None  # the day


def current(db: Connection) -> Season | None:
    """None until the sysop has begun one."""
    found = db.execute("SELECT * FROM seasons ORDER BY id DESC LIMIT 1").fetchone()
    return Season(*found) if found else None


def every(db: Connection) -> list[Season]:
    """Oldest first."""
    return [Season(*row) for row in db.execute("SELECT * FROM seasons ORDER BY id")]


def past(db: Connection) -> list[Season]:
    """Newest first."""
    return [Season(*row) for row in db.execute("SELECT * FROM seasons WHERE ended NOTNULL ORDER BY id DESC")]


def checked_name(db: Connection, name: str) -> str:
    name = " ".join(name.split())
    if not (name.isprintable() and 0 < len(name) <= LONGEST_NAME):
        raise Refused(f"A season's name has 1 to {LONGEST_NAME} printable characters.")
    if any(names.key(name) == names.key(used) for (used,) in db.execute("SELECT name FROM seasons")):
        raise Refused(f'There has been a season called "{name}" already. Choose another name.')
    return name


def begin(db: Connection, name: str, today: date) -> tuple[Season, Season]:
    """End the season in play and begin the next. Returns both."""
    name = checked_name(db, name)
    ending = current(db)
    if ending is None:
        ending = Season(0, f"Before {name}", None)
        db.execute("INSERT INTO seasons VALUES (?, ?, ?)", ending)
        db.execute(
            """INSERT INTO standings
               SELECT player, contest, ?, score, tiebreak, since, pending, games, wins, points, money,
                      inaccuracy
               FROM standings WHERE period = ?""",
            (standings.season_period(0), standings.ALL_TIME),
        )
    db.execute("UPDATE seasons SET ended = ? WHERE id = ?", (today.isoformat(), ending.id))
    begun = Season(ending.id + 1, name, None)
    db.execute("INSERT INTO seasons VALUES (?, ?, ?)", begun)
    return ending._replace(ended=today.isoformat()), begun


def undo(db: Connection, rules: standings.Rules) -> tuple[Season, Season | None]:
    """Take back the season in play, whose results go to the one before.

    Returns it and the one that carries on, which is None if it was the first.
    """
    undone = current(db)
    if undone is None:
        raise Refused("No season has begun, so there is none to take back.")
    earlier = undone.id - 1 or None
    first_gone = undone.id if earlier else 0
    if earlier:
        standings.add_period(db, rules, standings.season_period(undone.id), standings.season_period(earlier))
    for season in range(first_gone, undone.id + 1):
        db.execute("DELETE FROM standings WHERE period = ?", (standings.season_period(season),))
    db.execute("UPDATE results SET season = ? WHERE season = ?", (earlier, undone.id))
    db.execute("DELETE FROM seasons WHERE id >= ?", (first_gone,))
    db.execute("UPDATE seasons SET ended = NULL WHERE id = ?", (earlier,))
    return undone, current(db)
