"""Reads an .ans file into strips, so that no code in the file reaches a caller: only cells and colours."""

import re
from functools import lru_cache

from ansi.colours import BACKGROUND, BRIGHT, GREY, HUE
from ansi.frame import Strip

_USUAL_COLUMNS = 80
_MOST_COLUMNS, _MOST_ROWS = 500, 100
_TOKEN = re.compile(r"\x1b\[([ -?]*)([@-~])|[^\x1b\r\n]+|.", re.DOTALL)
_GLYPHS = {**dict.fromkeys([*range(0x20), 0x7F, 0xA0], " "), 3: "♥"}
_UTF8_BLOCKS = (b"\xe2\x94", b"\xe2\x95", b"\xe2\x96")  # how its lines and blocks begin
_SAUCE_SIZE = 128
_COMMENT_SIZE = 64


class BadArt(ValueError):
    pass


def read_art(data: bytes) -> tuple[Strip, ...]:
    """The picture, every row of one width, without blank margins."""
    data, columns = _without_sauce(data)
    if b"\0" in data:
        raise BadArt("it is not ANSI art: it holds binary data")
    if any(start in data for start in _UTF8_BLOCKS):
        raise BadArt("it is in UTF-8: save it as CP437")
    canvas = _Canvas(columns)
    for token in _TOKEN.finditer(data.decode("cp437")):
        if token[2]:
            canvas.obey(token[2], _numbers(token[1]))
        elif token[0] == "\x1b":
            raise BadArt("an escape code in it is broken")
        else:
            canvas.write(token[0])
    return canvas.picture()


@lru_cache(maxsize=256)
def _numbers(parameters: str) -> tuple[int, ...]:
    return tuple(int(n) if n.isdigit() and len(n) < 5 else 0 for n in parameters.split(";"))


def _without_sauce(data: bytes) -> tuple[bytes, int]:
    """The drawing, and the column at which its rows wrap."""
    record, columns = data[-_SAUCE_SIZE:], 0
    if len(record) == _SAUCE_SIZE and record.startswith(b"SAUCE"):
        data, columns = data[:-_SAUCE_SIZE], int.from_bytes(record[96:98], "little")
        comments = len(b"COMNT") + record[104] * _COMMENT_SIZE
        if data[-comments:].startswith(b"COMNT"):
            data = data[:-comments]
    return data.partition(b"\x1a")[0], columns if 0 < columns <= _MOST_COLUMNS else _USUAL_COLUMNS


class _Canvas:
    """As much of ANSI.SYS as drawing programs use."""

    def __init__(self, columns: int) -> None:
        self.columns = columns
        self.rows: dict[int, tuple[list[str], bytearray]] = {}
        self.y = self.x = 0
        self.saved = (0, 0)
        self.colour = GREY

    def write(self, text: str) -> None:
        if text in "\r\n":
            self.y, self.x = self.y + (text == "\n"), 0
            return
        text = text.translate(_GLYPHS)
        while text:
            self._wrap()
            if self.y >= _MOST_ROWS:
                raise BadArt(f"it is over {_MOST_ROWS} rows high")
            if self.y not in self.rows:
                self.rows[self.y] = ([" "] * self.columns, bytearray([GREY]) * self.columns)
            chars, colours = self.rows[self.y]
            part, text = text[: self.columns - self.x], text[self.columns - self.x :]
            place = slice(self.x, self.x + len(part))
            chars[place], colours[place] = part, bytes([self.colour]) * len(part)
            self.x = place.stop

    def obey(self, command: str, numbers: tuple[int, ...]) -> None:
        if command == "m":
            for number in numbers:
                self._set_colour(number)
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

    def _set_colour(self, number: int) -> None:
        if number == 0:
            self.colour = GREY
        elif number == 1:
            self.colour |= BRIGHT
        elif 30 <= number <= 37:
            self.colour = self.colour & ~HUE | number - 30
        elif 40 <= number <= 47:
            self.colour = self.colour & ~BACKGROUND | (number - 40) << 4
        elif number in (38, 48) or number >= 90:
            raise BadArt("it uses colour codes beyond the 16 colours of ANSI.SYS")

    def picture(self) -> tuple[Strip, ...]:
        strips = {y: Strip("".join(chars), bytes(colours)) for y, (chars, colours) in self.rows.items()}
        inked = [y for y, strip in strips.items() if strip.inked_width]
        if not inked:
            raise BadArt("it is empty")
        width = max(strip.inked_width for strip in strips.values())
        margin = min(_margin(strips[y]) for y in inked)
        rows = (strips.get(y, Strip()) for y in range(min(inked), max(inked) + 1))
        return tuple(row.left(width).part(margin, width) for row in rows)


def _margin(strip: Strip) -> int:
    return strip.width - Strip(strip.chars[::-1], strip.colours[::-1]).inked_width
