"""Where each card lies and which key it has, worked out from the round's moves.

Few cards move when others come and go, which is easier on the eye, on the mouse and on a slow line.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile

from engine.dallas.cards import Card
from engine.dallas.moves import Add, Buy, Connect, Discard, Draw, Form, Move, Steal, Swap, Trade
from engine.dallas.view import Played, View

# One for every different card. None starts a move, answers a question or is a side key.
HAND_KEYS = "1234567890CGJKMPRVZ-=;,.'`!@#%&*+<:^~"

_RowMove = Buy | Trade | Discard
_Change = tuple[Sequence[Card], Sequence[Card]]  # the cards that left, and those that came
Places = tuple[Card | None, ...]  # None where a card has gone


def this_turn(view: View) -> list[Played]:
    """The moves so far of the turn in play."""
    return list(takewhile(lambda played: played.seat == view.turn, reversed(view.history)))[::-1]


def played_from_hand(move: Move) -> list[Card]:
    match move:
        case Connect(card) | Swap(Card() as card) | Add(card) | Buy(card) | Steal(card) | Discard(card):
            return [card]
        case Form(cards):
            return list(cards)
        case Trade(give, take, use):
            used = played_from_hand(use)
            used.remove(take)
            return [give, *used]
    return []


def hand_keys(view: View) -> dict[Card, str]:
    """For the viewer's own turn, all through which a card keeps its key. Equal cards share one."""
    held = list(view.hand)
    came: list[Card] = []
    for played in this_turn(view):
        held += played_from_hand(played.move)
        came += _bought(played.move) or played.got
    at_first = sorted((Counter(held) - Counter(came)).elements())
    return dict(zip(dict.fromkeys([*at_first, *came]), HAND_KEYS, strict=False))


def hand_places(view: View) -> Places:
    """Sorted between turns. On the viewer's own it is in the order of its keys, so new cards come last."""
    if view.turn != view.seat:
        return view.hand
    moves = (played.move for played in reversed(this_turn(view)))
    since = takewhile(lambda move: not isinstance(move, Draw | Connect | Swap), moves)
    held = [*view.hand, *(card for move in since for card in played_from_hand(move))]
    return _still_there(sorted(held, key=[*hand_keys(view)].index), view.hand)


def row_places(view: View) -> Places:
    """A card that comes goes last, or in the place of one that went. The last cards fill other gaps."""
    moves = (played.move for played in view.history)
    return _row_after(tuple(move for move in moves if isinstance(move, _RowMove)), view.row)


@lru_cache(maxsize=1024)  # every seat sees the same row, and most moves leave it alone
def _row_after(moves: Sequence[_RowMove], row: Sequence[Card]) -> Places:
    changes = [_row_change(move) for move in moves]
    at_first = Counter(row)
    for gone, come in changes:
        at_first.update(gone)
        at_first.subtract(come)
    places = sorted(at_first.elements())
    for gone, come in changes:
        places += come
        for card in gone:
            places[places.index(card)] = places[-1]
            places.pop()
    return _still_there(places, row)


def _bought(move: Move) -> Sequence[Card]:
    return move.cards if isinstance(move, Buy) else ()


def _row_change(move: _RowMove) -> _Change:
    if isinstance(move, Trade):
        return [move.take], [move.give]
    return (move.cards, []) if isinstance(move, Buy) else ([], [move.card])


def _still_there(places: Sequence[Card | None], cards: Sequence[Card]) -> Places:
    left = list(cards)
    kept = [left.pop(left.index(card)) if card and card in left else None for card in places]
    while kept and kept[-1] is None:
        kept.pop()
    return tuple(kept)
