"""The moves open to a seat, each listed once however many equal cards could make it.

The lists by kind take for granted that it is the seat's turn, and (wheels apart) that it has drawn.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations

from engine.dallas.cards import COMMODITIES, JR, Card, Kind, worth
from engine.dallas.moves import Add, Buy, Connect, Discard, Draw, End, Form, Move, Steal, Swap, Trade
from engine.dallas.view import View


def legal_moves(view: View) -> list[Move]:
    """Everything but Quit, which is legal for as long as the round lasts."""
    if view.over or view.turn != view.seat:
        return []
    if not view.drawn:
        return [*wheels(view), Draw()]
    return [*forms(view), *adds(view), *buys(view), *trades(view), *steals(view), *endings(view)]


def wheels(view: View) -> list[Connect | Swap]:
    if view.drawn or view.wheeled or not view.ewing_deck_size:
        return []
    return [Connect(c) if c.is_cash else Swap(c) for c in _distinct(view.hand) if not c.is_asset]


def forms(view: View) -> list[Form]:
    return [Form(three) for kind in COMMODITIES for three in _sets(view.hand, kind, 3)]


def adds(view: View) -> list[Add]:
    own = view.owned_by(view.seat)
    return [Add(card, it.number) for card in _distinct(view.hand) for it in own if it.takes(card)]


def buys(view: View) -> Iterator[Buy]:
    """Lazily, since one Cash card can make several hundred purchases."""
    for cash in _distinct(view.hand):
        if cash.is_cash:
            yield from (Buy(cash, cards) for cards in purchases(view.row, cash.value))


def purchases(row: Sequence[Card], price: int, including: Sequence[Card] = ()) -> Iterator[tuple[Card, ...]]:
    """Each choice of cards from a sorted row that holds an Asset and comes to exactly this price."""
    rest = list(row)
    for card in including:
        rest.remove(card)
    return _choose(rest, 0, price - worth(including), tuple(including), any(c.is_asset for c in including))


def _choose(
    row: list[Card], start: int, left: int, chosen: tuple[Card, ...], has_asset: bool
) -> Iterator[tuple[Card, ...]]:
    if left <= 0:
        if left == 0 and has_asset:
            yield chosen
        return
    for i in range(start, len(row)):
        card = row[i]
        if card.value > left or (i > start and card == row[i - 1]):
            continue
        if not has_asset and not card.is_asset:
            return  # Cash sorts last, so no Asset is left to take
        yield from _choose(row, i + 1, left - card.value, (*chosen, card), True)


def trades(view: View) -> list[Trade]:
    own = view.owned_by(view.seat)
    wares = [card for card in _distinct(view.row) if card.is_asset]
    found = []
    for give in _distinct(view.hand):
        if not give.is_asset:
            continue
        rest = list(view.hand)
        rest.remove(give)
        for take in wares:
            if take.value == give.value:
                found += [Trade(give, take, Add(take, it.number)) for it in own if it.takes(take)]
                found += [Trade(give, take, Form((take, *pair))) for pair in _sets(rest, take.kind, 2)]
    return found


def steals(view: View) -> list[Steal]:
    own = view.owned_by(view.seat)
    return [
        Steal(card, prize.number, into)
        for prize in view.investments
        if prize.owner != view.seat and not prize.protected
        for card in _distinct(view.hand)
        if card == JR or (card.is_ewing and card.kind == prize.kind)
        for into in (None, *(it.number for it in own if it.kind == prize.kind))
    ]


def endings(view: View) -> list[Discard | End]:
    discards: list[Discard | End] = [Discard(card) for card in _distinct(view.hand) if not card.is_ewing]
    return discards or [End()]


def _distinct(cards: Sequence[Card]) -> list[Card]:
    return list(dict.fromkeys(cards))


def _sets(hand: Sequence[Card], kind: Kind, size: int) -> list[tuple[Card, ...]]:
    assets = [card for card in hand if card.kind == kind and not card.is_ewing]
    return list(dict.fromkeys(combinations(assets, size)))
