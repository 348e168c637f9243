"""The signals that mean "stop now"."""

import signal
import sys
from collections.abc import Callable

_HANG_UP = getattr(signal, "SIGHUP", None)
_ENDINGS = [
    getattr(signal, name) for name in ("SIGHUP", "SIGTERM", "SIGINT", "SIGBREAK") if hasattr(signal, name)
]


class Stop:
    """Catches them from the moment it is made, so that one during start-up or shut-down is harmless too."""

    def __init__(self, *, unless_ignored: bool = False) -> None:
        """With `unless_ignored`, a server under nohup still outlives its terminal."""
        self.asked = False
        self.by_hang_up = False  # SIGHUP is how a board says that the caller has gone
        self._tell: Callable[[], object] | None = None
        for number in _ENDINGS:
            if not (unless_ignored and number == _HANG_UP and signal.getsignal(number) == signal.SIG_IGN):
                signal.signal(number, self._caught)

    def then(self, action: Callable[[], object]) -> None:
        """Do this on the running loop when a signal comes, or now if one has come."""
        import asyncio  # slow, and the signals must be caught before anything slow

        loop = asyncio.get_running_loop()
        if sys.platform != "win32":
            # A signal that lands on another thread leaves the loop asleep, unless it handles one itself.
            loop.add_signal_handler(signal.SIGCONT, lambda: None)
        self._tell = lambda: loop.is_closed() or loop.call_soon_threadsafe(action)
        if self.asked:
            self._tell()

    def ignore(self) -> None:
        """For the way out: Python drops its handlers as it exits, and a late signal would then kill."""
        for number in _ENDINGS:
            signal.signal(number, signal.SIG_IGN)
        signal.set_wakeup_fd(-1)  # a closing loop shuts this socket while signals can still write to it

    def _caught(self, number: int, frame: object) -> None:
        self.asked = True
        self.by_hang_up |= number == _HANG_UP
        if self._tell:
            self._tell()
