"""How steps reach one caller: on the full screen, as plain text or on the web page, whichever suits now."""

from typing import NamedTuple, Protocol

from ansi.cells import cells
from ansi.charsets import CHARSETS, Charset
from ansi.frame import HEIGHT, WIDTH
from ansi.keys import TAB
from door.calls import detection
from door.calls.call import Call
from door.ui import typed_lines
from door.ui.full import FullScreen, centred
from door.ui.mouse import Mouse
from door.ui.page import Page
from door.ui.plain import PlainText
from door.ui.preferences import Preferences
from door.ui.step import Showing, Status
from door.ui.theme import wrap

_NARROW = 39
_TOO_SMALL = (
    f"This window is smaller than 80x{HEIGHT}, so here is plain text. Enlarge it for the full screen."
)


class _Look(NamedTuple):
    charset: Charset
    plain_width: int | None  # None for the full screen
    remark: str = ""
    origin: tuple[int, int] = (0, 0)  # of the full screen, in a larger window


class WebPage(Protocol):
    by_touch: bool

    def show(self, showing: Showing, status: Status) -> None: ...


class Display:
    def __init__(self, call: Call, encoding: str, *, ansi: bool) -> None:
        """`encoding` and `ansi` are the sysop's or the board's word. The caller can overrule the first."""
        self.preferences = Preferences()
        self.page: WebPage | None = None  # for a browser, in place of a terminal
        self.full_regardless = False  # for this call, whatever the terminal says of itself
        self._call = call
        self._encoding = encoding
        self._ansi = ansi
        self._look: _Look | None = None
        self._terminal: FullScreen | PlainText | None = None
        self._mouse = Mouse(call)
        self._size = call.line.size
        self._stale = False
        call.last_words = self._part

    @property
    def charset(self) -> Charset:
        return CHARSETS.get(self.preferences.charset) or self.automatic_charset

    @property
    def automatic_charset(self) -> Charset:
        """For a caller who has not chosen one."""
        return CHARSETS.get(self._encoding) or detection.likely_charset(self._call)

    @property
    def has_ansi(self) -> bool:
        return self._ansi and not detection.is_teletype(self._call)

    @property
    def window_fits(self) -> bool:
        size = self._call.line.size
        return size is None or (size[0] > WIDTH and size[1] >= HEIGHT)

    @property
    def suits_full_screen(self) -> bool:
        return self.window_fits and not self._call.line.echoes

    @property
    def is_plain(self) -> bool:
        if self.page:
            return False
        overruled = self.full_regardless or self.preferences.screen == "full"
        return self._asked_for_plain or not (overruled or self.suits_full_screen)

    @property
    def _asked_for_plain(self) -> bool:
        return self.preferences.screen in ("plain", "narrow") or not self.has_ansi

    def show(self, showing: Showing, status: Status) -> None:
        if self.page:
            self.page.show(showing, status)
            return
        look, size = self._choose_look(), self._call.line.size
        # The first report of a size is no resize, and a needless repaint is slow at 2400 baud.
        resized = size != self._size and self._size is not None and not look.plain_width
        self._size = size
        line, before, first = self._call.line, b"", self._terminal is None
        self._stale, line.soiled = self._stale or line.soiled, False
        line.hide_typing(bool(showing.blank and showing.blank.secret))
        if line.echoes and showing.typed and look.plain_width:
            showing = showing._replace(typed="")
        if self._terminal is None or self._stale or resized or look != self._look:
            if self._terminal and (look.plain_width or isinstance(self._terminal, PlainText)):
                before = self._terminal.leave()
            charset, width = look.charset, look.plain_width
            self._terminal = (
                PlainText(charset, width, look.remark) if width else FullScreen(charset, look.origin)
            )
            self._look, self._stale = look, False
            self._call.decoder.use(charset.codec)
        wanted = self.preferences.mouse and not look.plain_width
        before += self._mouse.over(showing, status, look.origin) if wanted else self._mouse.off()
        if first and not look.plain_width and any(choice.key == TAB for choice in showing.step.choices):
            # The question and the way to plain text go first: at 1200 baud the art takes half a minute.
            before += self._terminal.show(showing._replace(step=showing.step._replace(scene=Page())), status)
        line.send(before + self._terminal.show(showing, status))

    def redraw(self) -> None:
        """The next step is sent whole."""
        self._stale = True

    def chosen(self, key: str) -> None:
        if self._terminal and not self._call.line.echoes:
            self._terminal.chosen(key)

    def _part(self, farewell: str) -> bytes:
        lines = wrap(farewell, self._choose_look().plain_width or WIDTH) if farewell else []
        text = "".join(f"{cells(line)}\r\n" for line in lines)
        return (
            self._mouse.off()
            + (self._terminal.leave() if self._terminal else b"")
            + self.charset.encode(text)
        )

    def _choose_look(self) -> _Look:
        if self.page:
            return _Look(self.charset, None)
        size, screen = self._call.line.size, self.preferences.screen
        if not self.is_plain:
            return _Look(self.charset, None, "", centred(size))
        width = min(size[0] - 1 if size else WIDTH, _NARROW if screen == "narrow" else WIDTH)
        if self._call.line.by_lines:
            return _Look(self.charset, width, typed_lines.HOW)
        return _Look(self.charset, width, "" if self._asked_for_plain or self.window_fits else _TOO_SMALL)
