"""The end of a round: its last turns, and how each score came about."""

from collections.abc import Sequence

from ansi import colours
from ansi.frame import WIDTH, Strip, gap, ink, join
from door.screens.dallas import briefs, seats, story
from door.screens.dallas.looks import LOOKS, shortened, who
from door.ui import theme
from door.ui.step import SCENE_HEIGHT, Page
from engine.dallas.cards import EWING_VALUE, worth
from engine.dallas.view import Investment, View
from engine.money import dollars, short_dollars

_BAR = 24


def score_sheet(view: View, names: Sequence[str], remark: str = "") -> Page:
    """For a round that has just ended. It opens with every turn that the table had no time to show."""
    turns = story.turns(view)[-view.players :]
    last = turns[-1][0].seat
    ending = (
        "The deck has run out." if view.hand_sizes[last] else f"{who(view, shortened(names), last)} went out."
    )
    race = f"Round {view.round_number}   First to {short_dollars(view.target)}"
    top = [theme.banner(f"Score sheet: {ending}", race, colours.RED)]
    top += [briefs.line(turn, view, names) for turn in turns]
    foot = [Strip(), ink(f" {remark}", theme.LABEL)] * bool(remark)

    # The fullest working that there is room for.
    for detailed, spaced in ((True, True), (False, True), (False, False)):
        rows = [*top, theme.rule()]
        for seat in range(view.players):
            rows += [Strip()] * (spaced and seat > 0)
            rows += [_total_line(view, names, seat), *_working(view, seat, detailed=detailed)]
        if len(rows + foot) <= SCENE_HEIGHT:
            break

    told = [f"Score sheet, round {view.round_number}."]
    told += [*(story.tell_turn(turn, view, names) for turn in turns), ending]
    for seat, now in enumerate(seats.totals(view)):
        working = " ".join(term.chars for term in _terms(view, seat))
        before = dollars(view.totals[seat])
        told.append(f"{who(view, names, seat)}: {working}. Before {before}, now {dollars(now)}.")
    return Page(rows + foot, [*told, remark])


def progress(total: int, target: int) -> Strip:
    filled = max(0, min(_BAR, total * _BAR // target))
    return join(ink("█" * filled, colours.GREEN), ink("░" * (_BAR - filled), theme.FAINT))


def _total_line(view: View, names: Sequence[str], seat: int) -> Strip:
    before, score = view.totals[seat], view.standing(seat)
    sum_ = f"{short_dollars(before)} before {'-' if score < 0 else '+'} {short_dollars(abs(score))} = "
    total = ink(dollars(before + score), theme.money_colour(before + score))
    name = ink(f" {who(view, shortened(names), seat)}", theme.KEY).left(14)
    return join(name, progress(before + score, view.target), ink(sum_).right(28), total.right(12))


def _working(view: View, seat: int, *, detailed: bool) -> list[Strip]:
    """The sum, and in detail a line above it for each Investment."""
    rows = [_parts(each) for each in view.owned_by(seat)] if detailed else []
    rows.append(gap(2))
    for term in _terms(view, seat):
        if rows[-1].width + term.width >= WIDTH:
            rows.append(gap(2))
        rows[-1] = join(rows[-1], gap(1), term)
    return rows


def _parts(investment: Investment) -> Strip:
    """As in "Oil   4 Assets $1.8M + Cash $500K + 1 Ewing card $1M = $3.3M"."""
    look, cards = LOOKS[investment.kind], investment.cards
    groups = {
        "Asset": [card for card in cards if card.is_asset],
        "Cash card": [card for card in cards if card.is_cash],
        "Ewing card": [card for card in cards if card.is_ewing],
    }
    sums = [
        f"{theme.plural(len(some), name)} {short_dollars(worth(some))}"
        for name, some in groups.items()
        if some
    ]
    return join(gap(3), ink(look.name.ljust(6), look.card), ink(f" {' + '.join(sums)}"))


def _terms(view: View, seat: int) -> list[Strip]:
    """The sum that gives a seat's score."""
    terms: list[Strip] = []
    for investment in view.owned_by(seat):
        name = ink(f"{investment.kind.label} ", LOOKS[investment.kind].text)
        terms.append(join(ink("+ " * bool(terms)), name, ink(short_dollars(investment.worth))))
    terms = terms or [ink("Investments $0")]
    if held := view.ewing_counts[seat]:
        fine = f"- {short_dollars(held * EWING_VALUE)} for {theme.plural(held, 'Ewing card')} in hand"
        terms.append(ink(fine, theme.ALARM))
    score = view.standing(seat)
    return [*terms, ink(f"= {dollars(score)}", theme.money_colour(score))]
