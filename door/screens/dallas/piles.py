"""The hand and the trading row: a column for each commodity, so that threes show at a glance."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache

from ansi import colours
from ansi.frame import Strip, gap, ink, join
from door.screens import theme
from door.screens.dallas.looks import EWING, LOOKS
from engine.dallas.cards import COMMODITIES, JR, Card, Kind, ewing_card

PLAYABLE = "·"
PICKED = "√"
CURSOR = "»"

_KINDS = (*COMMODITIES, Kind.CASH)
_COLUMN = 13
_ACROSS = 3  # cards side by side in a column, each with a cell before it for its key
_HEIGHT = 3

Marked = tuple[tuple[Card, str], ...]


def mark_cell(mark: str) -> Strip:
    if mark == CURSOR:
        return ink(mark, colours.on(colours.WHITE, colours.RED))
    return ink(mark or " ", theme.MONEY if mark == PICKED else theme.KEY)


@cache
def headings() -> Strip:
    names = (
        ink(f" {LOOKS[kind].mark} {kind.label}".replace("Real ", ""), LOOKS[kind].text) for kind in _KINDS
    )
    return join(*(name.left(_COLUMN) for name in names))


def marked(cards: Sequence[Card], marks: Mapping[Card, str], picked: Sequence[Card]) -> Marked:
    """Each card with its mark. Of equal cards, the picked come first, then the one with the key."""
    seen: Counter[Card] = Counter()
    result = []
    for card in cards:
        copy = seen[card] - picked.count(card)
        seen[card] += 1
        mark = marks.get(card, "")
        result.append((card, PICKED if copy < 0 else mark if copy == 0 or mark == PLAYABLE else ""))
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
        chips.append((join(mark_cell(_loudest(marks)), chip) if marks else Strip()).left(_COLUMN))
    return join(*chips)


@lru_cache(maxsize=4096)
def _column(cards: Marked) -> tuple[Strip, ...]:
    if len(cards) <= _ACROSS:
        rows = [join(*(_upright(*card)[y] for card in cards)) for y in range(_HEIGHT)]
    elif len(cards) <= _ACROSS * _HEIGHT:
        flat = [_upright(*card)[1] for card in cards]
        rows = [join(*flat[y * _ACROSS : (y + 1) * _ACROSS]) for y in range(_HEIGHT)]
    else:
        # Only Cash comes in such numbers, and it has six values.
        stacks = [_stack(card, [mark for c, mark in cards if c == card]) for card in dict(cards)]
        rows = [join(*stacks[2 * y : 2 * y + 2]) for y in range(_HEIGHT)]
    return tuple(row.left(_COLUMN + (len(cards) > _ACROSS * _HEIGHT)) for row in rows)


def _upright(card: Card, mark: str) -> tuple[Strip, Strip, Strip]:
    look = LOOKS[card.kind]
    figure, unit = _figure(card)
    return (
        join(gap(1), ink(f"{look.mark}  ", look.card)),
        join(mark_cell(mark), ink(figure, look.card)),
        join(gap(1), ink(f"  {unit}", look.card)),
    )


def _stack(card: Card, marks: list[str]) -> Strip:
    return join(mark_cell(_loudest(marks)), ink(f"{_figure(card)[0]}x{len(marks)} ", LOOKS[card.kind].card))


def _figure(card: Card) -> tuple[str, str]:
    """Three cells that need no unit to be understood, and the unit where they lack it."""
    if card.value < 1_000_000:
        return str(card.value // 1_000), "K"
    return ("$1M", " ") if card.value == 1_000_000 else (f"{card.value / 1_000_000:g}", "M")


def _loudest(marks: list[str]) -> str:
    """For equal cards drawn as one: the key if another can be picked."""
    return next((mark for mark in marks if mark not in ("", PICKED)), marks[0])
