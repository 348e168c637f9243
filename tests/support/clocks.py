"""Clocks that a test can move."""

import mmap
import time
from datetime import datetime

from door.clock import Clock

HOUR, DAY = 60 * 60, 24 * 60 * 60
START = datetime(2026, 6, 10, 12)  # of every test: a Wednesday, far from the end of its day, week and month
TODAY = START.date()

real_time = time.time


def set_the_date():
    """From now on `time.time` counts from START in this process."""
    shift = START.timestamp() - real_time()
    time.time = lambda: real_time() + shift


class HeldClock(Clock):
    def __init__(self, reading=1_800_000_000.0, timezone=""):
        super().__init__(timezone, lambda: self.reading)
        self.reading = reading

    def leap(self, seconds):
        self.reading += seconds


def held_at(day):
    """At noon."""
    return HeldClock(datetime(day.year, day.month, day.day, 12).timestamp())


class SharedClock(Clock):
    """One running clock for a test and every process that it launches, kept in a file."""

    def __init__(self, path, wake=lambda: None):
        super().__init__("", lambda: real_time() + self._shifts[0], lambda: real_time() + self._shifts[1])
        with open(path, "a+b") as file:
            file.truncate(16)  # two doubles: how far the date has been moved, and how far waits have
            self._shifts = memoryview(mmap.mmap(file.fileno(), 0)).cast("d")
        self._wake = wake

    @property
    def leapt(self):
        return self._shifts[1]

    def leap(self, seconds):
        """This long passes at once: the date moves, and every wait that would have ended does."""
        self._shifts[0] += seconds
        self._shifts[1] += seconds
        self._wake()

    def set(self, reading):
        """As when somebody sets the machine's clock: the date moves, and waits take no notice."""
        self._shifts[0] = reading - real_time()
        self.calibration = None  # left by a command that ran in the test's own process
