"""The time, as an argument. One clock is made at start-up and passed to whatever needs it."""

import time
from collections.abc import Callable
from datetime import date, datetime


class Clock:
    """Wall time, for dates and stored deadlines. Waits use the event loop's own clock."""

    def __init__(self, timezone: str = "", source: Callable[[], float] = time.time) -> None:
        self.timezone = timezone  # the board's; empty for this machine's. A reload can change it.
        self._source = source

    def now(self) -> float:
        """Seconds since 1970."""
        return self._source()

    def local(self) -> datetime:
        """The time at the board."""
        if not self.timezone:
            return datetime.fromtimestamp(self.now())
        from zoneinfo import ZoneInfo  # not before a door's first screen

        return datetime.fromtimestamp(self.now(), ZoneInfo(self.timezone))

    def today(self) -> date:
        """The date at the board."""
        return self.local().date()
