"""What a player can do: the kinds of move, the picks that make one, and the warning before going out."""

from collections.abc import Callable, Sequence
from functools import reduce
from itertools import islice
from typing import NamedTuple

from door.games.dallas.looks import Spot, shortened
from door.games.dallas.places import played_from_hand
from door.games.dallas.seats import totals
from engine.dallas import legal
from engine.dallas.after import after
from engine.dallas.cards import JR, Card, worth
from engine.dallas.moves import Add, Buy, Connect, Discard, Draw, End, Form, Move, Steal, Swap, Trade
from engine.dallas.view import View
from engine.money import short_dollars

FROM_ROW = "Pick from the row"
JOIN_OR_NOT = "Join it to your own for good, or keep it apart?"


class Verb(NamedTuple):
    key: str
    label: str
    moves: Callable[[View], Sequence[Move]]
    help: str
    final: bool = False  # its moves cannot be taken back


def _a_buy_for_each_cash(view: View) -> list[Buy]:
    cash = [card for card in dict.fromkeys(view.hand) if card.is_cash]
    return [Buy(card, wares) for card in cash if (wares := next(legal.purchases(view.row, card.value), None))]


# A final move ends on a key that makes no final move at the question after it, so doubling it is harmless.
WHEEL = Verb("W", "Wheel", legal.wheels, "Wheeling", final=True)
DRAW = Verb("D", "Draw", lambda view: [Draw()], "Wheeling", final=True)
_DEALS = (
    Verb("F", "Form", legal.forms, "Investments"),
    ADD := Verb("A", "Add", legal.adds, "Investments"),
    Verb("B", "Buy", _a_buy_for_each_cash, "Buying and trading"),
    Verb("T", "Trade", legal.trades, "Buying and trading"),
    Verb("S", "Steal", legal.steals, "Stealing"),
)
DISCARD = Verb("X", "Discard", legal.endings, "A turn", final=True)
_END = DISCARD._replace(label="End turn")
ADD_ALL_KEY = "E"

_NOTHING_FITS = "Nothing fits: to add Assets or Cash, first add the matching Ewing card."
_WHY_NO_DEAL = {
    "F": "To form, you need three Assets of one commodity in your hand.",
    "A": _NOTHING_FITS,
    ADD_ALL_KEY: _NOTHING_FITS,
    "B": "To buy, row cards must add up to exactly one of your Cash cards.",
    "T": "To trade, a row Asset of equal value must form or grow an Investment at once.",
    "S": "To steal, you need J.R. or a matching Ewing card, and a target at risk.",
    "X": "Ewing cards cannot be discarded.",
}


def open_verbs(view: View) -> dict[Verb, Sequence[Move]]:
    """Each kind of move that can be made, with its moves."""
    last = _END if legal.endings(view) == [End()] else DISCARD
    verbs = (last, *_DEALS) if view.drawn else (DRAW, WHEEL)
    return {verb: moves for verb in verbs if (moves := verb.moves(view))}


def verb_for(move: Move, view: View) -> Verb:
    return next(verb for verb, moves in open_verbs(view).items() if type(move) in map(type, moves))


def all_that_fits(view: View) -> list[Add]:
    """Ewing cards go first, as they make room for more. J.R. protects most; the rest go where it is safe."""

    def merit(move: Add) -> tuple[bool, bool, int]:
        target = view.investment(move.number)
        assert target
        if move.card.is_ewing:
            return True, not (target.protected if move.card == JR else target.open), target.worth
        return False, target.protected, target.worth

    moves = []
    while adds := legal.adds(view):
        moves.append(max(adds, key=merit))
        view = after(view, moves[-1])
    return moves


def why_not(key: str, view: View) -> str | None:
    """For the key of a verb that is not open."""
    if key == DRAW.key:
        return f"You have drawn. To end your turn, press {DISCARD.key} and discard."
    if key == WHEEL.key:
        if view.drawn:
            return "You can only wheel before you draw."
        return "To wheel, you need Cash or a Ewing card, and the Ewing deck must have a card."
    if key not in _WHY_NO_DEAL:
        return None
    if not view.drawn:
        return "Draw your two cards first: press D."
    if key in (ADD.key, ADD_ALL_KEY) and not view.owned_by(view.seat):
        return "You have no Investment to add to. Form one from three Assets."
    return _WHY_NO_DEAL[key]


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
    ways = list(islice(legal.purchases(view.row, cash.value, wares), 2))
    if len(ways) == 1:
        return Buy(cash, ways[0])
    left = (card for card in set(view.row) if view.row.count(card) > wares.count(card))
    fitting = (card for card in left if any(legal.purchases(view.row, cash.value, [*wares, card])))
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
                Question(JOIN_OR_NOT, home),
            ]
        case Discard(card):
            return [Question("Discard which card?", hand(card))]
    return []


def spots_of(move: Move) -> list[Spot]:
    """Every pick that makes this move."""
    wares = [Spot("row", card) for card in move.cards] if isinstance(move, Buy) else []
    return [spot for stage in _stages(move) for spot in stage.spots] + wares


def involving(view: View, moves: Sequence[Move], spot: Spot) -> list[Move]:
    """Those of one verb's moves that can start from this spot."""
    if not isinstance(card := spot.what, Card):
        return [move for move in moves if isinstance(move, Add | Steal) and move.number == spot.what]
    if spot.place == "hand":
        return [move for move in moves if _leads_with(move, card)]
    buys = [
        Buy(move.cash, wares)
        for move in moves
        if isinstance(move, Buy) and (wares := next(legal.purchases(view.row, move.cash.value, [card]), None))
    ]
    return [*buys, *(move for move in moves if isinstance(move, Trade) and move.take == card)]


def _leads_with(move: Move, card: Card) -> bool:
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


def going_out_warning(view: View, moves: Sequence[Move], names: Sequence[str]) -> str | None:
    """For moves that would end the round with the player behind."""
    if isinstance(moves[0], Connect | Swap | Draw) or (view := reduce(after, moves, view)).hand:
        return None
    now, scores = totals(view), [view.standing(seat) for seat in range(view.players)]
    best, names = max(now), shortened(names)
    if now[view.seat] < best:
        leader, gap = names[now.index(best)], short_dollars(best - now[view.seat])
        if best >= view.target and now.count(best) == 1:
            return f"Going out now hands {leader} the game, by {gap}. Go out anyway?"
        return f"Going out now leaves you {gap} behind {leader}. Go out anyway?"
    if best < view.target and scores[view.seat] < max(scores):
        leader, gap = names[scores.index(max(scores))], short_dollars(max(scores) - scores[view.seat])
        return f"Going out now leaves you {gap} behind {leader} this round. Go out anyway?"
    return None
