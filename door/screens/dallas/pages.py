"""Before and after the play: choosing opponents, a round's score sheet, and the summary."""

from collections.abc import Sequence

from ansi import colours
from ansi.frame import WIDTH, Strip, gap, ink, join
from door.screens.dallas import story
from door.screens.dallas.looks import LOOKS
from door.screens.dallas.opponents import OPPONENTS
from door.ui import theme
from door.ui.step import SCENE_HEIGHT, Page
from engine.dallas.cards import EWING_VALUE
from engine.dallas.ladder import RUNGS
from engine.dallas.view import View
from engine.money import dollars, short_dollars

_AIM = "Collect threes, grow them, steal your rivals'. First to *$20,000,000* wins."
_LEVELS = {
    "greenhorn": "easy: new in town",
    "wildcatter": "middling: knows the angles",
    "tycoon": "hard: counts the cards and plays ahead",
}
_BAR = 24


def opening(art: Sequence[Strip], opponents: int, level: str, *, daily: bool, newcomer: bool) -> Page:
    names = theme.listed([opponent.name for opponent in OPPONENTS[level][:opponents]])
    if daily:
        worth = "*The Daily Deal:* everyone gets these cards today, and the deal spends your one try."
    else:
        worth = f"A win here earns {theme.plural(RUNGS[level].points * opponents, 'point')}; a loss costs 1."
    settings = [
        ("1-3", "Opponents", f"*{names}*"),
        ("L", "Level", f"*{level.title()}* ({_LEVELS[level]})"),
    ]
    guide = "New to Dallas? Press G for a guided round. It takes two minutes."

    rows = [*art, Strip(), theme.rich(_AIM).centre(), Strip()]
    for key, label, value in settings:
        shown = Strip() if daily else ink(f"[{key}]", theme.KEY)
        rows.append(join(shown.right(12), ink(f" {label}", theme.LABEL).left(13), theme.rich(value)))
    rows += [Strip(), *(row.part(0, row.inked_width).centre() for row in theme.paragraph(worth, indent=0))]
    if newcomer:
        rows += [Strip(), ink(f" {guide} ", colours.on(colours.YELLOW, colours.BLUE)).centre()]
    told = ["Dallas", _AIM, *(f"{label}: {value}." for _, label, value in settings), worth, guide * newcomer]
    return Page(rows, [theme.unstressed(text) for text in told])


def score_sheet(view: View, names: Sequence[str], remark: str) -> Page:
    """For a round that has just ended."""
    last = story.turns(view)[-1]
    out = not view.hand_sizes[last[0].seat]
    ending = f"{names[last[0].seat]} went out." if out else "The Dallas deck has run out."
    told = [f"Score sheet, round {view.round_number}.", story.tell_turn(last, view, names), ending]

    rows: list[Strip] = []
    for seat, name in enumerate(names):
        score, before = view.standing(seat), view.totals[seat]
        terms = _terms(view, seat)
        rows += [Strip(), _total_line(name, before, score, view.target), *_flow(terms)]
        working = " ".join(term.chars for term in terms)
        told.append(f"{name}: {working}. Before {dollars(before)}, now {dollars(before + score)}.")
    rows += [Strip(), ink(f" {remark}", theme.LABEL)]
    # The last turn gets whatever room the sums leave.
    last_turn = story.tell_turn(last, view, names, (WIDTH - 2, SCENE_HEIGHT - 1 - len(rows)))
    note = f"Round {view.round_number}   First to {short_dollars(view.target)}"
    top = [theme.banner(f"Score sheet: {ending}", note, colours.RED)]
    top += [ink(f" {line}") for line in theme.wrap(last_turn, WIDTH - 2)]
    return Page(top + rows, [*told, remark])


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
    return [*terms, ink(f"= {dollars(view.standing(seat))}", theme.STRONG)]


def _flow(terms: Sequence[Strip]) -> list[Strip]:
    rows = [gap(2)]
    for term in terms:
        if rows[-1].width + term.width >= WIDTH:
            rows.append(gap(2))
        rows[-1] = join(rows[-1], gap(1), term)
    return rows


def _total_line(name: str, before: int, score: int, target: int) -> Strip:
    sum_ = f"{short_dollars(before)} {'-' if score < 0 else '+'} {short_dollars(abs(score))} = "
    total = ink(dollars(before + score), theme.MONEY).right(12)
    return join(
        ink(f" {name}", theme.KEY).left(12), _progress(before + score, target), ink(sum_).right(28), total
    )


def _progress(total: int, target: int) -> Strip:
    filled = max(0, min(_BAR, total * _BAR // target))
    return join(ink("█" * filled, colours.GREEN), ink("░" * (_BAR - filled), theme.FAINT))


def summary(
    art: Sequence[Strip], totals: Sequence[int], names: Sequence[str], target: int, notes: Sequence[str]
) -> Page:
    rows, told = [*art, Strip()], ["Final scores:"]
    for seat in sorted(range(len(names)), key=lambda seat: -totals[seat]):
        money = ink(dollars(totals[seat]), theme.MONEY).right(14)
        rows.append(
            join(gap(14), ink(names[seat], theme.KEY).left(12), _progress(totals[seat], target), money)
        )
        told.append(f"{names[seat]}: {dollars(totals[seat])}.")
    rows += [Strip(), *(ink(note, theme.LABEL).centre() for note in notes)]
    return Page(rows, [*told, *notes])
