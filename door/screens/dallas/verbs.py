"""The kinds of move, each with its key, its page of help, and why it may not be on offer."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from engine.dallas import legal
from engine.dallas.moves import Buy, Connect, Draw, End, Move, Swap
from engine.dallas.view import View


class Verb(NamedTuple):
    key: str
    label: str
    moves: Callable[[View], Sequence[Move]]
    help: str


def _wheels(kind: type[Connect | Swap]) -> Callable[[View], list[Move]]:
    return lambda view: [move for move in legal.wheels(view) if isinstance(move, kind)]


def _a_buy_for_each_cash(view: View) -> list[Buy]:
    cash = [card for card in dict.fromkeys(view.hand) if card.is_cash]
    return [Buy(card, wares) for card in cash if (wares := next(legal.purchases(view.row, card.value), None))]


# The two ways to wheel have a key each, since neither can be taken back.
_BEFORE_DRAWING = (
    Verb("W", "Wheel with Cash", _wheels(Connect), "Wheeling"),
    Verb("X", "Swap a Ewing card", _wheels(Swap), "Wheeling"),
    Verb("D", "Draw", lambda view: [Draw()], "Wheeling"),
)
_DEALS = (
    Verb("F", "Form", legal.forms, "Investments"),
    Verb("A", "Add", legal.adds, "Investments"),
    Verb("B", "Buy", _a_buy_for_each_cash, "Buying and trading"),
    Verb("T", "Trade", legal.trades, "Buying and trading"),
    Verb("S", "Steal", legal.steals, "Stealing"),
)
_DISCARD = Verb("D", "Discard", legal.endings, "A turn")
_END = Verb("E", "End turn", legal.endings, "A turn")

_WHY_NO_WHEEL = {"W": "You have no Cash to wheel with.", "X": "You have no Ewing card to swap."}
_WHY_NO_DEAL = {
    "F": "To form, you need three Assets of one commodity in your hand.",
    "A": "Nothing fits: an Investment needs its Ewing card before it can grow.",
    "B": "To buy, row cards must add up to exactly one of your Cash cards.",
    "T": "To trade, a row Asset of equal value must form or grow an Investment at once.",
    "S": "To steal, you need J.R. or a matching Ewing card, and an unprotected target.",
}


def open_verbs(view: View) -> dict[Verb, Sequence[Move]]:
    """Each kind of move that can be made, with its moves.

    The last is the one that carries the turn on: Draw, Discard or End.
    """
    last = _END if legal.endings(view) == [End()] else _DISCARD
    verbs = (*_DEALS, last) if view.drawn else _BEFORE_DRAWING
    return {verb: moves for verb in verbs if (moves := verb.moves(view))}


def verb_for(move: Move, view: View) -> Verb:
    return next(verb for verb, moves in open_verbs(view).items() if type(moves[0]) is type(move))


def why_not(key: str, view: View) -> str | None:
    """For the key of a verb that is not open."""
    if key in _WHY_NO_WHEEL:
        return "You can only wheel before you draw." if view.drawn else _WHY_NO_WHEEL[key]
    if key not in _WHY_NO_DEAL:
        return None
    if not view.drawn:
        return "Draw your two cards first: press D."
    if key == "A" and not view.owned_by(view.seat):
        return "You have no Investment to add to. Form one from three Assets."
    return _WHY_NO_DEAL[key]
