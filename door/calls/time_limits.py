"""A call's time left and idleness, on one timer that keys never have to reset."""

import asyncio
import math
from collections.abc import Callable

from door.lines.endings import Ending

_NEARLY_UP_SECONDS, _LOGIN_WARNING_SECONDS = 120, 30
_IDLE_WARNING_SECONDS = 60
_EARLY = 0.05  # each figure starts a moment early, so that a timer that fires early does not fire twice


class TimeLimits:
    def __init__(self, changed: Callable[[], None], ran_out: Callable[[Ending], None]) -> None:
        self.minutes_left: int | None = None
        self.warning = ""
        self._changed = changed
        self._ran_out = ran_out
        self._loop = asyncio.get_running_loop()
        self._timer: asyncio.TimerHandle | None = None
        self._last_key = self._loop.time()
        self._deadline = self._idle_seconds = math.inf
        self._notice: float = _NEARLY_UP_SECONDS
        self._lag = 0.0
        self._logging_in = self._idle = False

    def allow(self, seconds: float | None, idle_seconds: float, *, logging_in: bool = False) -> None:
        """Start both limits afresh. None and 0 mean no limit."""
        self._last_key = self._loop.time()
        self._deadline = self._last_key + (seconds or math.inf)
        self._idle_seconds = idle_seconds or math.inf
        self._logging_in, self._lag = logging_in, 0.0
        self._notice = min(_LOGIN_WARNING_SECONDS, (seconds or 0) / 2) if logging_in else _NEARLY_UP_SECONDS
        self._tick()

    @property
    def idle_for(self) -> float:
        """Seconds since the last key."""
        return self._loop.time() - self._last_key

    def key_pressed(self) -> None:
        self._last_key = self._loop.time()
        if self._logging_in:
            self._idle_seconds = math.inf  # somebody is there, and the time to log in covers the rest
        if self._idle:
            self._tick()

    def lag(self, seconds: float) -> None:
        """The first screen may take this long to arrive, so the limits on logging in start after it."""
        if self._logging_in and seconds > self._lag:
            self._lag = seconds
            self._tick()

    def stop(self) -> None:
        """For good: it lets go of the call."""
        self.allow(None, 0)
        self._changed, self._ran_out = lambda: None, lambda ending: None

    def _tick(self) -> None:
        if self._timer:
            self._timer.cancel()
        now = self._loop.time() - self._lag
        left = self._deadline - now
        idle_left = self._last_key + self._idle_seconds - now
        if left <= 0:
            self._ran_out(Ending.SLOW_LOGIN if self._logging_in else Ending.TIME_UP)
            return
        if idle_left <= 0:
            self._ran_out(Ending.IDLE)
            return
        until_warning = idle_left - min(_IDLE_WARNING_SECONDS, self._idle_seconds / 2)
        self._idle = until_warning <= 0
        timed = left < math.inf and not self._logging_in
        minutes = max(1, math.ceil((left - _EARLY) / 60)) if timed else None
        wait = min(idle_left if self._idle else until_warning, left - 60 * ((minutes or 1) - 1))
        nearly_up = left - _EARLY <= self._notice
        if not nearly_up:
            wait = min(wait, left - self._notice)
        if wait < math.inf:
            self._timer = self._loop.call_later(wait, self._tick)
        self._announce(minutes, nearly_up)

    def _announce(self, minutes: int | None, nearly_up: bool) -> None:
        warning = ""
        if self._idle:
            warning = "Still there? Press a key."
        elif nearly_up:
            warning = "Time is nearly up!"
        if (minutes, warning) != (self.minutes_left, self.warning):
            self.minutes_left, self.warning = minutes, warning
            self._changed()
