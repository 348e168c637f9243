"""The limits that every kind of line shares: on how much a caller sends, and how slowly they read."""

import asyncio
import time
from collections.abc import Callable

from door.settings.model import Limits

_BURST_SECONDS = 8
_REMEMBERED = 10_000


class Allowance:
    """So much a second, of which so much may be saved up. It starts full."""

    __slots__ = ("_counted_at", "_left", "_most", "_rate")

    def __init__(self, rate: float, most: float) -> None:
        self._rate = rate
        self._left = self._most = most
        self._counted_at = time.monotonic()

    def spend(self, cost: float = 1) -> bool:
        """Whether there was enough. If not, nothing is spent."""
        now = time.monotonic()
        self._left = min(self._left + (now - self._counted_at) * self._rate, self._most)
        self._counted_at = now
        if enough := cost <= self._left:
            self._left -= cost
        return enough


def input_allowance(limits: Limits) -> Allowance:
    """Spend bytes before parsing them. A line that overspends ends as `Ending.FLOODED`."""
    return Allowance(limits.input_bytes_per_second, limits.input_bytes_per_second * _BURST_SECONDS)


class OutputWatch:
    """Calls `stalled` when too much output waits, or any waits too long."""

    __slots__ = ("_limits", "_stalled", "_timer")

    def __init__(self, limits: Limits, stalled: Callable[[], None]) -> None:
        self._limits = limits
        self._stalled = stalled
        self._timer: asyncio.TimerHandle | None = None

    def waiting(self, count: int) -> None:
        """Say how many bytes wait after each write, and 0 when they have gone or the line has."""
        if count > self._limits.output_bytes:
            self._stalled()
        elif count and not self._timer:
            self._timer = asyncio.get_running_loop().call_later(self._limits.output_seconds, self._stalled)
        elif self._timer and not count:
            self._timer.cancel()
            self._timer = None


class Quotas:
    """An allowance for each address. The longest unheard from are forgotten first."""

    def __init__(self, seconds: int) -> None:
        self._seconds = seconds
        self._allowances: dict[tuple[str, int], Allowance] = {}

    def spend(self, origin: str, most: int) -> bool:
        """Whether this address may do it once more, at `most` in the period. 0 means no limit."""
        if not most:
            return True
        allowance = self._allowances.pop((origin, most), None) or Allowance(most / self._seconds, most)
        self._allowances[origin, most] = allowance
        if len(self._allowances) > _REMEMBERED:
            del self._allowances[next(iter(self._allowances))]
        return allowance.spend()
