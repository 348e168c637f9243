"""The boxes, the cards in them and the wires between them, as small cached pictures."""

from enum import IntEnum
from functools import cache, lru_cache
from typing import NamedTuple

from ansi import colours
from ansi.colours import on
from ansi.frame import Picture, Strip, gap, ink, join
from door.ui.lettering import Style, large

BOX_WIDTH = 9
GAP = 2
BOX_HEIGHT = 5
LIT = colours.YELLOW


class Note(NamedTuple):
    """Words in an empty box, over and under its number."""

    over: str = ""
    under: str = ""
    lit: bool = False


NO_NOTE = Note()


class Glow(IntEnum):
    NONE = 0
    MELD = 1
    FLASH = 2


@cache
def card(hue: int, rank: str, style: Style, glow: Glow = Glow.NONE, *, suited: bool = True) -> Picture:
    colour = on(LIT if glow is Glow.MELD else colours.WHITE, hue)
    rows = [ink(row, colour).centre(BOX_WIDTH, colour) for row in large(rank, style)]
    if suited and style is Style.HEARTS:
        rows[0] = rows[0].overlaid(BOX_WIDTH - 1, ink("♥", colour))
    top, *rest = _edged(rows, hue, style, glow is Glow.FLASH)
    # ASCII's large letters are rough, so its cards have an index in the corner as well.
    return top.overlaid(0, ink(rank, colour)) if style is Style.ASCII else top, *rest


@lru_cache(maxsize=1024)
def empty(hue: int, number: str, style: Style, note: Note = NO_NOTE) -> Picture:
    colour = on(colours.WHITE, hue)
    texts = [note.over, f"» {number} «" if note.lit else number, note.under]
    return _edged([ink(text, colour).centre(BOX_WIDTH, colour) for text in texts], hue, style, note.lit)


def _edged(rows: list[Strip], hue: int, style: Style, lit: bool) -> Picture:
    top, bottom = _edges(hue, style, lit)
    return top, *rows, bottom


def _edges(hue: int, style: Style, lit: bool) -> tuple[Strip, Strip]:
    if style is Style.ASCII:
        edge = ("=" if lit else " ") * BOX_WIDTH
        return ink(edge, on(LIT, hue)), ink(edge, LIT)
    colour = LIT if lit else hue
    return ink("▄" * BOX_WIDTH, colour), ink("▀" * BOX_WIDTH, colour)


def _wire(strand: Strip) -> Picture:
    return tuple(strand if y == BOX_HEIGHT // 2 else gap(GAP) for y in range(BOX_HEIGHT))


# What runs from a blue box through its pair: by how many of the two match it, or cut once one does not.
WIRES = (_wire(ink("──", colours.CYAN)), _wire(ink("══", colours.WHITE)), _wire(ink("$$", LIT)))
CUT = _wire(gap(GAP))


def meld_picture(style: Style) -> list[Strip]:
    blue, green = (card(hue, "7", style) for hue in (colours.BLUE, colours.GREEN))
    return [join(*strips) for strips in zip(blue, WIRES[2], green, WIRES[2], green, strict=True)]
