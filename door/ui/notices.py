"""Lines for a caller on whatever screen they are. They stay until they have had their time, and a key."""

import time

from ansi.frame import WIDTH
from door.ui.theme import wrap

_LINE_SECONDS = 4
_MOST = 5
_MORE = " ..."


class Notices:
    def __init__(self) -> None:
        self._by_topic: dict[str, str] = {}  # oldest first
        self._lines: list[str] = []
        self._width = WIDTH
        self._shown_at: float | None = None
        self._unshown: set[str] = set()  # topics; one that is withdrawn unseen costs the others no time

    def __bool__(self) -> bool:
        return bool(self._by_topic)

    def add(self, text: str, topic: str) -> None:
        self._by_topic.pop(topic, None)
        self._keep([*self._by_topic.items(), (topic, text)][-_MOST:])
        self._unshown.add(topic)

    def drop(self, topic: str) -> None:
        if topic in self._by_topic:
            self._keep([each for each in self._by_topic.items() if each[0] != topic])

    def clear(self) -> None:
        self._keep([])

    def fit(self, width: int) -> None:
        """They have this much of the status line."""
        if width != self._width:
            self._width = width
            self._keep(list(self._by_topic.items()))

    def whole(self) -> str:
        """For a display with room: each notice on a line of its own."""
        self._age()
        return "\n".join(self._by_topic.values())

    def one_line(self) -> str:
        """For the status line, where they take turns, the newest first."""
        return self._lines[int(self._age() / _LINE_SECONDS) % len(self._lines)]

    def turns_in(self) -> float | None:
        """Seconds until `one_line` or `are_read` changes."""
        settled = len(self._lines) == 1 and self.are_read()
        return None if settled else _LINE_SECONDS - self._age() % _LINE_SECONDS

    def are_read(self) -> bool:
        shown = self._shown_at is not None and not self._unshown
        return shown and self._age() >= _LINE_SECONDS * len(self._lines)

    def _keep(self, notices: list[tuple[str, str]]) -> None:
        self._by_topic = dict(notices)
        self._unshown.intersection_update(self._by_topic)
        self._lines = [line for _, text in reversed(notices) for line in _lines(text, self._width - 1)]

    def _age(self) -> float:
        if self._unshown or self._shown_at is None:
            self._shown_at = time.monotonic()
            self._unshown.clear()
        return time.monotonic() - self._shown_at


def _lines(text: str, width: int) -> list[str]:
    if len(whole := wrap(text, width)) == 1:
        return whole
    *first, last = wrap(text, width - len(_MORE))
    return [*(line + _MORE for line in first), last]
