"""Reads an .ans file into strips, so that no code in the file reaches a caller: only cells and colours."""

import re

from ansi.colours import BACKGROUND, BRIGHT, GREY, HUE
from ansi.frame import Strip

_COLUMNS = 80  # what artists draw on
_MOST_ROWS = 100
_TOKEN = re.compile(r"\x1b\[([ -?]*)([@-~])|[^\x1b\r\n]+|.", re.DOTALL)
_GLYPHS = {**dict.fromkeys([*range(0x20), 0x7F, 0xA0], " "), 3: "♥"}
_SAUCE_SIZE = 128
_COMMENT_SIZE = 64


class BadArt(ValueError):
    pass


def read_art(data: bytes) -> tuple[Strip, ...]:
    """The picture, every row of one width, without blank rows above or below it."""
    data = _without_sauce(data)
    if b"\0" in data:
        raise BadArt("it is not ANSI art: it holds binary data")
    canvas = _Canvas()
    for token in _TOKEN.finditer(data.decode("cp437")):
        if token[2]:
            canvas.obey(token[2], [int(n) if n.isdigit() and len(n) < 5 else 0 for n in token[1].split(";")])
        elif token[0] == "\x1b":
            raise BadArt("an escape code in it is broken")
        else:
            canvas.write(token[0])
    return canvas.picture()


def _without_sauce(data: bytes) -> bytes:
    record = data[-_SAUCE_SIZE:]
    if len(record) == _SAUCE_SIZE and record.startswith(b"SAUCE"):
        data = data[:-_SAUCE_SIZE]
        comments = len(b"COMNT") + record[104] * _COMMENT_SIZE
        if data[-comments:].startswith(b"COMNT"):
            data = data[:-comments]
    return data.partition(b"\x1a")[0]


class _Canvas:
    """As much of ANSI.SYS as drawing programs use."""

    def __init__(self) -> None:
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
            if self.x >= _COLUMNS:
                self.y, self.x = self.y + 1, 0
            if self.y >= _MOST_ROWS:
                raise BadArt(f"it is over {_MOST_ROWS} rows high")
            if self.y not in self.rows:
                self.rows[self.y] = ([" "] * _COLUMNS, bytearray([GREY]) * _COLUMNS)
            chars, colours = self.rows[self.y]
            part, text = text[: _COLUMNS - self.x], text[_COLUMNS - self.x :]
            place = slice(self.x, self.x + len(part))
            chars[place], colours[place] = part, bytes([self.colour]) * len(part)
            self.x = place.stop

    def obey(self, command: str, numbers: list[int]) -> None:
        count = numbers[0] or 1
        match command:
            case "m":
                for number in numbers:
                    self._set_colour(number)
            case "A":
                self.y = max(self.y - count, 0)
            case "B":
                self.y += count
            case "C":
                self.x = min(self.x + count, _COLUMNS)
            case "D":
                self.x = max(self.x - count, 0)
            case "H" | "f":
                self.y, self.x = count - 1, min(max([*numbers, 1][1], 1), _COLUMNS) - 1
            case "J" if numbers == [2]:
                self.rows.clear()
                self.y = self.x = 0
            case "s":
                self.saved = (self.y, self.x)
            case "u":
                self.y, self.x = self.saved

    def _set_colour(self, number: int) -> None:
        if number == 0:
            self.colour = GREY
        elif number == 1:
            self.colour |= BRIGHT
        elif 30 <= number <= 37:
            self.colour = self.colour & ~HUE | number - 30
        elif 40 <= number <= 47:
            self.colour = self.colour & ~BACKGROUND | (number - 40) << 4

    def picture(self) -> tuple[Strip, ...]:
        strips = {y: Strip("".join(chars), bytes(colours)) for y, (chars, colours) in self.rows.items()}
        inked = [y for y, strip in strips.items() if strip.inked_width]
        if not inked:
            raise BadArt("it is empty")
        width = max(strip.inked_width for strip in strips.values())
        return tuple(strips.get(y, Strip()).left(width) for y in range(min(inked), max(inked) + 1))
