"""The end of a round and of a game: the seats as they finished, and how each score came about."""

from collections.abc import Sequence

from ansi import colours
from ansi.cells import cells
from ansi.frame import WIDTH, Strip
from door.games.dallas import seats, story
from door.games.dallas.looks import investment_part, shortened, who
from door.text import plural
from door.ui.page import Page, height
from door.ui.parts import (
    Bar,
    Cards,
    Chart,
    Column,
    Event,
    Fact,
    Heading,
    Log,
    Part,
    Picture,
    Row,
    Seat,
    Seats,
    Table,
    Text,
    Title,
    money_tone,
)
from door.ui.step import SCENE_HEIGHT
from engine.dallas.cards import EWING_VALUE, worth
from engine.dallas.view import Investment, View
from engine.money import dollars, short_dollars

_FIGURES = ("Investments", "Held Ewing cards", "This round", "Past rounds")


def score_sheet(view: View, names: Sequence[str], remark: str = "") -> Page:
    """For a round that has just ended."""
    turns = story.turns(view)[-view.players :]
    last, short, order = turns[-1][0].seat, shortened(names), seats.in_order(view)
    ending = "The deck has run out." if view.hand_sizes[last] else f"{who(view, short, last)} went out."
    columns = [Column(), *(Column(heading, right=True) for heading in _FIGURES)]
    top: list[Part] = [
        Title(f"Score sheet: round {view.round_number}", ending, colours.RED),
        Seats([_seat(view, names, seat) for seat in order]),
        Table(columns, [_sum(view, names, seat) for seat in order]),
    ]
    foot: list[Part] = [Heading("The last turns"), Log([_turn(turn, view, names) for turn in turns])]
    if remark:
        foot.append(Text(remark, "label"))
    grown = [each for seat in order for each in view.owned_by(seat) if len(each.cards) > 3]
    working = Log([Event(f"{who(view, short, each.owner)}: {_made_of(each)}.", "quiet") for each in grown])
    roomy = height(*top, working, *foot) + len(top) + 1 <= SCENE_HEIGHT  # with its blank rows
    return Page(*top, working if roomy else None, *foot)


def _seat(view: View, names: Sequence[str], seat: int) -> Seat:
    total, own = seats.totals(view)[seat], seat == view.seat
    piles = Cards("Investments", [investment_part(each) for each in view.owned_by(seat)], empty="none")
    score = Fact("score", short_dollars(total), money_tone(total))
    return Seat(who(view, names, seat), [score], piles=piles, own=own, leads=seat == seats.leader(view))


def _sum(view: View, names: Sequence[str], seat: int) -> Row:
    held, invested = view.ewing_counts[seat], sum(each.worth for each in view.owned_by(seat))
    penalty = dollars(-held * EWING_VALUE) if held else "none"
    figures = dollars(invested), penalty, dollars(view.standing(seat)), dollars(view.totals[seat])
    return Row([who(view, names, seat), *figures], "strong" if seat == view.seat else "plain")


def _turn(turn: story.Turn, view: View, names: Sequence[str]) -> Event:
    short = shortened(names)
    mover = who(view, short, turn[0].seat)
    brief = f"{mover} {story.summary(turn, view, short, WIDTH - 2 - len(cells(mover)))}"
    return Event(story.tell_turn(turn, view, names), "bad" if story.robs(turn, view.seat) else "plain", brief)


def _made_of(investment: Investment) -> str:
    """As in "Oil is Assets $1.8M + Cash $500K + Ewing $1M"."""
    cards = investment.cards
    groups = {
        "Assets": [card for card in cards if card.is_asset],
        "Cash": [card for card in cards if card.is_cash],
        "Ewing": [card for card in cards if card.is_ewing],
    }
    sums = [f"{name} {short_dollars(worth(some))}" for name, some in groups.items() if some]
    return f"{investment.kind.label} is {' + '.join(sums)}"


def summary(
    art: Sequence[Strip],
    view: View,
    names: Sequence[str],
    scores: Sequence[Sequence[int]],
    winner: int | None,
    notes: Sequence[str],
) -> Page:
    """Of a game. `scores` are by round and then by seat. With no winner, it was given up."""
    totals = [sum(round[seat] for round in scores) for seat in range(view.players)]
    headline = "You gave the game up."
    if winner is not None:
        wins = "You win" if winner == view.seat else f"{shortened(names)[winner]} wins"
        margin = short_dollars(totals[winner] - sorted(totals)[-2])
        rounds = plural(len(scores), "round")
        headline = f"{wins} the game with {dollars(totals[winner])}, by {margin}, in {rounds}."
    longest = max(view.target, *totals)
    bars = [
        Bar(who(view, names, seat), total / longest, dollars(total), money_tone(total))
        for seat, total in sorted(enumerate(totals), key=lambda each: -each[1])
    ]
    return Page(
        Title("Final scores", hue=colours.RED, bar=False),
        Picture(art),
        Text(headline, "bright", centred=True),
        Chart(bars),
        Text("\n".join(filter(None, notes)), "label", centred=True),
    )
