"""Those in this process who want to hear of a change."""

import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from door.log import log

Listener = Callable[[], None]


class Listeners:
    def __init__(self) -> None:
        self._listeners: list[Listener] = []

    def __bool__(self) -> bool:
        return bool(self._listeners)

    @contextmanager
    def including(self, listener: Listener) -> Iterator[None]:
        self._listeners.append(listener)
        try:
            yield
        finally:
            self._listeners.remove(listener)

    def notify(self) -> None:
        """A fault in one reaches neither the others nor whoever made the change."""
        for listener in list(self._listeners):
            try:
                listener()
            except Exception as bug:
                log_bug("a screen missed a change", bug)


def log_bug(outcome: str, bug: Exception) -> None:
    """Without the exception's message, which could name a hidden card."""
    where = "".join(traceback.format_tb(bug.__traceback__))
    log.error("%s, after %s:\n%s", outcome, type(bug).__name__, where)
