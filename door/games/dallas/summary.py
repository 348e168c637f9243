"""The last page of a game: who won what, and where that ranks."""

from collections.abc import Sequence

from ansi.frame import Strip, gap, ink, join
from door.games.dallas.looks import shortened, who
from door.ui import theme
from door.ui.step import Page
from engine.dallas.view import View
from engine.money import dollars, short_dollars

_BAR = 24


def summary(
    art: Sequence[Strip],
    view: View,
    names: Sequence[str],
    scores: Sequence[Sequence[int]],
    winner: int | None,
    notes: Sequence[str],
) -> Page:
    """`scores` are by round and then by seat. With no winner, the game was given up."""
    totals = [sum(round[seat] for round in scores) for seat in range(view.players)]
    headline = "You gave the game up."
    if winner is not None:
        wins = "You win" if winner == view.seat else f"{shortened(names)[winner]} wins"
        margin = short_dollars(totals[winner] - sorted(totals)[-2])
        rounds = theme.plural(len(scores), "round")
        headline = f"{wins} the game with {dollars(totals[winner])}, by {margin}, in {rounds}."
    rows, told = [*art, Strip(), ink(headline, theme.KEY).centre(), Strip()], [headline, "Final scores:"]
    for seat in sorted(range(view.players), key=lambda seat: -totals[seat]):
        name = ink(who(view, shortened(names), seat), theme.STRONG).left(14)
        money = ink(dollars(totals[seat]), theme.money_colour(totals[seat])).right(14)
        rows.append(join(gap(13), name, _progress(totals[seat], view.target), money))
        told.append(f"{who(view, names, seat)}: {dollars(totals[seat])}.")
    rows += [Strip(), *(ink(note, theme.LABEL).centre() for note in notes)]
    return Page(rows, [*told, *notes])


def _progress(total: int, target: int) -> Strip:
    filled = max(0, min(_BAR, total * _BAR // target))
    return join(ink("■" * filled, theme.MONEY), ink("·" * (_BAR - filled)))
