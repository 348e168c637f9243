"""Puts steps to a caller, and reads the answers."""

import time
from collections.abc import Sequence
from typing import TypeVar, cast

from ansi.cells import cells
from ansi.charsets import Charset
from ansi.frame import WIDTH
from ansi.keys import ENTER, ESC, INTERRUPT, REDRAW, UNREADABLE
from door.calls.answers import ENTRY, FORM
from door.calls.call import Call
from door.ui import parts, typed_lines
from door.ui.display import Display
from door.ui.help import Books, leaf_through
from door.ui.notices import Notices
from door.ui.preferences import Preferences
from door.ui.step import Asking, Blank, Choice, Leave, Scene, Showing, Status, Step
from door.ui.typed_lines import MOST_HELD, Line

T = TypeVar("T")

_UNREADABLE = "One of those characters could not be read. Type it all again, without it."
_FULL = "The line is full: no more of it was kept."
_MINUTE = 60


class Dialogue:
    def __init__(self, call: Call, encoding: str, *, ansi: bool = True) -> None:
        self.call = call
        self.display = Display(call, encoding, ansi=ansi)
        self._notices = Notices()
        self._keys_taken = 0
        self.name = ""
        self.help_books: Books = {}
        self.place = ""  # the menu key of the game in hand, for a browser to come back to
        self.wanted_table = ""  # the code of the table to go to after signing in, or of the one in hand
        self.awaited = False  # a game that is not on show waits on the caller, which a browser's tab shows

    @property
    def preferences(self) -> Preferences:
        return self.display.preferences

    @preferences.setter
    def preferences(self, chosen: Preferences) -> None:
        self.display.preferences = chosen

    @property
    def charset(self) -> Charset:
        return self.display.charset

    @property
    def is_plain(self) -> bool:
        return self.display.is_plain

    @property
    def by_touch(self) -> bool:
        """The caller has the web page's buttons, and sees no keys."""
        return bool(self.display.page and self.display.page.by_touch)

    def worded(self, for_keys: str, for_touch: str = "") -> str:
        return for_touch if self.by_touch else for_keys

    def show(self, scene: Scene, prompt: str) -> None:
        """Something to look at while the program works."""
        self._show(Showing(Step(scene, prompt, help="")))

    def notify(self, text: str, topic: str = "") -> None:
        """A line for the caller on whatever screen they are, which disturbs nothing that they are doing.

        It takes the place of an earlier one on the same topic.
        """
        self._notices.add(text, topic or text)
        self.call.wake()

    def withdraw(self, topic: str) -> None:
        """The notice on this topic, if there is one, is no longer true."""
        self._notices.drop(topic)

    async def ask(self, asking: Asking[T]) -> T:
        """The result of the choice made. Raises Leave on Q, unless the step has its own use for it."""
        refusal, unprompted = "", False
        early = self._keys_typed  # so many came before the step showed
        last: Step[T] | None = None
        self.call.caught_up()
        while isinstance(step := asking() if callable(asking) else asking, Step):
            if last and last.prompt != step.prompt:
                refusal, early = "", self._keys_typed
            last = step
            key = await self._key(Showing(step, refusal, unprompted=unprompted))
            unprompted = key is None
            if key is None:
                continue
            rest = ""
            if key.startswith(ENTRY) and self.call.line.by_lines:
                key, rest = typed_lines.first_key(key, step)
                if key == REDRAW:
                    self.display.redraw()
                    continue
            key = "Q" if key == INTERRUPT else key.upper() if len(key) == 1 and key.isascii() else key
            was_early = self._keys_taken <= early
            self.display.chosen(key)
            if choice := next((each for each in step.choices if each.key == key), None):
                if not (choice.final and was_early):
                    if rest:  # it is dropped with a key that does nothing
                        self.call.put_back(ENTRY + rest)
                    return cast(T, choice.result)
            elif key.startswith((ENTRY, FORM)):
                unprompted = True  # its field has gone meanwhile
            elif key == "Q":
                raise Leave
            elif key == "?" and step.help:
                await leaf_through(self.ask, self.help_books, step.help, by_touch=self.by_touch)
                refusal, early = "", self._keys_typed
            else:
                refusal = (step.why_not and step.why_not(key)) or _no_such_key(key, step.prompt)
        return step

    async def pause(self, scene: Scene, prompt: str, label: str = "Continue", help: str = "general") -> None:
        choices = [Choice(ENTER, label, None), Choice(" ", "", None), Choice(ESC, "", None)]
        await self.ask(Step(scene, prompt, choices, help=help))

    async def confirm(self, scene: Scene, prompt: str, yes: str, no: str, help: str = "general") -> bool:
        choices = [Choice("Y", yes, True), Choice("N", no, False), Choice(ESC, "", False)]
        return await self.ask(Step(scene, prompt, choices, help=help))

    async def linger(self, scene: Scene, prompt: str, seconds: float) -> bool:
        """An animation, or a bot's pause. Returns whether it ran its full time.

        Space and Enter skip it; any other key skips it and then acts.
        """
        if self.is_plain or not self.preferences.animations:
            return False
        showing = Showing(Step(scene, prompt, legend=(("Space", "Skip"),)))
        key, until = None, time.monotonic() + seconds
        while key is None and (left := until - time.monotonic()) > 0:
            self._show(showing)
            key = await self.call.peek(left)
        if key in (" ", ENTER):
            await self.call.take()
        return key is None

    async def read_line(
        self,
        asking: Asking[T],
        most: int,
        refusal: str = "",
        *,
        secret: bool = False,
        typed: str = "",
        counted: bool = False,
        words: Sequence[str] = (),
    ) -> str | T:
        """A typed line, or the result of a choice, whose keys should be ones that are not typed.

        The field starts with `typed`, and a line that is too long stays in it. A `counted` one shows the
        room left. Where only some `words` are expected nothing else is echoed, in case it is a password.
        """
        line, unprompted, blank = Line(typed), False, Blank(most, secret, counted)
        by_lines, offered = self.call.line.by_lines, typed
        while isinstance(step := asking() if callable(asking) else asking, Step):
            hidden = secret or (words and not any(word.startswith(line.text.lower()) for word in words))
            shown = Line() if hidden else line
            key = await self._key(Showing(step, refusal, shown.text, unprompted, blank, len(shown.after)))
            unprompted = key is None
            if key is None:
                continue
            refusal = ""
            if key == INTERRUPT:
                raise Leave
            if key.startswith(ENTRY):
                # Such a client cannot edit what was handed back, so a new line takes its place.
                begun = line.text if by_lines and line.text != offered else ""
                key, text = typed_lines.entered(key, begun, step, exact=secret or not self.name)
                line = Line(text)
            if key == ENTER and UNREADABLE in line.text:
                line, refusal = Line(), _UNREADABLE
            elif key == ENTER and len(line.text) > most:
                refusal, offered = _too_long(line.text, most), line.text
                line = Line() if hidden else line  # what cannot be seen cannot be cut down
            elif key == ENTER:
                return line.text
            elif choice := next((each for each in step.choices if each.key == key), None):
                return cast(T, choice.result)
            elif len(key) == 1 and len(line.text) >= MOST_HELD:
                refusal = _FULL
            elif not key.startswith(FORM):
                line = line.edited(key)
        return step

    async def read_form(self, step: Step[T], refusal: str = "") -> list[str] | T:
        """For the web page: what is in each field of the step's form, or the result of a choice."""
        (fields,) = [part.fields for part in step.scene.parts() if isinstance(part, parts.Form)]
        while True:
            key = await self._key(Showing(step, refusal)) or ""
            key = key.upper() if len(key) == 1 else key
            if choice := next((each for each in step.choices if each.key == key), None):
                return choice.result
            if key == "Q":
                raise Leave
            values = key.split(FORM)[1:]
            if len(values) != len(fields):
                continue
            faults = [
                f"{field.label}: {_UNREADABLE if UNREADABLE in text else _too_long(text, field.most)}"
                for field, text in zip(fields, values, strict=True)
                if UNREADABLE in text or len(text) > field.most
            ]
            if not faults:
                return values
            refusal = faults[0]

    @property
    def _keys_typed(self) -> int:
        return self._keys_taken + self.call.keys_ahead

    async def _key(self, showing: Showing) -> str | None:
        """Show this and wait. None means that it should be shown afresh."""
        self._show(showing)
        seconds, notices = showing.step.stale_in, self._notices
        if notices and not self.is_plain and (turn := notices.turns_in()):
            seconds = turn if seconds is None else min(seconds, turn)
        key = await self.call.take(seconds)
        if key is not None:
            self._keys_taken += 1
        if key and notices and notices.are_read():
            notices.clear()
        if key == REDRAW:
            self.display.redraw()
            return None
        return key

    def _show(self, showing: Showing) -> None:
        limits, notices, page = self.call.time_limits, self._notices, self.display.page
        warning, notice = (
            self.worded(limits.warning, limits.warning.replace("Press a key", "Touch the screen")),
            "",
        )
        if notices:
            notices.fit(_room_for_notices(showing.step))
            if not (self.is_plain or notices.are_read()):
                warning = ""  # they share one line, and a warning can last for minutes
            notice = notices.whole() if page or self.is_plain else notices.one_line()
        if page and self.awaited:
            showing = showing._replace(step=showing.step._replace(your_turn=True))
        self.display.show(showing, Status(self.name, limits.minutes_left, warning, notice))


def _room_for_notices(step: Step[T]) -> int:
    """A clock that runs by the second is never hidden."""
    hurried = step.clock and step.stale_in is not None and step.stale_in < _MINUTE
    return WIDTH - len(cells(f" {step.clock} ")) if hurried else WIDTH


def _too_long(text: str, most: int) -> str:
    return f"Too long: that is {len(text)} characters, and there is room for {most}."


def _no_such_key(key: str, prompt: str) -> str:
    """It takes the prompt's line, so a question that is too long to share it stays."""
    complaint = f"{'Space' if key == ' ' else key} does nothing here."
    if len(complaint) + len(prompt) < WIDTH - 2:
        return f"{complaint} {prompt}"
    return prompt if prompt.endswith("?") else complaint
