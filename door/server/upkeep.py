"""What keeps a long-running server steady: its garbage and its complaints."""

import asyncio
import time
from typing import Any

from door.log import log
from door.server.collector import Collector

_COMPLAINT_SECONDS = 60


class Upkeep:
    def __init__(self) -> None:
        self._complained: dict[str, float] = {}
        self.collector = Collector()
        asyncio.get_running_loop().set_exception_handler(self._loop_complains)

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
