"""The kinds of move, each with its key, its page of help, and why it may not be on offer."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from engine.dallas import legal
from engine.dallas.after import after
from engine.dallas.cards import JR
from engine.dallas.moves import Add, Buy, Draw, End, Move
from engine.dallas.view import View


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

_NOTHING_FITS = "Nothing fits: an Investment needs its own Ewing card before it takes more."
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
