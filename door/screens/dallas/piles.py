"""The hand and the trading row: a column for each commodity, so that threes show at a glance."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache

from ansi import colours
from ansi.frame import Strip, gap, ink, join
from door.screens.dallas.looks import EWING, LOOKS
from door.ui import theme
from engine.dallas.cards import COMMODITIES, JR, Card, Kind, ewing_card
from engine.money import short_dollars

PLAYABLE = "■"
PICKED = "√"
CURSOR = "»"

_KINDS = (*COMMODITIES, Kind.CASH)
_COLUMN = 13
_MOST_UPRIGHT, _MOST_FLAT = 3, 6
_HEIGHT = 3
_KEY = colours.on(colours.YELLOW, colours.BLUE)

Marked = tuple[tuple[Card, str], ...]


def mark_cell(mark: str) -> Strip:
    """A mark beside something that has no room for it."""
    if mark == CURSOR:
        return ink(mark, colours.on(colours.WHITE, colours.RED))
    return ink(mark or " ", _KEY if mark.isalnum() else theme.KEY)


@cache
def headings() -> Strip:
    names = (
        ink(f" {LOOKS[kind].mark} {kind.label}".replace("Real ", ""), LOOKS[kind].text) for kind in _KINDS
    )
    return join(*(name.left(_COLUMN) for name in names))


def marked(cards: Sequence[Card], marks: Mapping[Card, str], picked: Sequence[Card]) -> Marked:
    """Each card with its mark. Of equal cards, the picked come first, and only one has the cursor."""
    seen: Counter[Card] = Counter()
    result = []
    for card in cards:
        copy = seen[card] - picked.count(card)
        seen[card] += 1
        mark = marks.get(card, "")
        result.append((card, PICKED if copy < 0 else "" if copy and mark == CURSOR else mark))
    return tuple(result)


def pile(cards: Marked) -> list[Strip]:
    """The Dallas cards among these."""
    columns = [_column(tuple(c for c in cards if c[0].kind == kind and not c[0].is_ewing)) for kind in _KINDS]
    return [join(*strips) for strips in zip(*columns, strict=True)]


def ewing_line(cards: Marked) -> Strip:
    """Each Ewing card under its commodity, and J.R. under Cash."""
    chips = []
    for wanted in (*map(ewing_card, COMMODITIES), JR):
        marks = [mark for card, mark in cards if card == wanted]
        name = "* J.R." if wanted == JR else f"{LOOKS[wanted.kind].mark} Ewing"
        chip = ink(f" {name}" + f" x{len(marks)}" * (len(marks) > 1), EWING).left(_COLUMN - 2, EWING)
        chips.append((_labelled(chip, _loudest(marks)) if marks else Strip()).left(_COLUMN))
    return join(*chips)


@lru_cache(maxsize=4096)
def _column(cards: Marked) -> tuple[Strip, ...]:
    """The more cards, the smaller each is drawn."""
    if len(cards) <= _MOST_UPRIGHT:
        faces = [_upright(card, mark, 3 if len(cards) == _MOST_UPRIGHT else 5) for card, mark in cards]
        return tuple(join(*(face[y] for face in faces)).left(_COLUMN) for y in range(_HEIGHT))
    if len(cards) <= _MOST_FLAT:
        flat = [_flat(card, [mark]) for card, mark in cards]
    else:
        # Equal cards are stacked, and no kind has more than six values.
        flat = [_flat(card, [mark for each, mark in cards if each == card]) for card in dict(cards)]
    return tuple(join(*flat[2 * y : 2 * y + 2]).left(_COLUMN) for y in range(_HEIGHT))


def _upright(card: Card, mark: str, width: int) -> tuple[Strip, ...]:
    colour, sign = _colour(card, mark), LOOKS[card.kind].mark
    top = ink(sign, colour).left(width, colour)
    # A mark goes on the card, where it cannot be read as part of the value or as the next card's.
    if mark == PLAYABLE:
        top = top.overlaid(width - 1, ink(mark, colour))
    elif mark:
        top = top.overlaid(width - 3, ink(f"[{mark}]", _KEY))
    value = short_dollars(card.value)
    if width == 3 and len(value) > 3:
        value, sign = _figure(card), value[-1]
    rows = (top, ink(value, colour).centre(width, colour), ink(sign, colour).right(width, colour))
    return tuple(join(gap(1), row) for row in rows)


def _flat(card: Card, marks: list[str]) -> Strip:
    mark = _loudest(marks)
    if mark.isalnum():
        return join(
            ink(f"{mark}:", _KEY), ink(short_dollars(card.value)[-4:].ljust(4), LOOKS[card.kind].card)
        )
    value = short_dollars(card.value) if len(marks) == 1 else f"{_figure(card)}x{len(marks)}"
    return join(mark_cell(mark), ink(value.ljust(5), _colour(card, mark)))


def _labelled(chip: Strip, mark: str) -> Strip:
    if mark.isalnum():
        return join(ink(f"[{mark}]", theme.KEY), chip.part(2, chip.width))
    return join(mark_cell(mark), chip)


def _colour(card: Card, mark: str) -> int:
    return _KEY if mark in (CURSOR, PICKED) else LOOKS[card.kind].card


def _figure(card: Card) -> str:
    """The value in three cells: 200, $1M, 1.5."""
    return short_dollars(card.value)[-4:].removesuffix("K")[:3]


def _loudest(marks: list[str]) -> str:
    """For equal cards drawn as one: the key if another can be picked."""
    return next((mark for mark in marks if mark not in ("", PICKED)), marks[0])
