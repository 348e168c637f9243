"""When a date has ended in every time zone, so that nobody can still be playing its cards."""

from datetime import UTC, date, datetime
from sqlite3 import Connection

from door.clock import DAY, HOUR
from door.store import league, timekeeping

_LAST_ZONE = 12 * HOUR  # behind UTC


def last_closed(now: float) -> date:
    return datetime.fromtimestamp(now - _LAST_ZONE - DAY, UTC).date()


def surely_closed(db: Connection, now: float) -> date:
    """The last date whose cards may be given out.

    Any long gap in the store's use may be a wrong clock. It counts once it has stood for a day, or once
    another board's clock agrees.
    """
    agreed = league.last_heard(db) or date.min
    return min(last_closed(now), max(last_closed(timekeeping.without_gap(db, now)), agreed))


def is_open_elsewhere(db: Connection, day: date, now: float) -> bool:
    """Whether another board may yet play the Dailies that were dealt here for this date."""
    shared = db.execute("SELECT 1 FROM league_deals WHERE day = ?", (str(day),)).fetchone()
    return bool(shared) and day > surely_closed(db, now)


def is_sealed(db: Connection, seed: str, now: float) -> bool:
    """Whether another board may yet play the game that has this seed."""
    dealt = db.execute("SELECT day FROM league_deals WHERE seed = ?", (seed,)).fetchone()
    return bool(dealt and date.fromisoformat(dealt[0]) > surely_closed(db, now))
