"""Whether a move is legal, and if not, why. It needs only the mover's view."""

from collections.abc import Sequence
from typing import assert_never

from engine.dallas.cards import JR, Card, worth
from engine.dallas.moves import Add, Buy, Connect, Discard, Draw, End, Form, Move, Quit, Steal, Swap, Trade
from engine.dallas.view import Investment, View
from engine.errors import IllegalMove
from engine.money import short_dollars


def check(view: View, move: Move) -> None:
    """Raise IllegalMove unless the seat that has this view may make this move now."""
    _require(not view.over, "The round is over.")
    _require(view.turn == view.seat or isinstance(move, Quit), "It is not your turn.")
    if isinstance(move, Connect | Swap):
        _check_wheel(view, move)
    elif isinstance(move, Draw):
        _require(not view.drawn, "You have already drawn this turn.")
    elif not isinstance(move, Quit):
        _require(view.drawn, "Draw your two cards first.")
        _check_after_draw(view, move)


def _check_wheel(view: View, move: Connect | Swap) -> None:
    _require(not view.drawn, "You can only wheel before you draw.")
    _require(not view.wheeled, "You can only wheel once a turn.")
    _require(view.ewing_deck_size > 0, "The Ewing deck is empty.")
    if isinstance(move, Connect):
        _require(move.cash.is_cash, "Only Cash buys an Ewing card.")
        _require_held(view.hand, [move.cash])
    elif move.card and move.card.is_ewing:
        _require_held(view.hand, [move.card])
    else:
        raise IllegalMove("Only an Ewing card can be swapped.")


def _check_after_draw(view: View, move: Form | Add | Buy | Trade | Steal | Discard | End) -> None:
    match move:
        case Form() | Add():
            _check_investing(view, view.hand, move)
        case Buy():
            _check_buy(view, move)
        case Trade():
            _check_trade(view, move)
        case Steal():
            _check_steal(view, move)
        case Discard(card):
            _require(not card.is_ewing, "An Ewing card cannot be discarded.")
            _require_held(view.hand, [card])
        case End():
            _require(all(card.is_ewing for card in view.hand), "Discard a card to end your turn.")
        case _:
            assert_never(move)


def _check_investing(view: View, hand: Sequence[Card], move: Form | Add) -> None:
    if isinstance(move, Form):
        alike = len(move.cards) == 3 and all(c.is_asset and c.kind == move.cards[0].kind for c in move.cards)
        _require(alike, "An Investment is formed from exactly three Assets of one commodity.")
        _require_held(hand, move.cards)
        return
    _require_held(hand, [move.card])
    investment = _own(view, move.number)
    if not investment.takes(move.card):
        raise IllegalMove(misfit(investment, move.card))


def misfit(investment: Investment, card: Card) -> str:
    """Why an Investment does not take this card."""
    name = investment.kind.label
    if card.is_cash or card.kind == investment.kind:
        return f"That {name} Investment is not open: add an Ewing {name} card first."
    return f"{card.label} does not fit an Investment in {name}."


def _check_buy(view: View, move: Buy) -> None:
    _require(move.cash.is_cash, "Only Cash buys from the row.")
    _require_held(view.hand, [move.cash])
    _require_held(view.row, move.cards, "the row")
    _require(any(card.is_asset for card in move.cards), "A purchase must include an Asset.")
    if (price := worth(move.cards)) != move.cash.value:
        raise IllegalMove(
            f"Those cards come to {short_dollars(price)}, not exactly {short_dollars(move.cash.value)}."
        )


def _check_trade(view: View, move: Trade) -> None:
    _require(move.give.is_asset and move.take.is_asset, "Only Assets are traded.")
    _require(move.give.value == move.take.value, "A trade is for an Asset of the same value.")
    _require_held(view.hand, [move.give])
    _require_held(view.row, [move.take], "the row")
    used = move.use.cards if isinstance(move.use, Form) else (move.use.card,)
    _require(move.take in used, "The card you take must go straight into an Investment.")
    hand = [*view.hand, move.take]
    hand.remove(move.give)
    _check_investing(view, hand, move.use)


def _check_steal(view: View, move: Steal) -> None:
    _require(move.card.is_ewing, "Only an Ewing card steals.")
    _require_held(view.hand, [move.card])
    prize = _find(view, move.number)
    name = prize.kind.label
    _require(prize.owner != view.seat, "That Investment is already yours.")
    _require(not prize.protected, "That Investment is protected, even against a J.R.")
    _require(
        move.card == JR or move.card.kind == prize.kind, f"It takes Ewing {name} or J.R. to steal {name}."
    )
    if move.into is not None:
        _require(_own(view, move.into).kind == prize.kind, f"Stolen {name} can only join your own {name}.")


def _find(view: View, number: int) -> Investment:
    investment = view.investment(number)
    if investment is None:
        raise IllegalMove(f"There is no Investment {number}.")
    return investment


def _own(view: View, number: int) -> Investment:
    investment = _find(view, number)
    _require(investment.owner == view.seat, f"Investment {number} is not yours.")
    return investment


def _require_held(pile: Sequence[Card], cards: Sequence[Card], place: str = "your hand") -> None:
    for card in cards:
        held = pile.count(card)
        if held < cards.count(card):
            raise IllegalMove(f"There is {f'only {held}' if held else 'no'} {card.label} in {place}.")


def _require(condition: bool, reason: str) -> None:
    if not condition:
        raise IllegalMove(reason)
