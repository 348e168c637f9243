"""Turns each frame into the bytes that differ from the frame before."""

from collections.abc import Sequence

from colorama.ansi import CSI, Cursor, Style, clear_screen

from ansi.cells import FILLER
from ansi.charsets import Charset
from ansi.colours import BACKGROUND, GREY, WHITE, change
from ansi.frame import BLANK, HEIGHT, WIDTH, Frame, Strip

# Some terminals home the cursor on clearing and some do not.
_CLEAR = f"{clear_screen()}{CSI}H"
_ERASE_TO_END = f"{CSI}K"
_COLUMNS = range(WIDTH)


class Painter:
    """Remembers what one terminal shows."""

    def __init__(self, charset: Charset) -> None:
        self._charset = charset
        # BBS terminals are grey on black, and are also the ones on slow lines.
        self._themed = charset.codec != "cp437"
        self._rows: tuple[Strip, ...] | None = None
        self._colour = GREY
        self._y = self._x = 0

    def paint(self, frame: Frame) -> bytes:
        out: list[str] = []
        old = self._rows
        if old is None:
            old = (BLANK,) * HEIGHT
            out += (change(WHITE, GREY, self._themed), _CLEAR)  # from bright, so it begins with a reset
        for y, row in enumerate(frame.rows):
            if row != old[y]:
                self._paint_row(out, y, old[y], row)
        self._rows = frame.rows
        out.append(self._move(*frame.cursor))
        return self._charset.encode("".join(out))

    def leave(self) -> bytes:
        """Hand the terminal back: plain colours and an empty screen."""
        return b"" if self._rows is None else f"{Style.RESET_ALL}{_CLEAR}".encode()

    def _paint_row(self, out: list[str], y: int, old: Strip, new: Strip) -> None:
        chars, colours = new
        columns = _changed_columns(old, new)
        end = new.inked_width
        erase = len(columns) > len(_ERASE_TO_END) and columns[-len(_ERASE_TO_END) - 1] >= end
        colour = self._colour
        for x in columns:
            if erase and x >= end:
                # With a black background it erases alike everywhere.
                plain = colour & ~BACKGROUND
                out += (self._move(y, x), change(colour, plain, self._themed), _ERASE_TO_END)
                colour = plain
                break
            if x != self._x or y != self._y:
                skipped = slice(self._x, x)
                near = y == self._y and 0 < x - self._x < 4 and FILLER not in chars
                if near and all(
                    _shows_in(colour, *c) for c in zip(chars[skipped], colours[skipped], strict=True)
                ):
                    out.append(chars[skipped])
                else:
                    out.append(self._move(y, x))
            if colours[x] != colour and not _shows_in(colour, chars[x], colours[x]):
                wanted = _pen_for_space(new, x, colour) if chars[x] == " " else colours[x]
                out.append(change(colour, wanted, self._themed))
                colour = wanted
            out.append(chars[x])
            self._x = x + 1
        self._colour = colour

    def _move(self, y: int, x: int) -> str:
        down, right = y - self._y, x - self._x
        self._y, self._x = y, x
        if down == 0 and right >= 0:
            return Cursor.FORWARD(right) if right else ""
        if down == 1 and x == 0:
            return "\r\n"
        return Cursor.POS(x + 1, y + 1)


def _shows_in(pen: int, char: str, colour: int) -> bool:
    """A space shows only its background."""
    return pen == colour or (char == " " and not (pen ^ colour) & BACKGROUND)


def _pen_for_space(row: Strip, x: int, pen: int) -> int:
    """The colour of the text that follows, if that has the same background; or else only a new background."""
    background = row.colours[x] & BACKGROUND
    following = row.colours[min(len(row.chars) - len(row.chars[x:].lstrip(" ")), WIDTH - 1)]
    return following if following & BACKGROUND == background else pen & ~BACKGROUND | background


def _changed_columns(old: Strip, new: Strip) -> list[int]:
    (old_chars, old_colours), (chars, colours) = old, new
    if FILLER in chars or FILLER in old_chars:
        return list(_COLUMNS)  # touching half of a wide character spoils the other half
    return [
        x
        for x in _COLUMNS
        if chars[x] != old_chars[x]
        or (colours[x] != old_colours[x] and not _shows_in(old_colours[x], chars[x], colours[x]))
    ]


def as_text(rows: Sequence[Strip]) -> str:
    """For a file, without colour."""
    return "".join(row.left().chars.rstrip(" ") + "\r\n" for row in rows)


def as_ansi(rows: Sequence[Strip]) -> str:
    """For a file that scrolls: colours, and no cursor movement."""
    out = [Style.RESET_ALL]
    for row in rows:
        pen = GREY
        for char, colour in zip(*row.part(0, min(row.inked_width, WIDTH)), strict=True):
            out += (change(pen, colour), char)
            pen = colour
        out += (change(pen, GREY), "\r\n")
    return "".join(out)
