"""The seats across the top of the table: scores, hand sizes and Investments."""

from collections.abc import Mapping, Sequence

from ansi import colours
from ansi.frame import WIDTH, Strip, gap, ink, join
from door.screens.dallas.looks import LOOKS, Spot, state
from door.screens.dallas.piles import mark_cell
from door.ui import theme
from engine.dallas.view import Investment, View
from engine.money import short_dollars

_LINES = 5  # for Investments; more than that stand side by side
_BACKS_HEIGHT = 2  # of those lines, while the Investments leave them free
_DALLAS_BACK = colours.on(colours.WHITE, colours.RED)
_EWING_BACK = colours.on(colours.WHITE, colours.BLUE)
_BRIEF_STATES = {
    "": ("", ""),
    "open": ("open", "open"),
    "protected": ("protected", "prot."),
    "open, protected": ("open+prot", "op+pr"),
    "protected, grows": ("prot+grow", "pr+gr"),
}
_ON_TURN = colours.on(colours.BLACK, colours.GREY)
_WAITING = colours.on(colours.WHITE, colours.BLUE)


def seats(view: View, names: Sequence[str], marks: Mapping[Spot, str]) -> list[Strip]:
    width = (WIDTH + 1) // view.players - 1
    panels = [_panel(view, seat, names[seat], marks, width) for seat in range(view.players)]
    return [join(*(strip.left(width + 1) for strip in strips)) for strips in zip(*panels, strict=True)]


def _panel(view: View, seat: int, name: str, marks: Mapping[Spot, str], width: int) -> list[Strip]:
    on_turn = seat == view.turn and not view.over
    colour = _ON_TURN if on_turn else _WAITING
    score = short_dollars(view.totals[seat])
    head = _ends(ink(f"{'»' if on_turn else ' '}{name}", colour), ink(f"{score} ", colour), width, colour)

    cards, ewing = theme.plural(view.hand_sizes[seat], "card"), view.ewing_counts[seat]
    standing = view.standing(seat)
    now = f"{'+' * (standing >= 0)}{short_dollars(standing)} "
    if width > 30:
        cards, now = f"{cards} ({ewing} Ewing)", f"this round {now}"
    elif width > 20:
        cards = f"{cards}, {ewing} Ewing"
    else:
        cards, now = f"{cards} {ewing}E" if ewing else cards, now.rstrip()
    holding = _ends(ink(f" {cards}"), ink(now, theme.MONEY if standing >= 0 else theme.ALARM), width)

    owned = view.owned_by(seat)
    across = max(1, -(-len(owned) // _LINES))
    entries = [
        _entry(each, marks.get(Spot("investment", each.number), ""), width // across) for each in owned
    ]
    lines = [join(*entries[y * across : (y + 1) * across]) for y in range(_LINES)]
    if len(owned) <= _LINES - _BACKS_HEIGHT and seat != view.seat:
        lines[-_BACKS_HEIGHT:] = [_backs(view.hand_sizes[seat] - ewing, ewing, width)] * _BACKS_HEIGHT
    return [head, holding, *lines]


def _backs(dallas: int, ewing: int, width: int) -> Strip:
    """An opponent's hand, face down. The two decks have different backs."""
    card = "▌░" if 2 * (dallas + ewing) < width else "▌"
    return join(gap(1), ink(card * dallas, _DALLAS_BACK), ink(card * ewing, _EWING_BACK)).left(width)


def _ends(left: Strip, right: Strip, width: int, fill: int = theme.TEXT) -> Strip:
    return join(left.left(width - right.width, fill), right)


def _entry(investment: Investment, mark: str, width: int) -> Strip:
    """As much about an Investment as the width allows: never less than its mark, worth and state."""
    look = LOOKS[investment.kind]
    worth = short_dollars(investment.worth)
    brief = _BRIEF_STATES[state(investment)]
    if width >= 39:
        name, words = f" {look.mark} {investment.kind.label} ".ljust(15), state(investment)
    elif width >= 25:
        name, words = f"{look.mark} {look.short_name}".ljust(8), brief[0]
    elif width >= 19:
        name, words = look.short_name.ljust(6), brief[1]
    else:
        letters = "o" * investment.open + "p" * investment.protected
        millions = investment.worth / 1_000_000
        figure = f"{millions:.1f}M" if width >= 9 and millions < 10 else f"{millions:.0f}M"[: width - 4]
        return join(mark_cell(mark), ink(look.mark + figure, look.card), ink(letters, theme.LABEL)).left(
            width
        )
    colour = theme.MONEY if investment.protected else theme.LABEL
    parts = (
        mark_cell(mark),
        ink(name, look.card),
        ink(worth, theme.STRONG).right(6),
        gap(1),
        ink(words, colour),
    )
    return join(*parts).left(width)
