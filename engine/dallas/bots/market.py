"""Getting wanted cards out of the row, by trade or by purchase."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, combinations_with_replacement

from engine.dallas.bots.position import CASH, Dallas, Position, Stake

_OUT_OF_REACH = 8  # more cards than any purchase takes
_VALUES = (10, 8, 5, 3, 2)
# Every way to make up each Cash card's value, fewest cards first. $1.5M takes seven cards at most.
_CHANGE = {
    price: [
        way for n in range(1, 8) for way in combinations_with_replacement(_VALUES, n) if sum(way) == price
    ]
    for price in (15, *_VALUES)
}


def trade_to_form(position: Position, kind: int, spare: Sequence[int]) -> Stake | None:
    """Make a three of a pair, with the dearest card that one of the `spare` kinds can be traded for."""
    piles = position.hand.piles
    for value in reversed(position.row[kind]):
        for give in spare:
            if give != kind and value in piles[give]:
                three = [*piles[kind][-2:], value]
                position.trade(give, kind, value)
                return position.form(kind, three)
    return None


def trade_to_add(position: Position, stake: Stake, spare: Sequence[int]) -> None:
    """Trade cards of the `spare` kinds for all that the row has to grow this Investment."""
    piles, kind = position.hand.piles, stake.kind
    for value in position.row[kind][::-1]:
        for give in spare:
            if give != kind and value in piles[give]:
                position.trade(give, kind, value)
                position.add(kind, value, stake)
                break


def best_purchase(
    position: Position, short: Sequence[int], bonuses: Sequence[int], clutter: int
) -> tuple[int, list[Dallas]] | None:
    """The Cash to spend and the cards to take, if any purchase gains.

    For each kind, `short` is how many cards the mover lacks before that kind is of use (0 if it is
    already), and `bonuses` is the gain in getting them all. Any other card taken costs `clutter`.
    A row can offer hundreds of purchases, so this tries one for each way of making up the price.
    """
    row = position.row
    prices = tuple(sorted(chain.from_iterable(row)))
    ways = [way for cash in position.hand.piles[CASH] for way in _ways_to_spend(cash, prices)]
    if not ways:
        return None
    by_value: dict[int, list[int]] = {value: [] for value in prices}
    # First the last card of a three, then cards that can be laid anyway, then the longer shots.
    for _, _, kind in sorted([(short[kind] or 1.5, -bonuses[kind], kind) for kind in range(CASH + 1)]):
        for value in row[kind]:
            by_value[value].append(kind)
    most, best = 0.0, None
    for way in ways:
        cards = [(by_value[value][nth], value) for value, nth in way]
        if min(cards)[0] != CASH and (gain := _gain(cards, short, bonuses, clutter)) > most:
            most, best = gain, cards
    return (sum(value for _, value in best), best) if best else None


def splurge(position: Position) -> bool:
    """Buy more of any kind that the hand holds, and whatever makes up the price. Returns whether it could."""
    short = [0 if pile else _OUT_OF_REACH for pile in position.hand.piles]
    if purchase := best_purchase(position, short, [0] * len(short), 0):
        position.buy(*purchase)
    return purchase is not None


@lru_cache(maxsize=4096)
def _ways_to_spend(cash: int, prices: tuple[int, ...]) -> list[list[tuple[int, int]]]:
    """The ways that a row with these values allows: each card as its value, and which card of that value."""
    return [
        [(value, way[:i].count(value)) for i, value in enumerate(way)]
        for way in _CHANGE[cash]
        if all(way.count(value) <= prices.count(value) for value in way)
    ]


def _gain(cards: list[Dallas], short: Sequence[int], bonuses: Sequence[int], clutter: int) -> float:
    kinds = [kind for kind, _ in cards]
    gain = 0.0
    for i, (kind, value) in enumerate(cards):
        nth = kinds[: i + 1].count(kind)
        if not short[kind]:
            gain += value
        elif nth <= short[kind] <= kinds.count(kind):
            gain += value + bonuses[kind] / short[kind]
        else:
            gain -= clutter
    return gain
