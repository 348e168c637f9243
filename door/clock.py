"""The time, as an argument. One clock is made at start-up and passed to whatever needs it."""

import time
from collections.abc import Callable
from datetime import date, datetime
from typing import NamedTuple

HOUR, DAY = 60 * 60, 24 * 60 * 60


class Calibration(NamedTuple):
    """The board's time, as store/timekeeping.py last settled it."""

    offset: float  # from the steady clock
    lead: float  # over the system's clock, while that is not believed
    jumped: float  # the sum of all its jumps, by which a process knows that it has missed one


class Clock:
    """Wall time, for dates and stored deadlines. Waits use the event loop's own clock.

    Once calibrated it runs steadily, so that nothing sees the system's clock jump before the store has.
    """

    def __init__(
        self,
        timezone: str = "",
        source: Callable[[], float] | None = None,
        steady: Callable[[], float] | None = None,
    ) -> None:
        """`source` stands in for the system's clock, and for the steady one unless that is given too."""
        self.timezone = timezone  # the board's; empty for this machine's. A reload can change it.
        self.system = source or time.time
        self.steady = steady or source or time.monotonic
        self.calibration: Calibration | None = None

    def now(self) -> float:
        """Seconds since 1970."""
        return self.steady() + self.calibration.offset if self.calibration else self.system()

    def local(self, moment: float | None = None) -> datetime:
        """The time at the board, now or at another moment."""
        moment = self.now() if moment is None else moment
        if not self.timezone:
            return datetime.fromtimestamp(moment)
        from zoneinfo import ZoneInfo  # not before a door's first screen

        return datetime.fromtimestamp(moment, ZoneInfo(self.timezone))

    def today(self) -> date:
        """The date at the board."""
        return self.local().date()
