"""The signals that mean "stop now"."""

import asyncio
import signal
from collections.abc import Callable

_ENDINGS = [
    getattr(signal, name) for name in ("SIGHUP", "SIGTERM", "SIGINT", "SIGBREAK") if hasattr(signal, name)
]


class Stop:
    """Catches them from the moment it is made, so that one during start-up or shut-down is harmless too."""

    def __init__(self, *, unless_ignored: bool = False) -> None:
        """With `unless_ignored`, a server under nohup still outlives its terminal."""
        self._asked = False
        self._tell: Callable[[], object] | None = None
        for number in _ENDINGS:
            if not (
                unless_ignored
                and number == getattr(signal, "SIGHUP", None)
                and signal.getsignal(number) == signal.SIG_IGN
            ):
                signal.signal(number, self._caught)

    def then(self, action: Callable[[], object]) -> None:
        """Do this on the running loop when a signal comes, or now if one has come."""
        loop = asyncio.get_running_loop()
        self._tell = lambda: loop.is_closed() or loop.call_soon_threadsafe(action)
        if self._asked:
            self._tell()

    def _caught(self, number: int, frame: object) -> None:
        self._asked = True
        if self._tell:
            self._tell()
