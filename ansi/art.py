"""Reads an .ans file into strips, so that no code in the file reaches a caller: only cells and colours."""

import codecs
import re
from functools import lru_cache

from ansi.cells import FILLER, LOW_GLYPHS, cells
from ansi.colours import GREY
from ansi.frame import Strip
from ansi.pen import Pen

_USUAL_COLUMNS = 80
_MOST_COLUMNS, _MOST_ROWS = 500, 100
_TOKEN = re.compile(r"\x1b\[([ -?]*)([@-~])|[^\x1b\r\n\t]+|.", re.DOTALL)
_WIDE = re.compile(f".{FILLER}")
_GLYPHS = {**dict(enumerate(f" {LOW_GLYPHS}")), 0x7F: "⌂", 0xA0: " "}
_UTF8_BLOCKS = (b"\xe2\x94", b"\xe2\x95", b"\xe2\x96")  # how its lines and blocks begin
_DRAWING = bytes(range(0x80)) + bytes(range(0xB0, 0xE0))  # ASCII, and the lines and blocks of CP437
_ICE_MODES = {"?33h": True, "?33l": False}
_TAB = 8
_SAUCE_SIZE = 128
_COMMENT_SIZE = 64


class BadArt(ValueError):
    pass


def read_art(data: bytes) -> tuple[Strip, ...]:
    """The top of the picture, every row of one width, without blank margins."""
    data, columns, ice = _without_sauce(data)
    text = _text(data).partition("\x1a")[0]
    if "\0" in text and "\x1b[" not in text.partition("\0")[0]:  # some editors write NUL for a space
        raise BadArt("it is not ANSI art: it holds binary data")
    if "\n" not in text:  # as a classic Mac ends its lines
        text = text.replace("\r", "\n")
    canvas = _Canvas(columns, Pen(ice))
    for token in _TOKEN.finditer(text):
        if len(canvas.rows) > _MOST_ROWS:
            break
        parameters, command = token.groups()
        if command:
            if not parameters.strip("0123456789;"):  # others only look alike: `0;0 D` chooses a font
                canvas.obey(command, _numbers(parameters))
            elif parameters + command in _ICE_MODES:
                canvas.pen.ice = _ICE_MODES[parameters + command]
        elif token[0] == "\x1b":
            raise BadArt("an escape code in it is broken")
        else:
            canvas.write(token[0])
    return canvas.picture()


def _text(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    data = data.partition(b"\x1a")[0]
    return data.decode("utf-8-sig", "replace") if _is_utf8(data) else data.decode("cp437")


def _is_utf8(data: bytes) -> bool:
    if data.startswith(codecs.BOM_UTF8) or any(start in data for start in _UTF8_BLOCKS):
        return True
    try:
        text = data.decode()
    except UnicodeDecodeError:
        return False
    # A few of CP437's lines and blocks, such as "─┐" and "█▓", happen to spell rare letters.
    return bool(data.translate(None, _DRAWING)) or max(text, default="") <= "ÿ"


@lru_cache(maxsize=256)  # a picture repeats a few colours, and a door's first screen waits for one
def _numbers(parameters: str) -> tuple[int, ...]:
    return tuple(int(n) if n.isdigit() and len(n) < 5 else 0 for n in parameters.split(";"))


def _without_sauce(data: bytes) -> tuple[bytes, int, bool]:
    """The drawing, the column at which its rows wrap, and whether it is in iCE colour."""
    record, columns, ice = data[-_SAUCE_SIZE:], 0, False
    if len(record) == _SAUCE_SIZE and record.startswith(b"SAUCE"):
        data, columns = data[:-_SAUCE_SIZE], int.from_bytes(record[96:98], "little")
        ice = bool(record[105] & 1)
        comments = len(b"COMNT") + record[104] * _COMMENT_SIZE
        if data[-comments:].startswith(b"COMNT"):
            data = data[:-comments]
    return data, columns if 0 < columns <= _MOST_COLUMNS else _USUAL_COLUMNS, ice


class _Canvas:
    """As much of ANSI.SYS as drawing programs use."""

    def __init__(self, columns: int, pen: Pen) -> None:
        self.columns = columns
        self.rows: dict[int, tuple[list[str], bytearray]] = {}
        self.y = self.x = 0
        self.saved = (0, 0)
        self.pen = pen

    def write(self, text: str) -> None:
        if text in "\r\n":
            self.y, self.x = self.y + 1 if text == "\n" else self.y, 0
            return
        if text == "\t":
            self.obey("C", (_TAB - self.x % _TAB,))
            return
        # A wide character could be cut in two, by a wrap or by what is drawn over it.
        text = _WIDE.sub("? ", cells(text.translate(_GLYPHS)))
        while text and len(self.rows) <= _MOST_ROWS:
            self._wrap()
            if self.y not in self.rows:
                self.rows[self.y] = ([" "] * self.columns, bytearray([GREY]) * self.columns)
            chars, colours = self.rows[self.y]
            part, text = text[: self.columns - self.x], text[self.columns - self.x :]
            place = slice(self.x, self.x + len(part))
            chars[place], colours[place] = self.pen.draw(part)
            self.x = place.stop

    def obey(self, command: str, numbers: tuple[int, ...]) -> None:
        if command == "m":
            self.pen.obey(numbers)
            return
        self._wrap()
        count = numbers[0] or 1
        match command:
            case "A":
                self.y = max(self.y - count, 0)
            case "B":
                self.y += count
            case "C":
                self.x = min(self.x + count, self.columns)
            case "D":
                self.x = max(self.x - count, 0)
            case "H" | "f":
                self.y, self.x = count - 1, min(max([*numbers, 1][1], 1), self.columns) - 1
            case "J" if numbers == (2,):
                self.rows.clear()
                self.y = self.x = 0
            case "s":
                self.saved = (self.y, self.x)
            case "u":
                self.y, self.x = self.saved

    def _wrap(self) -> None:
        """Put off until now, since some editors end a full row with a line break and some do not."""
        if self.x >= self.columns:
            self.y, self.x = self.y + 1, 0

    def picture(self) -> tuple[Strip, ...]:
        strips = {y: Strip("".join(chars), bytes(colours)) for y, (chars, colours) in self.rows.items()}
        inked = [y for y, strip in strips.items() if strip.inked_width]
        if not inked:
            raise BadArt("it is empty")
        width = max(strip.inked_width for strip in strips.values())
        margin = min(_margin(strips[y]) for y in inked)
        rows = (strips.get(y, Strip()) for y in range(min(inked), max(inked) + 1)[:_MOST_ROWS])
        return tuple(row.left(width).part(margin, width) for row in rows)


def _margin(strip: Strip) -> int:
    return strip.width - Strip(strip.chars[::-1], strip.colours[::-1]).inked_width
