"""pyte, with the habits in which real terminals differ."""

from typing import NamedTuple

import pyte

HUES = ["black", "red", "green", "brown", "blue", "magenta", "cyan", "white"]


class Habits(NamedTuple):
    wraps_at_once: bool = False
    clear_homes: bool = False
    erases_in_colour: bool = True
    paper: tuple[str, str] = ("white", "black")  # the ink and background after a reset


class Emulator(pyte.Screen):
    def __init__(self, codec, habits=Habits()):  # noqa: B008
        self.codec, self.habits = codec, habits
        super().__init__(80, 24)
        self._stream = pyte.Stream(self)

    def take(self, data):
        self._stream.feed(data.decode(self.codec, "replace").replace("\x03", "♥"))

    def row(self, y):
        return "".join(self.buffer[y][x].data for x in range(self.columns)).rstrip()

    def look(self, y, x):
        """What can be seen of a cell: its character, its background and, unless it is blank, its ink."""
        cell = self.buffer[y][x]
        ink, background = (
            usual if colour == "default" else colour
            for colour, usual in zip((cell.fg, cell.bg), self.habits.paper, strict=True)
        )
        return cell.data, background, None if cell.data == " " else (ink, cell.bold)

    def draw(self, data):
        for char in data:
            super().draw(char)
            if self.habits.wraps_at_once and self.cursor.x == self.columns:
                self.carriage_return()
                self.linefeed()
            assert self.cursor.x < self.columns, "column 80 was written"

    def index(self):
        assert self.cursor.y < self.lines - 1, "the screen scrolled"
        super().index()

    def erase_in_line(self, how=0, private=False):
        assert how == 0
        self._erase(self.cursor.y, self.cursor.x)

    def erase_in_display(self, how=0, *args, **kwargs):
        assert how == 2, "NetRunner clears the whole screen for any ESC [ J"
        for y in range(self.lines):
            self._erase(y, 0)
        if self.habits.clear_homes:
            self.cursor_position()

    def _erase(self, y, start):
        blank = self.default_char
        if self.habits.erases_in_colour:
            blank = blank._replace(bg=self.cursor.attrs.bg)
        self.buffer[y].update(dict.fromkeys(range(start, self.columns), blank))
