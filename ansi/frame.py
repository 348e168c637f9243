"""Frames, built from immutable strips of coloured cells so that they can share rows."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from ansi.cells import cells, cut
from ansi.colours import GREY

WIDTH = 79  # terminals disagree about what writing column 80 does
HEIGHT = 24

_ON_BLACK = bytes(range(0x10))


class Strip(NamedTuple):
    """Cells side by side. Make one with `ink`, which lets no escape code in."""

    chars: str = ""
    colours: bytes = b""

    @property
    def width(self) -> int:
        return len(self.colours)

    @property
    def inked_width(self) -> int:
        """Without the spaces on black at its end."""
        return max(len(self.chars.rstrip(" ")), len(self.colours.rstrip(_ON_BLACK)))

    def part(self, start: int, stop: int) -> "Strip":
        return Strip(cut(self.chars, start, stop), self.colours[start:stop])

    def left(self, width: int = WIDTH, fill: int = GREY) -> "Strip":
        """Padded or cut to this width."""
        spare = width - len(self.colours)
        if spare <= 0:
            return self.part(0, width) if spare else self
        return Strip(self.chars + " " * spare, self.colours + bytes((fill,)) * spare)

    def right(self, width: int = WIDTH, fill: int = GREY) -> "Strip":
        return join(gap(width - self.width, fill), self).left(width)

    def centre(self, width: int = WIDTH, fill: int = GREY) -> "Strip":
        return join(gap((width - self.width) // 2, fill), self).left(width, fill)

    def overlaid(self, column: int, top: "Strip") -> "Strip":
        under = self.left(max(self.width, column))
        return join(under.part(0, column), top, under.part(column + top.width, under.width))


def ink(text: str, colour: int = GREY) -> Strip:
    chars = cells(text)
    return Strip(chars, bytes((colour,)) * len(chars))


@lru_cache(maxsize=256)
def gap(width: int, colour: int = GREY) -> Strip:
    return Strip(" " * width, bytes((colour,)) * width)


def join(*strips: Strip) -> Strip:
    return Strip("".join([strip[0] for strip in strips]), b"".join([strip[1] for strip in strips]))


def overlay(rows: Sequence[Strip], top: int, left: int, picture: Sequence[Strip]) -> list[Strip]:
    """These rows, with a picture laid over them."""
    result = [*rows, *[Strip()] * (top + len(picture) - len(rows))]
    for y, strip in enumerate(picture, top):
        result[y] = result[y].overlaid(left, strip)
    return result


BLANK = gap(WIDTH)
_padded = lru_cache(maxsize=16384)(Strip.left)  # most rows of a frame were in the one before

Picture = tuple[Strip, ...]  # all of one width


class Band(tuple[Picture, ...]):
    """Pictures side by side, left apart so that the painter can pass over those that have not changed.

    They must be of one height, fill the screen's width exactly, and hold no wide character.
    """

    __slots__ = ()


Row = Strip | Band


def strips(rows: Iterable[Row]) -> list[Strip]:
    """One for each line of the screen."""
    lines: list[Strip] = []
    for row in rows:
        lines += map(join, *row) if isinstance(row, Band) else [row]
    return lines


def fitted(rows: Iterable[Row], height: int) -> list[Row]:
    """Any rows, padded and cut to the screen's width and this many lines."""
    kept: list[Row] = []
    for row in rows:
        if isinstance(row, Band):
            kept += [row] if len(row[0]) <= height else strips([row])[:height]
            height = max(0, height - len(row[0]))
        elif height:
            kept.append(row if len(row.colours) == WIDTH else _padded(row))
            height -= 1
    return kept + [BLANK] * height


class Frame(NamedTuple):
    rows: Sequence[Row]  # HEIGHT lines of WIDTH cells
    cursor: tuple[int, int] = (0, 0)  # row and column, from 0

    @classmethod
    def of(cls, rows: Iterable[Row], cursor: tuple[int, int] = (0, 0)) -> "Frame":
        return cls(fitted(rows, HEIGHT), (min(cursor[0], HEIGHT - 1), min(cursor[1], WIDTH - 1)))
