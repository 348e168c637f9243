"""Where each card lies and which key it has, worked out from the round's moves.

Cards stay put when others leave, which is easier on the eye, on the mouse and on a slow line.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import takewhile

from engine.dallas.cards import Card
from engine.dallas.moves import Add, Buy, Connect, Discard, Draw, Form, Move, Steal, Swap, Trade
from engine.dallas.view import Played, View

# One for every different card. None starts a move, answers a question or is a side key.
HAND_KEYS = "1234567890CGJKMPRVZ-=;,.'`!@#%&*+<>^~"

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
        came += played.move.cards if isinstance(played.move, Buy) else played.got
    at_first = sorted((Counter(held) - Counter(came)).elements())
    return dict(zip(dict.fromkeys([*at_first, *came]), HAND_KEYS, strict=False))


def hand_places(view: View) -> Places:
    """The hand is sorted, and closed up at each draw."""
    own = (played.move for played in reversed(view.history) if played.seat == view.seat)
    since_drawing = takewhile(lambda move: not isinstance(move, Draw), own)
    gone = [card for move in since_drawing for card in played_from_hand(move)]
    return _still_there(sorted([*view.hand, *gone]), view.hand)


def row_places(view: View) -> Places:
    """A card that joins the row takes the first free place."""
    changes = [
        _row_change(each.move) for each in view.history if isinstance(each.move, Buy | Trade | Discard)
    ]
    dealt = Counter(view.row)
    for taken, given in changes:
        dealt.update(taken)
        dealt.subtract(given)
    places: list[Card | None] = [*sorted(dealt.elements())]
    for taken, given in changes:
        for card in taken:
            places[places.index(card)] = None
        for card in given:
            free = [*places, None].index(None)
            places[free : free + 1] = [card]
    return _still_there(places, view.row)


def _row_change(move: Buy | Trade | Discard) -> tuple[Sequence[Card], Sequence[Card]]:
    if isinstance(move, Trade):
        return [move.take], [move.give]
    return (move.cards, []) if isinstance(move, Buy) else ([], [move.card])


def _still_there(places: Sequence[Card | None], cards: Sequence[Card]) -> Places:
    left = list(cards)
    kept = [left.pop(left.index(card)) if card and card in left else None for card in places]
    while kept and kept[-1] is None:
        kept.pop()
    return tuple(kept)
