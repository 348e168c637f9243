"""A beginner's rules of thumb, which the lower rungs play by.

A beginner lays down whatever it can as soon as it can, safe or not, and goes out without looking at the
score. It wheels without asking whether a new Ewing card would help. It discards its loneliest card, blind
to what the others collect.
"""

from engine.dallas.bots.position import CASH, COMMODITIES, Position
from engine.dallas.bots.tactics import ALL_IN, invest


def play_turn(position: Position) -> None:
    """A turn with no lapses: how the tycoon imagines any opponent who holds nothing back."""
    wheel(position)
    position.draw()
    invest(position, ALL_IN)
    discard(position)


def wheel(position: Position) -> bool:
    hand = position.hand
    if not position.ewing_deck:
        return False
    if hand.piles[CASH]:
        position.connect(hand.piles[CASH][0])
        return True
    for kind in COMMODITIES:
        idle = hand.ewing[kind] and len(hand.piles[kind]) < 2
        if idle and not any(stake.kind == kind and not stake.protected for stake in position.stakes):
            position.swap(kind)
            return True
    return False


def discard(position: Position) -> None:
    ranked = [
        (kind == CASH, len(pile), pile[0], kind) for kind, pile in enumerate(position.hand.piles) if pile
    ]
    if ranked:
        *_, value, kind = min(ranked)
        position.end_turn((kind, value))
    else:
        position.end_turn(None)
