"""Frames, built from immutable strips of coloured cells so that they can share rows."""

from collections.abc import Sequence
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


class Pieces(tuple[Strip, ...]):
    """A row left in its parts, so that the painter can pass over those that have not changed.

    For the busiest screens only: the parts must fill the row exactly, and hold no wide character.
    """

    __slots__ = ()


Row = Strip | Pieces


def whole(row: Row) -> Strip:
    return join(*row) if isinstance(row, Pieces) else row


class Frame(NamedTuple):
    rows: tuple[Row, ...]  # HEIGHT rows of WIDTH cells
    cursor: tuple[int, int] = (0, 0)  # row and column, from 0

    @classmethod
    def of(cls, rows: Sequence[Row], cursor: tuple[int, int] = (0, 0)) -> "Frame":
        """Any rows, padded and cut to the screen."""
        fitted = [
            row if isinstance(row, Pieces) or len(row[1]) == WIDTH else _padded(row) for row in rows[:HEIGHT]
        ]
        on_screen = (min(cursor[0], HEIGHT - 1), min(cursor[1], WIDTH - 1))
        return cls((*fitted, *[BLANK] * (HEIGHT - len(fitted))), on_screen)
