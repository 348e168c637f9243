"""Narrows the legal moves of one kind down to one, a pick at a time. A pick with one choice is not asked."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ansi.frame import WIDTH
from ansi.keys import BACKSPACE, DOWN, ENTER, ESC, LEFT, RIGHT, UP
from door.screens.dallas.ledger import ask_with_ledger
from door.screens.dallas.looks import Spot, describe
from door.screens.dallas.piles import CURSOR
from door.screens.dallas.table import Table
from door.screens.dialogue import Dialogue
from door.screens.step import Choice, Step
from engine.dallas.cards import Card, worth
from engine.dallas.moves import Add, Buy, Connect, Discard, Form, Move, Steal, Swap, Trade
from engine.money import short_dollars

# Enough for every different card in a hand. Letters that start a move come last, and H, L, Q and U never.
_KEYS = "1234567890CGIJKMNOPRVYZEXWTSFBAD"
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
        case Connect(card):
            return [_Stage("Spend which Cash on a Ewing card?", hand(card))]
        case Swap(Card() as card):
            return [_Stage("Swap which Ewing card?", hand(card))]
        case Form(cards):
            return [_Stage("Form with which Assets?", hand(*cards))]
        case Add(card, number):
            return [
                _Stage("Add which card?", hand(card)),
                _Stage("Add {} to which Investment?", investment(number)),
            ]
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
                _Stage("Give which Asset for {}?", hand(give)),
                _Stage("Add it where, or form with which two?", spots),
            ]
        case Steal(card, number, into):
            home = investment(into) if into else (Spot("alone"),)
            return [
                _Stage("Steal which Investment?", investment(number)),
                _Stage("With which Ewing card?", hand(card)),
                _Stage("Keep it apart, or join it to yours?", home),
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
    extras: Sequence[Choice[str]] = (),
    why_not: Callable[[str], str | None] = lambda key: None,
    receipt: str | None = None,
) -> Move | str | None:
    """The move picked, the result of an extra, or None if the player backed out.

    With a `receipt` for the move before, this is the only way on, and there is nothing to back out to.
    """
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
        prompt = _running_total(picked) if question == _FROM_ROW else _worded(question, picked, receipt)
        offer = {spot: keys[question][spot] for spot in spots}
        back = [Choice(ESC, "Back", ESC), Choice(BACKSPACE, "", ESC)] * (receipt is None)
        step = Step(table, prompt, [*back, *extras], help=help, why_not=why_not)
        answer = await _ask(talk, table._replace(picked=tuple(picked)), step, offer)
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


def _worded(question: str, picked: Sequence[Spot], receipt: str | None) -> str:
    """A question names the card before it, which may have been picked for the player."""
    if picked and isinstance(card := picked[0].what, Card):
        question = question.replace("{}", card.label)
    return f"{receipt} {question}" if receipt and len(receipt) + len(question) < WIDTH - 2 else question


async def _ask(talk: Dialogue, table: Table, plain: Step[str], offer: dict[Spot, str]) -> Spot | str:
    """One pick, by its key or by arrows and Enter. `plain` is the step without the spots."""
    spots = list(offer)
    direct = [Choice(key, _label(spot, table), spot, spot.place != "alone") for spot, key in offer.items()]
    legend = ((_span([choice.key for choice in direct if choice.in_scene]), "or arrows"),)

    def why_not(key: str) -> str:
        return (
            plain.why_not and plain.why_not(key)
        ) or "Pick by the yellow key, or with the arrows and Enter."

    at: int | None = None
    while True:
        before, after = (-1, 0) if at is None else (at - 1, at + 1)
        moving: list[Choice[Spot | str | int]] = [
            *(Choice(key, "", before % len(spots)) for key in (LEFT, UP)),
            *(Choice(key, "", after % len(spots)) for key in (RIGHT, DOWN)),
            Choice(ENTER, "", 0 if at is None else spots[at]),
        ]
        marks, prompt = offer, plain.prompt
        if at is not None:
            pointed = f" Enter: {_label(spots[at], table)}"
            fits = len(prompt) + len(pointed) < WIDTH - 2
            marks, prompt = (
                offer | {spots[at]: CURSOR},
                (prompt if fits else prompt.rpartition(". ")[2]) + pointed,
            )
        step = Step(
            table._replace(marks=marks),
            prompt,
            [*direct, *moving, *plain.choices],
            legend,
            plain.help,
            why_not,
        )
        answer = await ask_with_ledger(talk, table, step)
        if not isinstance(answer, int):
            return answer
        at = answer


def _span(keys: list[str]) -> str:
    """As in "1-4", or "1-9 0 C G"."""
    digits = [key for key in keys if key in "123456789"]
    run = [f"{digits[0]}-{digits[-1]}"] if len(digits) > 2 and "".join(digits) in _KEYS else digits
    others = keys[len(digits) :]
    return " ".join(run + (others if len(others) <= 4 else [*others[:3], "..."]))


def _label(spot: Spot, table: Table) -> str:
    if isinstance(spot.what, Card):
        return spot.what.label
    investment = table.view.investment(spot.what)
    if investment is None:
        return "Keep it apart"
    whose = "your" if investment.owner == table.view.seat else f"{table.names[investment.owner]}'s"
    return f"{whose} {describe(investment)}"
