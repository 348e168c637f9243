"""The boxes and the cards in them, as small cached pictures."""

from functools import cache, lru_cache

from ansi import colours
from ansi.colours import on
from ansi.frame import Strip, gap, ink, join

BOX_WIDTH = 7
GAP = 4
BOX_HEIGHT = 5
LIT = colours.YELLOW

Picture = tuple[Strip, ...]

_FACE = on(colours.RED, colours.GREY)


@cache
def _face(rank: str) -> Picture:
    """The rank is in two corners, so the card reads the same where the heart does not show."""
    return ink(rank.ljust(5), _FACE), ink("  ♥  ", _FACE), ink(rank.rjust(5), _FACE)


@lru_cache(maxsize=2048)
def box(hue: int, card: str | None, number: str = "", lit: bool = False, note: str = "") -> Picture:
    """A box with its card, or else with its number and a note below that."""
    body = on(colours.WHITE, hue)
    if card is None:
        starred = note.startswith("*")
        inside = [
            gap(BOX_WIDTH, body),
            ink(number, body).centre(BOX_WIDTH, body),
            ink(note, on(colours.YELLOW if starred else colours.BLACK, hue)).centre(BOX_WIDTH, body),
        ]
    else:
        side = ink("█", on(LIT, colours.GREY)) if lit else gap(1, body)
        label = ink(number, on(colours.BLACK, hue)) if number and not lit else side
        inside = [join(label if i == 1 else side, row, side) for i, row in enumerate(_face(card))]
    edge = LIT if lit else hue
    return ink("▄" * BOX_WIDTH, edge), *inside, ink("▀" * BOX_WIDTH, edge)


@cache
def wire(leftward: bool, alive: bool = True, lit: bool = False) -> Picture:
    """What runs from a blue box through its pair. It thins once that meld can no longer be made."""
    strand = ink("«═══" if leftward else "═══»", LIT if lit else colours.CYAN)
    strand = strand if alive else ink("─" * GAP, colours.BLUE)
    return tuple(strand if y == (3 if leftward else 1) else gap(GAP) for y in range(BOX_HEIGHT))


def meld_picture() -> list[Strip]:
    """One row of the field, with a meld in it."""
    strand = wire(leftward=False)
    pictures = (
        box(colours.BLUE, "7"),
        strand,
        box(colours.GREEN, "7", "1"),
        strand,
        box(colours.GREEN, "7", "2"),
    )
    return [join(*strips) for strips in zip(*pictures, strict=True)]
