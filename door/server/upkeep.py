"""What keeps a long-running server steady: its garbage and its complaints."""

import asyncio
import gc
import time
from typing import Any

from door.log import log

_COMPLAINT_SECONDS = 60
_FEW_CALLERS = 100
_CALLS_BETWEEN_SWEEPS, _MOST_CALLS_BETWEEN_SWEEPS = 1_000, 200_000


class Upkeep:
    def __init__(self) -> None:
        self._complained: dict[str, float] = {}
        self._unswept_calls = 0
        asyncio.get_running_loop().set_exception_handler(self._loop_complains)
        # With thousands of callers even a young collection stops them all for 100 ms. Calls and games make
        # no cycles, so collections wait for a quiet moment, and skip what is here already.
        gc.collect()
        gc.freeze()
        gc.disable()

    def call_ended(self, calls_left: int) -> None:
        self._unswept_calls += 1
        due = _CALLS_BETWEEN_SWEEPS if calls_left <= _FEW_CALLERS else _MOST_CALLS_BETWEEN_SWEEPS
        if self._unswept_calls >= due:
            self._unswept_calls = 0
            gc.collect()

    def complain(self, kind: str, text: str, error: BaseException | None = None) -> None:
        """Log this, unless one of its kind was logged in the last minute."""
        now = time.monotonic()
        if now >= self._complained.get(kind, now):
            self._complained[kind] = now + _COMPLAINT_SECONDS
            log.warning("%s (logged once a minute at most)", text, exc_info=error)

    def _loop_complains(self, loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        error = context.get("exception")
        unforeseen = None if isinstance(error, OSError) else error
        self.complain(type(error).__name__, f"{context['message']}: {error}", unforeseen)
