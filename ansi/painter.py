"""Turns each frame into the bytes that differ from the frame before."""

from collections.abc import Sequence
from functools import lru_cache

from ansi.cells import FILLER
from ansi.charsets import Charset
from ansi.colours import BACKGROUND, CSI, GREY, WHITE, change
from ansi.frame import BLANK, HEIGHT, WIDTH, Band, Frame, Picture, Row, Strip, strips

# Some terminals home the cursor on clearing and some do not.
_CLEAR = f"{CSI}2J{CSI}H"
_ERASE_TO_END = f"{CSI}K"
_RESET = f"{CSI}0m"
_SHORT_GAP = 3  # so few cells cost less to write again than to step over
_UNKNOWN = Strip("\uffff" * WIDTH, BLANK.colours)


class Painter:
    """Remembers what one terminal shows."""

    def __init__(self, charset: Charset, origin: tuple[int, int] = (0, 0)) -> None:
        """`origin` is the terminal's row and column, from 0, for a frame's first cell."""
        self._charset = charset
        self._top, self._left = origin
        self._rows: Sequence[Row] | None = None
        self._pen = GREY
        self._y, self._x = -self._top, -self._left  # the cursor, counted from the origin

    def paint(self, frame: Frame) -> bytes:
        out: list[bytes] = []
        old = self._rows
        if old is None:
            old = (BLANK,) * HEIGHT
            # From bright, so that it begins with a reset.
            out.append((change(WHITE, GREY, _is_themed(self._charset)) + _CLEAR).encode())
        self._paint_rows(out, 0, old, frame.rows)
        self._rows = frame.rows
        out.append(self._move(*frame.cursor))
        return b"".join(out)

    def leave(self) -> bytes:
        """Hand the terminal back: plain colours and an empty screen."""
        return b"" if self._rows is None else f"{_RESET}{_CLEAR}".encode()

    def _paint_rows(self, out: list[bytes], y: int, old: Sequence[Row], new: Sequence[Row]) -> None:
        """From line `y` down. Both fill as many lines."""
        for at, (was, row) in enumerate(zip(old, new, strict=False)):
            if isinstance(was, Strip) and isinstance(row, Strip):
                if row != was:
                    self._paint_row(out, y, was, row)
                y += 1
            elif isinstance(was, Band) and isinstance(row, Band) and len(was[0]) == len(row[0]):
                if row != was and not self._paint_band(out, y, was, row):
                    self._paint_rows(out, y, strips([was]), strips([row]))
                y += len(row[0])
            else:
                self._paint_rows(out, y, strips(old[at:]), strips(new[at:]))
                return

    def _paint_band(self, out: list[bytes], y: int, old: Band, new: Band) -> bool:
        """False unless their pictures line up. What was painted by then does no harm."""
        x = 0
        for was, picture in zip(old, new, strict=False):
            width = len(picture[0].colours)
            if picture is not was and picture != was:
                if was[0].width != width:
                    return False
                runs, self._pen = _picture_difference(was, picture, self._pen, self._charset)
                for down, data, first, past in runs:
                    out += (self._move(y + down, x + first), data)
                    self._x = x + past
            x += width
        return True

    def _paint_row(self, out: list[bytes], y: int, old: Strip, new: Strip) -> None:
        data, first, past, self._pen, erase_from = _row_difference(old, new, self._pen, self._charset)
        if data:
            out += (self._move(y, first), data)
            self._x = past
        if erase_from is not None:
            # With a black background it erases alike everywhere.
            black = self._pen & ~BACKGROUND
            codes = change(self._pen, black, _is_themed(self._charset)) + _ERASE_TO_END
            out += (self._move(y, erase_from), codes.encode())
            self._pen = black

    def _move(self, y: int, x: int) -> bytes:
        down, right = y - self._y, x - self._x
        self._y, self._x = y, x
        if down == 0 and right >= 0:
            return _forward(right)
        return _go_to(y + self._top, x + self._left, down == 1)


@lru_cache(maxsize=4096)  # one prompt follows another all day
def _row_difference(
    old: Strip, new: Strip, pen: int, charset: Charset
) -> tuple[bytes, int, int, int, int | None]:
    """As `_difference`, of as much as must be compared; and from which cell to erase the rest, if at all."""
    if FILLER in new.chars or FILLER in old.chars:
        old = _UNKNOWN  # touching half of a wide character spoils the other half
    end, old_end = new.inked_width, old.inked_width
    erase = old_end - end > _SHORT_GAP
    stop = end if erase else max(end, old_end)
    return *_difference(old.part(0, stop), new.part(0, stop), pen, charset), end if erase else None


def _forward(cells: int) -> bytes:
    return f"{CSI}{cells}C".encode() if cells else b""


@lru_cache(maxsize=8192)
def _go_to(y: int, x: int, next_row: bool) -> bytes:
    anywhere = f"{CSI}{y + 1};{x + 1}H".encode()
    return min(anywhere, b"\r\n" + _forward(x), key=len) if next_row else anywhere


def _is_themed(charset: Charset) -> bool:
    """BBS terminals are grey on black, and are also the ones on slow lines. Others may be any colours."""
    return charset.codec != "cp437"


def _difference(old: Strip, new: Strip, pen: int, charset: Charset) -> tuple[bytes, int, int, int]:
    """The bytes that turn old cells into new, the cells where they start and end, and the pen after them."""
    chars, colours = new
    changed = [
        x
        for x, (was, had, char, colour) in enumerate(zip(*old, *new, strict=True))
        if char != was or (had != colour and not _shows_in(had, char, colour))
    ]
    if not changed:
        return b"", 0, 0, pen
    out, at, themed = [], changed[0], _is_themed(charset)
    for x in changed:
        if x > at:
            again = x - at <= _SHORT_GAP and all(_shows_in(pen, chars[i], colours[i]) for i in range(at, x))
            out.append(chars[at:x] if again else f"{CSI}{x - at}C")
        if pen != colours[x] and not _shows_in(pen, chars[x], colours[x]):
            wanted = _pen_for_space(chars, colours, x, pen) if chars[x] == " " else colours[x]
            out.append(change(pen, wanted, themed))
            pen = wanted
        out.append(chars[x])
        at = x + 1
    return charset.encode("".join(out)), changed[0], at, pen


@lru_cache(maxsize=4096)  # the same card lands in the same box all day
def _picture_difference(
    old: Picture, new: Picture, pen: int, charset: Charset
) -> tuple[list[tuple[int, bytes, int, int]], int]:
    """For each line that differs: which it is, its bytes, and where they start and end. And then the pen."""
    runs = []
    for down, (was, now) in enumerate(zip(old, new, strict=True)):
        if was != now:
            data, first, past, pen = _difference(was, now, pen, charset)
            runs += [(down, data, first, past)] if data else []
    return runs, pen


def _shows_in(pen: int, char: str, colour: int) -> bool:
    """A space shows only its background."""
    return pen == colour or (char == " " and not (pen ^ colour) & BACKGROUND)


def _pen_for_space(chars: str, colours: bytes, x: int, pen: int) -> int:
    """The colour of the text that follows, if that has the same background; or else only a new background."""
    background, following = colours[x] & BACKGROUND, len(chars) - len(chars[x:].lstrip(" "))
    if following < len(chars) and colours[following] & BACKGROUND == background:
        return colours[following]
    return pen & ~BACKGROUND | background


def as_text(rows: Sequence[Strip]) -> str:
    """For a file, without colour."""
    return "".join(row.left().chars.rstrip(" ") + "\r\n" for row in rows)


def as_ansi(rows: Sequence[Strip]) -> str:
    """For a file that scrolls: colours, and no cursor movement."""
    out = [_RESET]
    for row in rows:
        pen = GREY
        for char, colour in zip(*row.part(0, min(row.inked_width, WIDTH)), strict=True):
            out += (change(pen, colour), char)
            pen = colour
        out += (change(pen, GREY), "\r\n")
    return "".join(out)
