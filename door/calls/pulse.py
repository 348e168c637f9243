"""Whether a caller's line is alive, for where a clock runs on them. Silence never ends a call."""

import asyncio
from collections.abc import Callable
from typing import Self

from door.calls.call import Call
from door.lines.line import Way

BEAT_SECONDS = 4
_BEATS_BEFORE_ASKING, SILENT_BEATS = 2, 6  # so silence is noticed in 20 to 24 seconds

_NOT_OURS = (Way.DOOR, Way.CONSOLE)  # the board watches those lines


class Pulse:
    """A quiet line is asked for a sign of life. One that has never given any is not judged by that."""

    def __init__(
        self, call: Call, changed: Callable[[bool], None], *, urgent: Callable[[], bool], ansi: bool
    ) -> None:
        """`changed` is told whether the line is alive. Unless `urgent`, it is not watched for silence."""
        self._call, self._line = call, call.line
        self._changed, self._urgent, self._ansi = changed, urgent, ansi
        self._alive = True
        self._quiet = 0  # beats since the last byte
        self._asked = self._answers_pings = False
        self._timer: asyncio.TimerHandle | None = None

    def __enter__(self) -> Self:
        if self._line.way not in _NOT_OURS:
            self._line.on_activity = self._note_activity
            self._beat()
        return self

    def __exit__(self, *exception: object) -> None:
        self._line.on_activity = None
        self._line.keep_alive(False)
        if self._timer:
            self._timer.cancel()

    def _note_activity(self) -> None:
        self._quiet = 0
        self._report(self._line.connected)

    def _beat(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(BEAT_SECONDS, self._beat)
        if self._alive and not self._urgent():  # one that has fallen silent stays so until it is heard
            self._note_activity()
            return
        self._quiet += 1
        if not self._asked or self._quiet % SILENT_BEATS == _BEATS_BEFORE_ASKING:
            self._ask()
        if self._answers_pings or (self._ansi and self._call.answers):
            silent = self._quiet >= SILENT_BEATS
        else:
            silent = self._line.unacknowledged_for() >= (SILENT_BEATS - 1) * BEAT_SECONDS
        self._report(self._line.connected and not silent)

    def _ask(self) -> None:
        self._answers_pings = self._line.ping()
        if not self._answers_pings and self._ansi and (self._call.answers or not self._asked):
            self._call.ask_for_an_answer()
        if not self._asked:
            self._line.keep_alive(True)
        self._asked = True

    def _report(self, alive: bool) -> None:
        if alive != self._alive:
            self._alive = alive
            self._changed(alive)
