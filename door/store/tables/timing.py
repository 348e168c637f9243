"""Table time, which stands still while the door is closed, and does not jump when the clock does."""

import math
from sqlite3 import Connection
from typing import NamedTuple

from door.clock import Clock
from door.store import room

_EVENTS = "(SELECT coalesce(max(number), 0) FROM events WHERE game_id = tables.id)"


class TableTime(NamedTuple):
    behind: float = 0  # the board's time, by so many seconds
    closes: float = math.inf  # it may be past
    jumped: float = 0  # as in the clock's calibration, when this was read

    def at(self, now: float) -> float:
        return min(now, self.closes) - self.behind

    def by(self, clock: Clock) -> float:
        """Right even if only one of the two has heard of the latest jump."""
        unheard = self.jumped - clock.calibration.jumped if clock.calibration else 0
        return self.at(clock.now() + unheard)


def table_time(db: Connection) -> TableTime:
    """Good until the sysop next closes or opens the door, or a gap in the clock is believed."""
    closure = room.closure(db)
    jumped, counted = db.execute("SELECT jumped, counted FROM clock").fetchone()
    return TableTime(
        room.closed_seconds(db) + jumped - counted, closure.began if closure else math.inf, jumped
    )


def mark_gap(db: Connection) -> None:
    db.execute(f"UPDATE tables SET events_at_gap = {_EVENTS} WHERE stage != 'over'")


def restart_clocks(db: Connection, now: float, *, only_since_gap: bool = False) -> None:
    """Give every wait its full time from `now`; or only those at tables that have moved since `mark_gap`."""
    from door.store.tables import changes  # rare, and a door notes the time before its first screen

    at = table_time(db).at(now)
    moved = f"AND events_at_gap IS NOT {_EVENTS}" if only_since_gap else ""
    for (table_id,) in db.execute(f"SELECT id FROM tables WHERE stage != 'over' {moved}").fetchall():
        changes.restart_clock(db, table_id, at)
