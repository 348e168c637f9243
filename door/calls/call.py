"""One call. Hang-up cancels its task, whatever that is waiting for, and is caught only here."""

import asyncio
from collections import deque
from collections.abc import Callable, Coroutine
from typing import Any

from ansi.keys import Click, CursorReport, Event, KeyDecoder
from door.calls import journal
from door.calls.answers import gather
from door.calls.parting import FarewellPause, asking_for_a_key, must_wait
from door.calls.time_limits import TimeLimits
from door.errors import CRASHED, Failure
from door.lines.endings import Ending
from door.lines.line import Line
from door.log import log

SORRY = Ending.FAILED.farewell

_MOST_KEYS_AHEAD = 256
_FAR_COLUMN = 10  # the probe for a character set never gets so far
_ESC_SECONDS = 0.25  # how long the rest of an arrow key may take, or of a line
SLOW_LINE_SECONDS = 0.25
_SLOW_ANSWER_SECONDS, _SLOWEST_ANSWER_SECONDS = 0.25, 1.5  # the second is at 300 baud
_FIRST_SCREEN_TIMES = 100  # it is about this many times as long as what a terminal reads before it answers
_LAST_KEYS_SECONDS = 0.5  # for acting on keys that came just before the line ended
_TYPED_AHEAD_SECONDS = 0.002  # between keys that are already waiting, so that other callers get their turn


class Call:
    """Its inbox holds the keys in order, and one flag for all news: a resize, the clock, a match's move."""

    def __init__(self, line: Line) -> None:
        self.line = line
        self.time_limits = TimeLimits(self.wake, self.hang_up)
        self.decoder = KeyDecoder("cp437")
        self.last_words: Callable[[str], bytes] = parting_line  # whoever draws must leave the terminal clean
        self.clicked: Callable[[Click], None] | None = None  # while the mouse is on
        self.report: CursorReport | None = None  # the terminal's first
        self.sizing = False  # it has been asked where its far corner is
        self.answers = False  # it has said where its cursor is
        self.ending: Ending | None = None  # set by the time that the task has ended
        self.farewell = ""
        self.who = journal.Who()
        self.came_in: float | None = None  # by the loop's clock
        self.exit_code = 0
        self._loop = asyncio.get_running_loop()
        self._keys: deque[str] = deque()
        self._unfinished: list[str] = []  # a line, from a client that sends whole ones
        self._began = self._loop.time()
        self.is_slow = False  # as far as the terminal's first answer shows
        self._named = False
        self._measuring = True  # a cursor report would be the answer to `detect`
        self._woken = False
        self._waiting: list[asyncio.Future[None]] = []
        self._timer: asyncio.TimerHandle | None = None
        self._task: asyncio.Task[None] | None = None
        self._line_ended = False
        line.listener = self

    def start(self, script: Coroutine[Any, Any, None]) -> "asyncio.Task[None]":
        """Run the call. However it ends, the caller gets its farewell and the line is closed."""
        self._task = self._loop.create_task(script)
        self._task.add_done_callback(self._finish)
        return self._task

    def come_in(self) -> None:
        """The caller is past every refusal."""
        self.came_in = self._loop.time()
        journal.came_in(self.line, self.who)

    def hang_up(self, ending: Ending = Ending.HUNG_UP, farewell: str | None = None) -> None:
        """End the call, from its own task or any other. The first ending stands."""
        if self._task and not self.ending:
            self.ending, self.farewell = ending, ending.farewell if farewell is None else farewell
            self._task.cancel()

    def wake(self) -> None:
        """Something has changed that the step on show may want to know of. Wakes that pile up are one."""
        self._woken = True
        self._rouse()

    def caught_up(self) -> None:
        """The step is about to be made afresh, which answers every wake so far."""
        self._woken = False

    @property
    def keys_ahead(self) -> int:
        return len(self._keys)

    async def peek(self, seconds: float | None = None) -> str | None:
        """The next key, left in the inbox; or None for news, or if the time passes. News comes first."""
        if self._keys and not self._woken:
            await asyncio.sleep(_TYPED_AHEAD_SECONDS)
        await self.wait_until(lambda: self._woken or bool(self._keys), seconds)
        woken, self._woken = self._woken, False
        return self._keys[0] if self._keys and not woken else None

    async def take(self, seconds: float | None = None) -> str | None:
        """As `peek`, but the key leaves the inbox."""
        return await self.peek(seconds) and self._keys.popleft()

    async def wait_until(self, condition: Callable[[], bool], seconds: float | None = None) -> None:
        """Wait for something that the line may bring, but no longer than this."""
        late = False

        def time_up() -> None:
            nonlocal late
            late = True
            self._rouse()

        timer = None if seconds is None else self._loop.call_later(seconds, time_up)
        try:
            while not (late or condition()):
                await self._arrival()
        finally:
            if timer:
                timer.cancel()

    def ask_for_an_answer(self) -> None:
        """Of an ANSI terminal. It changes nothing on the screen, and one that cannot answer ignores it."""
        self._measuring = False
        self.line.send(b"\x1b[6n")

    def put_back(self, key: str) -> None:
        self._keys.appendleft(key)

    def drop_keys(self) -> None:
        self._keys.clear()

    # What the line calls.

    def received(self, data: bytes) -> None:
        if len(self._keys) >= _MOST_KEYS_AHEAD:
            return  # a flood is not worth decoding
        self._take(self.decoder.feed(data))
        if self.decoder.waiting or self._unfinished:
            self._after(_ESC_SECONDS, self._flush)

    def pressed(self, keys: list[str]) -> None:
        """Keys that need no decoding."""
        self.line.spoke = True
        self.time_limits.key_pressed()
        self._keys += keys[: _MOST_KEYS_AHEAD - len(self._keys)]
        self._rouse()

    def terminal_changed(self) -> None:
        if self.line.terminal and not self._named:
            self._named = True
            self._gauge_speed()
        self.wake()

    def line_ended(self, ending: Ending, farewell: str | None = None) -> None:
        self._line_ended = True
        if ending is not Ending.HUNG_UP:
            self.hang_up(ending, farewell)
        elif self._task:
            self._after(_LAST_KEYS_SECONDS, self.hang_up)
            self._rouse()

    def _arrival(self) -> "asyncio.Future[None]":
        if self._line_ended:
            self.hang_up()
        self._waiting.append(arrival := self._loop.create_future())
        return arrival

    def _rouse(self) -> None:
        waiting, self._waiting = self._waiting, []
        for arrival in waiting:
            if not arrival.done():
                arrival.set_result(None)

    def _after(self, seconds: float, action: Callable[[], None]) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self._loop.call_later(seconds, action)

    def _take(self, events: list[Event]) -> None:
        keys = [event for event in events if isinstance(event, str)]
        if self.line.by_lines:
            keys, self._unfinished = gather(self._unfinished[:_MOST_KEYS_AHEAD] + keys)
        if keys:
            self.pressed(keys)
        for event in events:
            if self.clicked and isinstance(event, Click):
                self.clicked(event)
        reports = [each for each in events if isinstance(each, CursorReport)]
        self.answers |= bool(reports)
        for report in reports if self._measuring else ():
            if report.column >= _FAR_COLUMN and self.sizing:
                self.sizing = False
                self.line.resize(report.column, report.row)
            elif self.report is None:
                self.report = report
                self._gauge_speed()
                self.wake()

    def _flush(self) -> None:
        self._take(self.decoder.flush())
        if keys := self._unfinished:
            self._unfinished = []
            self.pressed(keys)

    def _gauge_speed(self) -> None:
        """A modem's buffers hide its speed, but its first answers come late."""
        seconds = self._loop.time() - self._began
        self.is_slow = seconds > SLOW_LINE_SECONDS
        if seconds > _SLOW_ANSWER_SECONDS:
            self.time_limits.lag(_FIRST_SCREEN_TIMES * min(seconds, _SLOWEST_ANSWER_SECONDS))

    def _fail(self, error: BaseException) -> None:
        self.ending = Ending.FAILED
        if isinstance(error, Failure):
            log.error("%s", error)
            self.farewell, self.exit_code = error.apology or SORRY, error.exit_code
        else:
            log.error("a call crashed", exc_info=error)
            self.farewell, self.exit_code = SORRY, CRASHED

    def _finish(self, task: "asyncio.Task[None]") -> None:
        if not task.cancelled() and (error := task.exception()):
            self._fail(error)
        self.ending = self.ending or Ending.QUIT
        if self.came_in is None:
            journal.never_came_in(self.line, self.who, self.ending, self.farewell)
        else:
            journal.left(self.line, self.who, self.ending, self.farewell, self._loop.time() - self.came_in)
        if self._timer:
            self._timer.cancel()
        self.time_limits.stop()
        waits = must_wait(self.line, self.ending) and not self._line_ended
        try:
            self.line.send(self.last_words(asking_for_a_key(self.farewell) if waits else self.farewell))
        except Exception:
            self.line.close()
            raise
        finally:  # these lead back to the session, which can then be freed at once
            self._task, self.last_words, self.clicked = None, parting_line, None
        if waits:
            FarewellPause(self.line)
        else:
            self.line.close()


def parting_line(farewell: str) -> bytes:
    """For a terminal of which nothing is known."""
    return f"{farewell}\r\n".encode("ascii", "replace") if farewell else b""
