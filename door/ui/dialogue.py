"""Puts steps to a caller, on whichever display suits their terminal, and reads the answers."""

import time
from typing import TYPE_CHECKING, NamedTuple, TypeVar, cast

from ansi.cells import cells
from ansi.charsets import CHARSETS, Charset
from ansi.frame import HEIGHT, WIDTH
from ansi.keys import BACKSPACE, ENTER, ERASE_LINE, ESC, INTERRUPT, LEFT, REDRAW, RIGHT, TAB, UNREADABLE
from door.calls import detection
from door.calls.answers import ENTRY
from door.calls.call import Call
from door.ui import typed_lines
from door.ui.full import FullScreen, centred
from door.ui.help import Books, help_pages
from door.ui.mouse import Mouse
from door.ui.notices import Notices
from door.ui.plain import PlainText
from door.ui.preferences import Preferences
from door.ui.step import Asking, Blank, Choice, Leave, Page, Scene, Showing, Status, Step
from door.ui.theme import wrap

if TYPE_CHECKING:
    from door.ui.browser import Browser

T = TypeVar("T")

_NARROW = 39
_UNREADABLE = "One of those characters could not be read. Type it all again, without it."
_TOO_SMALL = (
    f"This window is smaller than 80x{HEIGHT}, so here is plain text. Enlarge it for the full screen."
)


class _Look(NamedTuple):
    charset: Charset
    plain_width: int | None  # None for the full screen
    preface: str = ""
    origin: tuple[int, int] = (0, 0)  # of the full screen, in a larger window


class Dialogue:
    def __init__(self, call: Call, encoding: str, *, ansi: bool = True) -> None:
        """`encoding` and `ansi` are the sysop's or the board's word. The caller can overrule the first."""
        self.call = call
        self.name = ""
        self.help_books: Books = {}
        self.preferences = Preferences()
        self.page: Browser | None = None  # for a browser, in place of the terminals' displays
        self.place = ""  # the menu key of the game in hand, for a browser to come back to
        self.wanted_table = ""  # the code of the table to go to after signing in, or of the one in hand
        self.awaited = False  # a game that is not on show waits on the caller, which a browser's tab shows
        self._encoding = encoding
        self._ansi = ansi
        self._look: _Look | None = None
        self._display: FullScreen | PlainText | None = None
        self._mouse = Mouse(call)
        self._size = call.line.size
        self._stale = False
        self._notices: Notices | None = None
        call.last_words = self._part

    @property
    def charset(self) -> Charset:
        return CHARSETS.get(self.preferences.charset) or self.automatic_charset

    @property
    def automatic_charset(self) -> Charset:
        """For a caller who has not chosen one."""
        return CHARSETS.get(self._encoding) or detection.likely_charset(self.call)

    @property
    def has_ansi(self) -> bool:
        return self._ansi and not detection.is_teletype(self.call)

    @property
    def window_fits(self) -> bool:
        size = self.call.line.size
        return size is None or (size[0] > WIDTH and size[1] >= HEIGHT)

    @property
    def suits_full_screen(self) -> bool:
        return self.window_fits and not self.call.line.echoes

    @property
    def is_plain(self) -> bool:
        if self.page:
            return False
        return self._asked_for_plain or not (self.preferences.screen == "full" or self.suits_full_screen)

    @property
    def _asked_for_plain(self) -> bool:
        return self.preferences.screen in ("plain", "narrow") or not self.has_ansi

    def show(self, scene: Scene, prompt: str) -> None:
        """Something to look at while the program works."""
        self._show(Showing(Step(scene, prompt, help="")))

    def notify(self, text: str, topic: str = "") -> None:
        """A line for the caller on whatever screen they are, which disturbs nothing that they are doing.

        It takes the place of an earlier one on the same topic.
        """
        self._notices = self._notices or Notices()
        self._notices.add(text, topic or text)
        self.call.wake()

    def withdraw(self, topic: str) -> None:
        """The notice on this topic, if there is one, is no longer true."""
        if self._notices and not self._notices.drop(topic):
            self._notices = None

    async def ask(self, asking: Asking[T]) -> T:
        """The result of the choice made. Raises Leave on Q, unless the step has its own use for it."""
        refusal, unprompted = "", False
        early = self.call.keys_ahead  # typed before the step showed
        last: Step[T] | None = None
        self.call.caught_up()
        while isinstance(step := asking() if callable(asking) else asking, Step):
            if last and last.prompt != step.prompt:
                refusal, early = "", self.call.keys_ahead
            last = step
            key = await self._key(Showing(step, refusal, unprompted=unprompted))
            unprompted = key is None
            if key is None:
                continue
            rest = ""
            if key.startswith(ENTRY) and self.call.line.by_lines:
                key, rest = typed_lines.first_key(key, step)
                if key == REDRAW:
                    self._stale = True
                    continue
            key = "Q" if key == INTERRUPT else key.upper() if len(key) == 1 and key.isascii() else key
            was_early, early = early > 0, early - 1
            if self._display and not self.call.line.echoes:
                self._display.chosen(key)
            if choice := next((each for each in step.choices if each.key == key), None):
                if not (choice.final and was_early):
                    if rest:  # it is dropped with a key that does nothing
                        self.call.put_back(ENTRY + rest)
                    return cast(T, choice.result)
            elif key.startswith(ENTRY):
                unprompted = True  # its field has gone meanwhile
            elif key == "Q":
                raise Leave
            elif key == "?" and step.help:
                await self.help(step.help)
                refusal = ""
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
        self, asking: Asking[T], most: int, refusal: str = "", *, secret: bool = False
    ) -> str | T:
        """A typed line, or the result of a choice, whose keys should be ones that are not typed."""
        typed, unprompted, blank = "", False, Blank(most, secret)
        while isinstance(step := asking() if callable(asking) else asking, Step):
            key = await self._key(Showing(step, refusal, "" if secret else typed, unprompted, blank))
            unprompted = key is None
            if key is None:
                continue
            refusal = ""
            if key == INTERRUPT:
                raise Leave
            if key.startswith(ENTRY):
                begun = typed if self.call.line.by_lines else ""
                key, typed = typed_lines.entered(key, begun, step, exact=secret or not self.name)
            if key == ENTER and UNREADABLE in typed:
                typed, refusal = "", _UNREADABLE
            elif key == ENTER:
                return typed[:most]
            elif choice := next((each for each in step.choices if each.key == key), None):
                return cast(T, choice.result)
            elif key in (BACKSPACE, ERASE_LINE):
                typed = typed[:-1] if key == BACKSPACE else ""
            elif len(key) == 1 and len(typed) < most:
                typed += key
        return step

    async def help(self, topic: str) -> None:
        pages, number = help_pages(self.help_books, topic)
        while True:
            onward, back = (number + 1) % len(pages), (number - 1) % len(pages)
            choices: list[Choice[int | None]] = [
                Choice(" ", "", onward),
                Choice("N", "Next page", onward),
                Choice("P", "Previous page", back),
                Choice(ENTER, "Back", None),
                *(Choice(*hidden) for hidden in [(RIGHT, "", onward), (LEFT, "", back), (ESC, "", None)]),
            ]
            turned = await self.ask(
                Step(pages[number], f"Page {number + 1} of {len(pages)}.", choices, help="")
            )
            if turned is None:
                return
            number = turned

    def _part(self, farewell: str) -> bytes:
        lines = wrap(farewell, self._choose_look().plain_width or WIDTH) if farewell else []
        text = "".join(f"{cells(line)}\r\n" for line in lines)
        return (
            self._mouse.off() + (self._display.leave() if self._display else b"") + self.charset.encode(text)
        )

    async def _key(self, showing: Showing) -> str | None:
        """Show this and wait. None means that it should be shown afresh."""
        self._show(showing)
        seconds = showing.step.stale_in
        if self._notices and not self.is_plain and (turn := self._notices.turns_in()):
            seconds = turn if seconds is None else min(seconds, turn)
        key = await self.call.take(seconds)
        if key and self._notices and self._notices.are_read():
            self._notices = None
        self._stale |= key == REDRAW
        return None if key == REDRAW else key

    def _notice(self) -> str:
        if not self._notices:
            return ""
        return self._notices.whole() if self.page or self.is_plain else self._notices.one_line()

    def _show(self, showing: Showing) -> None:
        limits = self.call.time_limits
        # Except in plain text they share one line, and a warning can last for minutes.
        notice_first = self._notices and not self.is_plain and not self._notices.are_read()
        status = Status(
            self.name, limits.minutes_left, "" if notice_first else limits.warning, self._notice()
        )
        if self.page:
            if self.awaited:
                showing = showing._replace(step=showing.step._replace(your_turn=True))
            self.page.show(showing, status)
            return
        look, size = self._choose_look(), self.call.line.size
        # The first report of a size is no resize, and a needless repaint is slow at 2400 baud.
        resized = size != self._size and self._size is not None and not look.plain_width
        self._size = size
        line, before, first = self.call.line, b"", self._display is None
        self._stale, line.soiled = self._stale or line.soiled, False
        line.hide_typing(bool(showing.blank and showing.blank.secret))
        if line.echoes and showing.typed and look.plain_width:
            showing = showing._replace(typed="")
        if self._display is None or self._stale or resized or look != self._look:
            if self._display and (look.plain_width or isinstance(self._display, PlainText)):
                before = self._display.leave()
            charset, width = look.charset, look.plain_width
            self._display = (
                PlainText(charset, width, look.preface) if width else FullScreen(charset, look.origin)
            )
            self._look, self._stale = look, False
            self.call.decoder.use(charset.codec)
        wanted = self.preferences.mouse and not look.plain_width
        before += self._mouse.over(showing, status, look.origin) if wanted else self._mouse.off()
        if first and not look.plain_width and any(choice.key == TAB for choice in showing.step.choices):
            # The question and the way to plain text go first: at 1200 baud the art takes half a minute.
            before += self._display.show(
                showing._replace(step=showing.step._replace(scene=Page((), ()))), status
            )
        line.send(before + self._display.show(showing, status))

    def _choose_look(self) -> _Look:
        if self.page:
            return _Look(self.charset, None)
        size, screen = self.call.line.size, self.preferences.screen
        if not self.is_plain:
            return _Look(self.charset, None, "", centred(size))
        width = min(size[0] - 1 if size else WIDTH, _NARROW if screen == "narrow" else WIDTH)
        if self.call.line.by_lines:
            return _Look(self.charset, width, typed_lines.HOW)
        return _Look(self.charset, width, "" if self._asked_for_plain or self.window_fits else _TOO_SMALL)


def _no_such_key(key: str, prompt: str) -> str:
    complaint = f"{'Space' if key == ' ' else key} does nothing here."
    return f"{complaint} {prompt}" if len(complaint) + len(prompt) < WIDTH - 2 else complaint
