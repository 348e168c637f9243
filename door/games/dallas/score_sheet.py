"""The end of a round: the seats as they finished, how each score came about, and the last turns.

The seats and the turns stay where the table had them, so that little has to be sent.
"""

from collections.abc import Sequence
from enum import Enum, auto

from ansi import colours
from ansi.frame import WIDTH, Strip, gap, ink, join
from door.games.dallas import briefs, seats, story
from door.games.dallas.looks import shortened, who
from door.games.dallas.piles import Marks
from door.games.dallas.tableau import race
from door.ui import theme
from door.ui.step import SCENE_HEIGHT, Page
from engine.dallas.cards import EWING_VALUE, worth
from engine.dallas.view import WATCHER, Investment, View
from engine.money import dollars, short_dollars


class _Working(Enum):
    """The fullest that there is room for is shown."""

    BY_CARDS = auto()
    BY_INVESTMENT = auto()
    IN_ALL = auto()


def score_sheet(view: View, names: Sequence[str], remark: str = "") -> Page:
    """For a round that has just ended."""
    turns = story.turns(view)[-view.players :]
    last, short = turns[-1][0].seat, shortened(names)
    ending = "The deck has run out." if view.hand_sizes[last] else f"{who(view, short, last)} went out."
    top = [theme.banner(f"Score sheet: {ending}", race(view), colours.RED), seats.heading(view, names)]
    top += [row for rows, _ in seats.all_seats(view, names, {}, Marks()) for row in rows]
    top.append(theme.rule("This round"))

    # The viewer's own last turn goes above the others', which keep their lines.
    in_order = sorted(turns, key=lambda turn: (turn[0].seat - view.seat) % view.players)
    lines = [briefs.line(turn, view, names) for turn in (turns if view.seat == WATCHER else in_order)]
    room = SCENE_HEIGHT - max(view.players, 3) - len(top)
    for working in _Working:
        sums = [row for seat in seats.in_order(view) for row in _sum(view, short, seat, working)]
        if len(sums) <= room:
            break
    if remark and len(sums) + 2 <= room:
        sums += [Strip()] * (len(sums) + 2 < room) + [ink(f" {remark}", theme.LABEL)]

    told = [f"Score sheet, round {view.round_number}."]
    told += [*(story.tell_turn(turn, view, names) for turn in turns), ending]
    for seat, now in enumerate(seats.totals(view)):
        terms = " ".join(term.chars for term in _terms(view, seat, _Working.BY_INVESTMENT))
        told.append(
            f"{who(view, names, seat)}: {terms}. Before {dollars(view.totals[seat])}, now {dollars(now)}."
        )
    return Page([*top, *sums, *[Strip()] * (room - len(sums)), *lines], [*told, remark])


def _sum(view: View, names: Sequence[str], seat: int, working: _Working) -> list[Strip]:
    column = briefs.name_column(view, names)
    rows = [ink(f" {who(view, names, seat)}", theme.STRONG).left(column)]
    for term in _terms(view, seat, working):
        if rows[-1].width + term.width >= WIDTH:
            rows.append(gap(column))
        rows[-1] = join(rows[-1], gap(1), term)
    grown = [each for each in view.owned_by(seat) if len(each.cards) > 3 and working is _Working.BY_CARDS]
    return rows + [join(gap(column + 3), ink(_parts(each), colours.CYAN)).left() for each in grown]


def _parts(investment: Investment) -> str:
    """As in "Oil is Assets $1.8M + Cash $500K + Ewing $1M"."""
    cards = investment.cards
    groups = {
        "Assets": [card for card in cards if card.is_asset],
        "Cash": [card for card in cards if card.is_cash],
        "Ewing": [card for card in cards if card.is_ewing],
    }
    sums = [f"{name} {short_dollars(worth(some))}" for name, some in groups.items() if some]
    return f"{investment.kind.label} is {' + '.join(sums)}"


def _terms(view: View, seat: int, working: _Working) -> list[Strip]:
    """The sum that gives a seat's score."""
    owned = view.owned_by(seat)
    parts = [(each.kind.label, each.worth) for each in owned]
    if working is _Working.IN_ALL:
        parts = [("Investments", sum(each.worth for each in owned))]
    terms = [ink(f"{'+ ' * bool(at)}{name} {short_dollars(value)}") for at, (name, value) in enumerate(parts)]
    if held := view.ewing_counts[seat]:
        what = "Ewing" if working is _Working.IN_ALL else theme.plural(held, "Ewing card")
        terms.append(ink(f"-{' ' * bool(terms)}{short_dollars(held * EWING_VALUE)} for {what} in hand"))
    score = view.standing(seat)
    return [*(terms or [ink("No Investments")]), ink(f"= {dollars(score)}", theme.money_colour(score))]
