"""What a seat will see after a move of its own that turns up no hidden card."""

from collections.abc import Callable, Iterable

from engine.dallas.cards import JR, Card
from engine.dallas.moves import Add, Buy, Form, Move, Steal, Trade
from engine.dallas.view import Investment, Played, View

Dealing = Form | Add | Buy | Trade | Steal


def follow(view: View, choose: Callable[[View], Move]) -> list[Move]:
    """Make a plan from a rule that picks one move at a time."""
    moves = []
    while view.hand:
        move = choose(view)
        moves.append(move)
        if not isinstance(move, Dealing):
            break
        view = after(view, move)
    return moves


def after(view: View, move: Dealing) -> View:
    """The move is taken to be legal."""
    seat, hand, row, spent = view.seat, view.hand, view.row, view.spent
    investments = {it.number: it for it in view.investments}
    laid_on = stolen = None
    if isinstance(move, Buy):
        hand, row = _exchange(hand, [move.cash], move.cards), _exchange(row, move.cards)
        spent += (move.cash,)
    elif isinstance(move, Steal):
        hand, stolen = _exchange(hand, [move.card]), investments[move.number]
        laid_on = stolen.plus(move.card)._replace(owner=seat, stolen_by_jr=move.card == JR)
        if move.into is not None:
            del investments[move.number]
            laid_on = investments[move.into].joined(laid_on)
    else:
        if isinstance(move, Trade):
            hand, row = _exchange(hand, [move.give], [move.take]), _exchange(row, [move.take], [move.give])
        use = move.use if isinstance(move, Trade) else move
        if isinstance(use, Form):
            hand = _exchange(hand, use.cards)
            laid_on = Investment(next_number(view), seat, use.cards[0].kind, use.cards)
        else:
            hand, laid_on = _exchange(hand, [use.card]), investments[use.number].plus(use.card)
    if laid_on:
        investments[laid_on.number] = laid_on
    return view._replace(
        hand=hand,
        row=row,
        spent=spent,
        investments=tuple(investments.values()),
        hand_sizes=_with(view.hand_sizes, seat, len(hand)),
        ewing_counts=_with(view.ewing_counts, seat, sum(card.is_ewing for card in hand)),
        over=not hand,
        history=(*view.history, Played(seat, move, laid_on=laid_on, stolen=stolen)),
    )


def next_number(view: View) -> int:
    """Of the next Investment formed. A joined one has left the table, but its number is used up."""
    return 1 + max((played.laid_on.number for played in view.history if played.laid_on), default=0)


def _exchange(pile: Iterable[Card], lost: Iterable[Card], gained: Iterable[Card] = ()) -> tuple[Card, ...]:
    cards = [*pile, *gained]
    for card in lost:
        cards.remove(card)
    return tuple(sorted(cards))


def _with(by_seat: tuple[int, ...], seat: int, count: int) -> tuple[int, ...]:
    return (*by_seat[:seat], count, *by_seat[seat + 1 :])
