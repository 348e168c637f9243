"""A clock that stands still until the test moves it."""

from datetime import datetime, time

from door.clock import Clock

HOUR, DAY = 60 * 60, 24 * 60 * 60


class HeldClock(Clock):
    def __init__(self, reading=1_800_000_000.0, timezone=""):
        super().__init__(timezone, lambda: self.reading)
        self.reading = reading

    def leap(self, seconds):
        self.reading += seconds


def held_at(day):
    """At noon."""
    return HeldClock(datetime.combine(day, time(12)).timestamp())
