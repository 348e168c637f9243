"""From the picks made so far to the next question, or to the one move that is left."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from door.games.dallas.looks import Spot
from door.games.dallas.places import played_from_hand
from engine.dallas.cards import Card, worth
from engine.dallas.legal import purchases
from engine.dallas.moves import Add, Buy, Connect, Discard, Form, Move, Steal, Swap, Trade
from engine.dallas.view import View

FROM_ROW = "Pick from the row"


class Question(NamedTuple):
    """The spots that answer it, in any order. `{}` in its words stands for the first card picked."""

    words: str
    spots: tuple[Spot, ...]


def narrow(
    view: View, moves: Sequence[Move], picked: Sequence[Spot], *, sure: bool = True
) -> Move | Question:
    """`moves` are all of one kind. Of purchases, one for each Cash card is enough.

    Unless `sure`, even the only move must be picked in full.
    """
    if isinstance(moves[0], Buy) and picked:
        cash, *wares = (spot.what for spot in picked if isinstance(spot.what, Card))
        return _next_ware(view, cash, wares)
    wanted = [(move, stage) for move in moves if (stage := _still_wanted(_stages(move), picked))]
    move, first = wanted[0]
    if len(wanted) == 1 and not isinstance(move, Buy) and (sure or not first.spots):
        return move
    return Question(first.words, tuple({spot for _, stage in wanted for spot in stage.spots}))


def _next_ware(view: View, cash: Card, wares: list[Card]) -> Buy | Question:
    """Purchases can run to thousands, so they are never listed: each card is tried for one that holds it."""
    if worth(wares) == cash.value:
        return Buy(cash, tuple(wares))
    ways = list(islice(purchases(view.row, cash.value, wares), 2))
    if len(ways) == 1:
        return Buy(cash, ways[0])
    left = (card for card in set(view.row) if view.row.count(card) > wares.count(card))
    fitting = (card for card in left if any(purchases(view.row, cash.value, [*wares, card])))
    return Question(FROM_ROW, tuple(Spot("row", card) for card in fitting))


def _stages(move: Move) -> list[Question]:
    def hand(*cards: Card) -> tuple[Spot, ...]:
        return tuple(Spot("hand", card) for card in cards)

    def investment(number: int) -> tuple[Spot, ...]:
        return (Spot("investment", number),)

    match move:
        case Connect(card) | Swap(Card() as card):
            return [Question("Give up which card for the top Ewing card?", hand(card))]
        case Form(cards):
            return [Question("Form with which Assets?", hand(*cards))]
        case Add(card, number):
            return [
                Question("Add which card?", hand(card)),
                Question("Add {} to which Investment?", investment(number)),
            ]
        case Buy(cash):
            return [Question("Spend which Cash?", hand(cash))]  # and then `_next_ware`
        case Trade(give, take, use):
            if isinstance(use, Add):
                spots = investment(use.number)
            else:
                at = use.cards.index(take)
                spots = hand(*use.cards[:at], *use.cards[at + 1 :])
            return [
                Question("Take which Asset from the row?", (Spot("row", take),)),
                Question("Give which Asset for {}?", hand(give)),
                Question("Add it where, or form with which two?", spots),
            ]
        case Steal(card, number, into):
            home = investment(into) if into else (Spot("alone"),)
            return [
                Question("Steal which Investment?", investment(number)),
                Question("With which Ewing card?", hand(card)),
                Question("Keep it apart, or join it to yours?", home),
            ]
        case Discard(card):
            return [Question("Discard which card?", hand(card))]
    return []


def spots_of(move: Move) -> list[Spot]:
    """Every pick that makes this move."""
    wares = [Spot("row", card) for card in move.cards] if isinstance(move, Buy) else []
    return [spot for stage in _stages(move) for spot in stage.spots] + wares


def leads_with(move: Move, card: Card) -> bool:
    """Whether choosing this card from the hand first can lead to the move."""
    return card == move.give if isinstance(move, Trade) else card in played_from_hand(move)


def _still_wanted(stages: list[Question], picked: Sequence[Spot]) -> Question | None:
    """What a move needs next after these picks, or None if they rule it out."""
    picks = iter(picked)
    for words, spots in stages:
        left = list(spots)
        while left:
            pick = next(picks, None)
            if pick is None:
                return Question(words, tuple(left))
            if pick not in left:
                return None
            left.remove(pick)
    return Question("", ())
