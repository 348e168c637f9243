"""The fixed opponent that the others are measured against. Never tune it: a test holds its every move.

Each turn it buys a Ewing card with its cheapest Cash if it can, else swaps one that it has no use for.
It then repeats until nothing applies: steal the richest Investment it can; add every card that fits;
form every three, trading or buying from the row to complete or grow one. It discards its loneliest,
cheapest Asset, and Cash last.

It shares no rule of thumb with the other bots, so that tuning them cannot move it.
"""

from engine.dallas import legal
from engine.dallas.after import after
from engine.dallas.cards import JR, Card, Kind, worth
from engine.dallas.moves import Add, Buy, Connect, Dealing, Discard, Draw, End, Form, Move, Steal, Swap, Trade
from engine.dallas.view import View


def plan(view: View) -> list[Move]:
    moves = [_choose(view)]
    while isinstance(moves[-1], Dealing) and not (view := after(view, moves[-1])).over:
        moves.append(_choose(view))
    return moves


def _choose(view: View) -> Move:
    if not view.drawn:
        return _wheel(view) or Draw()
    return _steal(view) or _add(view) or _form(view) or _trade(view) or _buy(view) or _discard(view)


def _wheel(view: View) -> Connect | Swap | None:
    if not legal.wheels(view):
        return None
    if cash := [card for card in view.hand if card.is_cash]:
        return Connect(min(cash))
    return next((Swap(card) for card in view.hand if card.is_ewing and not _has_use(view, card)), None)


def _has_use(view: View, ewing: Card) -> bool:
    """A J.R. always has. Another needs an Investment to be laid on, or a pair in hand to build on."""
    in_reach = (it for it in view.investments if it.owner == view.seat or not it.protected)
    return ewing == JR or any(it.kind == ewing.kind for it in in_reach) or _held(view, ewing.kind) >= 2


def _steal(view: View) -> Steal | None:
    """With the commodity's card rather than a J.R., and joined to its own richest if it has one."""
    return max(
        legal.steals(view),
        key=lambda steal: (_worth(view, steal.number), steal.card != JR, _worth(view, steal.into)),
        default=None,
    )


def _add(view: View) -> Add | None:
    """The dearest card first, to the richest Investment that it would open or protect, else the richest."""

    def merit(add: Add) -> tuple[int, bool, int]:
        it = view.investment(add.number)
        assert it
        improves = add.card.is_ewing and not (it.protected if add.card == JR else it.open)
        return add.card.value, improves, it.worth

    return max(legal.adds(view), key=merit, default=None)


def _form(view: View) -> Form | None:
    return max(legal.forms(view), key=lambda form: worth(form.cards), default=None)


def _trade(view: View) -> Trade | None:
    """For the most money laid down, giving its loneliest card."""

    def merit(trade: Trade) -> tuple[int, int]:
        laid = worth(trade.use.cards) if isinstance(trade.use, Form) else trade.take.value
        return laid, -_held(view, trade.give.kind)

    return max(legal.trades(view), key=merit, default=None)


def _buy(view: View) -> Buy | None:
    """For the most money in Assets that complete or grow an Investment, then for the fewest cards."""
    own = view.owned_by(view.seat)

    def useful(buy: Buy) -> int:
        assets = [card for card in buy.cards if card.is_asset]
        kinds = [card.kind for card in assets]
        return worth(
            card
            for card in assets
            if _held(view, card.kind) + kinds.count(card.kind) >= 3 or any(it.takes(card) for it in own)
        )

    best = max(legal.buys(view), key=lambda buy: (useful(buy), -len(buy.cards)), default=None)
    return best if best and useful(best) else None


def _discard(view: View) -> Discard | End:
    cards = [card for card in view.hand if not card.is_ewing]
    if not cards:
        return End()
    return Discard(min(cards, key=lambda card: (card.is_cash, _held(view, card.kind), card.value)))


def _held(view: View, kind: Kind) -> int:
    return sum(card.kind == kind and card.is_asset for card in view.hand)


def _worth(view: View, number: int | None) -> int:
    return sum(it.worth for it in view.investments if it.number == number)
