"""Limits on how often a thing may happen, and on how slowly a caller may read."""

import asyncio
import time
from collections.abc import Callable

from door.settings.model import Limits

_BURST_SECONDS = 8
_MOST_KEYS = 10_000


class RateLimit:
    """`most` in so many seconds, for each key, and they may all come at once. A `most` of 0 is no limit."""

    def __init__(self, most: int, seconds: float) -> None:
        self.most = most
        self.seconds = seconds
        self._spent: dict[str, tuple[float, float]] = {}  # how much, and when; the longest unused first

    def allows(self, key: str = "", cost: int = 1) -> bool:
        return not self.most or self._used(key) + cost <= self.most

    def spend(self, key: str = "", cost: int = 1) -> bool:
        """Whether it was allowed. If not, nothing is spent."""
        if self.most:
            if (used := self._used(key) + cost) > self.most:
                return False
            self._spent.pop(key, None)
            self._spent[key] = (used, time.monotonic())
            if len(self._spent) > _MOST_KEYS:
                del self._spent[next(iter(self._spent))]
        return True

    def _used(self, key: str) -> float:
        used, when = self._spent.get(key, (0, 0))
        return max(0, used - (time.monotonic() - when) * self.most / self.seconds)


def input_limit(bytes_per_second: int) -> RateLimit:
    """Spend bytes before parsing them. A line that overspends ends as `Ending.FLOODED`."""
    return RateLimit(bytes_per_second * _BURST_SECONDS, _BURST_SECONDS)


class OutputWatch:
    """Notices when too much output waits, or any waits too long."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._timer: asyncio.TimerHandle | None = None

    def waiting(self, count: int, stalled: Callable[[], None]) -> None:
        """Say how many bytes wait after each write."""
        if count > self._limits.output_bytes:
            stalled()
        elif not count:
            self.clear()
        elif not self._timer:
            self._timer = asyncio.get_running_loop().call_later(self._limits.output_seconds, stalled)

    def clear(self) -> None:
        """They have gone, or the line has."""
        if self._timer:
            self._timer.cancel()
            self._timer = None
