"""Table time, which stands still while the door is closed."""

import math
import time
from sqlite3 import Connection
from typing import NamedTuple

from door.store import room


class TableTime(NamedTuple):
    closed_before: float = 0  # seconds
    closes: float = math.inf  # UTC; it may be past

    def at(self, utc: float) -> float:
        return min(utc, self.closes) - self.closed_before

    def now(self) -> float:
        return self.at(time.time())


def table_time(db: Connection) -> TableTime:
    """Good until the sysop next closes or opens the door."""
    closure = room.closure(db)
    closes = closure.began if closure else math.inf
    return TableTime(room.closed_seconds(db, closes), closes)
