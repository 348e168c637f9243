"""Narrows the legal moves of one kind down to one, a pick at a time. A pick with one choice is not asked."""

from collections.abc import Sequence
from typing import NamedTuple

from ansi.keys import BACKSPACE, DOWN, ENTER, ESC, LEFT, RIGHT, UP
from door.screens.dallas.looks import Spot, describe
from door.screens.dallas.piles import CURSOR
from door.screens.dallas.table import Table
from door.screens.dialogue import Dialogue
from door.screens.step import Choice, Step
from engine.dallas.cards import Card, worth
from engine.dallas.moves import Add, Buy, Connect, Discard, Form, Move, Steal, Swap, Trade
from engine.money import short_dollars

# Enough for every different card in a hand. Letters that start a move come last, and H, L, Q and U never.
_KEYS = "1234567890CGIJKMNOPRVXYZEWTSFBAD"
_ORDER = {"alone": 0, "investment": 1, "row": 2, "hand": 3}
_FROM_ROW = "Pick from the row"


class _Stage(NamedTuple):
    """A question, and the spots that answer it for one move, in any order."""

    question: str
    spots: tuple[Spot, ...]


def _stages(move: Move) -> list[_Stage]:
    def hand(*cards: Card) -> tuple[Spot, ...]:
        return tuple(Spot("hand", card) for card in cards)

    def investment(number: int) -> tuple[Spot, ...]:
        return (Spot("investment", number),)

    match move:
        case Connect(card) | Swap(Card() as card):
            return [_Stage("Spend which Cash, or swap which Ewing card?", hand(card))]
        case Form(cards):
            return [_Stage("Form an Investment: pick its Assets.", hand(*cards))]
        case Add(card, number):
            return [_Stage("Add which card?", hand(card)), _Stage("To which Investment?", investment(number))]
        case Buy(cash, cards):
            wares = tuple(Spot("row", card) for card in cards)
            return [_Stage("Spend which Cash?", hand(cash)), _Stage(_FROM_ROW, wares)]
        case Trade(give, take, use):
            if isinstance(use, Add):
                spots = investment(use.number)
            else:
                at = use.cards.index(take)
                spots = hand(*use.cards[:at], *use.cards[at + 1 :])
            return [
                _Stage("Take which Asset from the row?", (Spot("row", take),)),
                _Stage("Give which Asset for it?", hand(give)),
                _Stage("Pick the Investment that it joins, or two Assets to form one.", spots),
            ]
        case Steal(card, number, into):
            home = investment(into) if into else (Spot("alone"),)
            return [
                _Stage("Steal which Investment?", investment(number)),
                _Stage("With which Ewing card?", hand(card)),
                _Stage("Keep it apart, or join it to one of yours for good?", home),
            ]
        case Discard(card):
            return [_Stage("Discard which card?", hand(card))]
    return []


def first_spots(move: Move) -> tuple[Spot, ...]:
    """What a move plays from the hand, to be marked as playable."""
    if isinstance(move, Trade):
        return (Spot("hand", move.give),)
    return tuple(spot for stage in _stages(move) for spot in stage.spots if spot.place == "hand")


def _still_wanted(stages: list[_Stage], picked: Sequence[Spot]) -> _Stage | None:
    """What a move needs next after these picks, or None if they rule it out."""
    picks = iter(picked)
    for question, spots in stages:
        left = list(spots)
        while left:
            pick = next(picks, None)
            if pick is None:
                return _Stage(question, tuple(left))
            if pick not in left:
                return None
            left.remove(pick)
    return _Stage("", ())


async def pick_move(
    talk: Dialogue,
    table: Table,
    moves: Sequence[Move],
    help: str,
    extras: Sequence[Choice[str]] | None = None,
    preface: str = "",
) -> Move | str | None:
    """The move picked, or None if the player backed out. With `extras`, they are the way out, not Esc."""
    stages = [(move, _stages(move)) for move in moves]
    picked: list[Spot] = []
    asked: list[int] = []  # how many picks had been made at each question that was answered
    keys: dict[str, dict[Spot, str]] = {}  # a spot keeps its key for as long as its question lasts
    while True:
        wanted = [(move, stage) for move, each in stages if (stage := _still_wanted(each, picked))]
        if len(wanted) == 1:
            return wanted[0][0]
        question = wanted[0][1].question
        spots = sorted({spot for _, stage in wanted for spot in stage.spots}, key=_screen_order)
        if len(spots) == 1:
            picked += spots
            continue
        if not keys.get(question, {}).keys() >= set(spots):
            keys[question] = dict(zip(spots, _KEYS, strict=False))
        prompt = _running_total(picked) if question == _FROM_ROW else preface + question
        offer = {spot: keys[question][spot] for spot in spots}
        others = [Choice(ESC, "Back", ESC), Choice(BACKSPACE, "", ESC)] if extras is None else extras
        answer = await _ask(talk, table._replace(picked=tuple(picked)), prompt, offer, others, help)
        if isinstance(answer, Spot):
            asked.append(len(picked))
            picked.append(answer)
        elif answer != ESC:
            return answer
        elif asked:
            del picked[asked.pop() :]
        else:
            return None


def _screen_order(spot: Spot) -> tuple[int, Card | int]:
    return _ORDER[spot.place], spot.what


def _running_total(picked: Sequence[Spot]) -> str:
    cash, *wares = (spot.what for spot in picked if isinstance(spot.what, Card))
    so_far = worth(wares)
    price, to_go = short_dollars(cash.value), short_dollars(cash.value - so_far)
    return f"{_FROM_ROW}: {short_dollars(so_far)} of {price} so far, {to_go} to go."


async def _ask(
    talk: Dialogue,
    table: Table,
    prompt: str,
    offer: dict[Spot, str],
    others: Sequence[Choice[str]],
    help: str,
) -> Spot | str:
    """One pick, by its key or by arrows and Enter."""
    spots = list(offer)
    direct = [Choice(key, _label(spot, table), spot, spot.place != "alone") for spot, key in offer.items()]
    shown = [choice.key for choice in direct if choice.in_scene]
    legend = (
        (_span(shown), "Pick"),
        ("Arrows", "Point"),
    )
    at: int | None = None
    while True:
        before, after = (-1, 0) if at is None else (at - 1, at + 1)
        moving: list[Choice[Spot | str | int]] = [
            *(Choice(key, "", before % len(spots)) for key in (LEFT, UP)),
            *(Choice(key, "", after % len(spots)) for key in (RIGHT, DOWN)),
            Choice(ENTER, "", 0 if at is None else spots[at]),
        ]
        marks, words = offer, prompt
        if at is not None:
            marks, words = offer | {spots[at]: CURSOR}, f"{prompt} Enter: {_label(spots[at], table)}"
        step = Step(table._replace(marks=marks), words, [*direct, *moving, *others], legend, help)
        answer = await talk.ask(step._replace(why_not=lambda key: _why_not(key, prompt)))
        if not isinstance(answer, int):
            return answer
        at = answer


def _span(keys: list[str]) -> str:
    if len(keys) <= 2:
        return " ".join(keys)
    return f"{keys[0]}-{keys[-1]}" if keys[-1] in "123456789" else "Yellow key"


def _why_not(key: str, prompt: str) -> str | None:
    return f"Press the yellow key on your choice. {prompt}"[:77] if key.isalnum() and len(key) == 1 else None


def _label(spot: Spot, table: Table) -> str:
    if isinstance(spot.what, Card):
        return spot.what.label
    investment = table.view.investment(spot.what)
    if investment is None:
        return "Keep it apart"
    whose = "your" if investment.owner == table.view.seat else f"{table.names[investment.owner]}'s"
    return f"{whose} {describe(investment)}"
