"""The seats at the top of the table: who leads, who is nearly out, and each Investment with its state."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from ansi import colours
from ansi.frame import WIDTH, Strip, gap, ink, join
from door.games.dallas.looks import LOOKS, POINTED, Box, Spot, shortened, who
from door.games.dallas.piles import REMEMBERED, Drawn, Marks
from door.labels import fit
from door.text import plural
from door.ui import theme
from engine.dallas.cards import EWING_VALUE, JR, Kind, ewing_card
from engine.dallas.view import WATCHER, Investment, View
from engine.money import short_dollars

_NEARLY_OUT = (1, 2)  # so many cards, with the two to be drawn, often go down in one turn
_ROOMY = 4  # with more Investments than this, everything at that seat is narrower
_MOST = 5
_SEAT_WIDTH = WIDTH - 13 * _ROOMY
_NARROW = 20  # a seat no wider has "LEADS" under its name
_LEADS = " LEADS"


class _Holding(NamedTuple):
    size: int
    ewing: int
    remark: str


def _on_bar(text: str, colour: int) -> Strip:
    return ink(text, colours.on(colour, colours.BLUE))


def totals(view: View) -> list[int]:
    """If the round ended now."""
    return [before + view.standing(seat) for seat, before in enumerate(view.totals)]


def leader(view: View) -> int | None:
    return _ahead(totals(view))


def _ahead(now: Sequence[int]) -> int | None:
    return now.index(max(now)) if now.count(max(now)) == 1 else None


def is_nearly_out(view: View, seat: int) -> bool:
    return view.hand_sizes[seat] in _NEARLY_OUT


def can_steal(view: View, investment: Investment) -> bool:
    """With a card that the viewer holds."""
    holds_card = JR in view.hand or ewing_card(investment.kind) in view.hand
    return holds_card and investment.owner != view.seat and not (investment.protected or view.over)


def in_order(view: View) -> list[int]:
    """The viewer sits last, nearest to their own cards."""
    first = 0 if view.seat == WATCHER else view.seat + 1
    return [(first + step) % view.players for step in range(view.players)]


def would_win(view: View, names: Sequence[str]) -> str:
    """It explains a score that is past the target while the game goes on."""
    winner = view.would_win
    return "" if winner is None or view.over else f"{who(view, shortened(names), winner)} would win the game"


def heading(view: View, names: Sequence[str]) -> Strip:
    rule = theme.rule("Score" if view.over else "Score if round ends now", would_win(view, names))
    return rule.overlaid(_SEAT_WIDTH, ink(" Investments ", theme.STRONG))


def all_seats(
    view: View,
    names: Sequence[str],
    remarks: Mapping[int, str],
    marks: Marks,
    honours: Mapping[int, str],
    *,
    spaced: bool = True,
) -> list[Drawn]:
    """Four seats never have room for a line between them."""
    now = totals(view)
    drawn = [
        _seat(view, seat, who(view, names, seat), now, remarks.get(seat, ""), honours.get(seat, ""), marks)
        for seat in in_order(view)
    ]
    space: Drawn = ([Strip()], [])
    return [part for seat in drawn for part in (space, seat)][1:] if spaced and view.players < 4 else drawn


def _seat(
    view: View, seat: int, name: str, now: Sequence[int], remark: str, honours: str, marks: Marks
) -> Drawn:
    """Two lines, and a third for the viewer's own seat."""
    owned = view.owned_by(seat)
    pitch = 13 if len(owned) <= _ROOMY else 12
    left = WIDTH - pitch * max(_ROOMY, min(len(owned), _MOST))
    leads, on_turn = seat == _ahead(now), seat == view.turn and not view.over
    held = _Holding(view.hand_sizes[seat], view.ewing_counts[seat], remark)
    rows = [_name_bar(name, honours, now[seat], leads, on_turn, left), _under_name(held, leads, left)]
    rows += [gap(left)] if seat == view.seat else []
    shown = owned if len(owned) <= _MOST else _most_wanted(view, owned, marks)
    boxes = []
    for each in shown:
        spot = Spot("investment", each.number)
        boxes.append(Box(spot, 0, rows[0].width + 1, pitch - 1, 2))
        cell = _cell(view, each, marks.keys.get(spot, ""), spot == marks.pointed, pitch - 1)
        rows = [join(row, part) for row, part in zip(rows, cell, strict=False)]
    if more := len(owned) - len(shown):
        rows[:2] = join(rows[0], ink(f" and {more} more")), join(rows[1], ink(" L shows all"))
    return rows, boxes


def _most_wanted(view: View, owned: list[Investment], marks: Marks) -> list[Investment]:
    def rank(each: Investment) -> tuple[bool, bool, bool, bool, int]:
        spot = Spot("investment", each.number)
        return (
            spot == marks.pointed,
            spot in marks.keys,
            can_steal(view, each),
            not each.protected,
            each.worth,
        )

    return sorted(sorted(owned, key=rank, reverse=True)[: _MOST - 1])


@lru_cache(maxsize=REMEMBERED)
def _name_bar(name: str, honours: str, total: int, leads: bool, on_turn: bool, width: int) -> Strip:
    badge = _on_bar(_LEADS if leads and width > _NARROW else "", theme.KEY)
    score = join(badge, _on_bar(f" {short_dollars(total)}", theme.money_colour(total)))
    named = _on_bar(fit(name, width - score.width - 1), theme.STRONG)
    if honours and named.width + len(honours) + score.width + 2 <= width:
        named = join(named, _on_bar(f" {honours}", theme.LABEL))
    return _ends(join(_on_bar("»" if on_turn else " ", theme.KEY), named), score, width, theme.BAR)


@lru_cache(maxsize=REMEMBERED)
def _under_name(held: _Holding, leads: bool, width: int) -> Strip:
    """In the most words that fit."""
    badge = ink(_LEADS if leads and width <= _NARROW else "", theme.KEY)
    wordings = _holding(*held)
    words = next((each for each in wordings if each.width + badge.width <= width), wordings[-1])
    return _ends(words, badge, width)


def _holding(size: int, ewing: int, remark: str) -> list[Strip]:
    cards = plural(size, "card")
    warning = ink(" NEARLY OUT", theme.ALARM) if size in _NEARLY_OUT else Strip()
    aside = ink(f" {remark}", theme.LABEL) if remark else Strip()
    cost, wordings = short_dollars(-ewing * EWING_VALUE), [cards]
    if ewing == size > 0:
        wordings[:0] = f"{plural(size, 'Ewing card')} ({cost})", plural(size, "Ewing card")
    elif ewing:
        wordings[:0] = f"{cards} ({ewing} Ewing: {cost})", f"{cards} ({ewing} Ewing)"
    return [*(join(ink(f" {words}"), warning, aside) for words in wordings), join(warning, aside)]


def _ends(left: Strip, right: Strip, width: int, fill: int = theme.TEXT) -> Strip:
    return join(left.left(width - right.width, fill), right)


def _cell(view: View, investment: Investment, key: str, pointed: bool, width: int) -> Sequence[Strip]:
    """Three lines, each with a space before it."""
    if investment.protected:
        words, colour = "safe", theme.MONEY if investment.owner == view.seat else theme.TEXT
    elif view.over:
        words, colour = "", theme.TEXT
    elif investment.owner == view.seat:
        words, colour = "AT RISK", theme.ALARM
    elif can_steal(view, investment):
        words, colour = "STEAL" if key else "CAN STEAL", theme.KEY
    else:
        words, colour = "" if key else "not safe", theme.TEXT
    fits = _fits(investment, width) if investment.owner == view.seat and not view.over else ""
    return _chip(investment.kind, investment.worth, width), *_state(words, colour, key, pointed, fits, width)


def _fits(investment: Investment, width: int) -> str:
    """The Assets and Cash that can be added to it."""
    assets = f"+{LOOKS[investment.kind].name}"
    if not investment.open:
        return assets if investment.stolen_by_jr else ""
    return next(each for each in (f"{assets} +Cash", f"{assets}+Cash", f"{assets} +$") if len(each) <= width)


def _chip(kind: Kind, worth: int, width: int) -> Strip:
    look, figure = LOOKS[kind], short_dollars(worth)
    if len(look.name) + len(figure) >= width:
        figure = figure.removeprefix("$")
    return join(gap(1), ink(look.name + figure.rjust(width - len(look.name)), look.card).left(width))


def _state(words: str, colour: int, key: str, pointed: bool, fits: str, width: int) -> tuple[Strip, ...]:
    if key:
        state = join(ink(f"[{key}]", POINTED if pointed else theme.KEY), ink(f" {words}", colour))
    else:  # the corner ties the words to the card above, and not to the seat below
        state = ink(words and f"└{words}", colour)
    return tuple(join(gap(1), row.left(width)) for row in (state, ink(fits, theme.LABEL)))
