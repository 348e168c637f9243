"""What a move does. The round, the bots and the screens all learn it here."""

from collections.abc import Iterable, Sequence
from typing import assert_never

from engine.dallas.cards import JR, Card
from engine.dallas.moves import Add, Buy, Connect, Discard, Draw, End, Form, Move, Quit, Steal, Swap, Trade
from engine.dallas.view import Investment, Played, View


def after(view: View, move: Move, got: tuple[Card, ...] = ()) -> View:
    """What the mover sees once it has made this move, which is taken to be legal.

    A wheel or the draw brings hidden cards. Only the round knows them, and it passes them as `got`.
    """
    played = Played(view.seat, move, got)
    match move:
        case Connect(cash):
            view = _holding(view, [cash], got)._replace(
                spent=(*view.spent, cash), ewing_deck_size=view.ewing_deck_size - 1, wheeled=True
            )
        case Swap(card):
            assert card  # only other seats see a swap with no card
            view = _holding(view, [card], got)._replace(wheeled=True)
        case Draw():
            view = _holding(view, [], got)._replace(deck_size=view.deck_size - len(got), drawn=True)
        case Form() | Add():
            view, played = _invested(view, move, played)
        case Buy(cash, cards):
            row = _exchange(view.row, cards, [])
            view = _holding(view, [cash], cards)._replace(row=row, spent=(*view.spent, cash))
        case Trade(give, take, use):
            view = _holding(view, [give], [take])._replace(row=_exchange(view.row, [take], [give]))
            view, played = _invested(view, use, played)
        case Steal():
            view, played = _stolen(view, move)
        case Discard(card):
            view = _turn_ended(_holding(view, [card], [])._replace(row=_exchange(view.row, [], [card])))
        case End():
            view = _turn_ended(view)
        case Quit():
            view = view._replace(over=True)
        case _:
            assert_never(move)
    return view._replace(over=view.over or not view.hand, history=(*view.history, played))


def _invested(view: View, move: Form | Add, played: Played) -> tuple[View, Played]:
    investments, formed = _by_number(view), view.formed
    if isinstance(move, Form):
        formed += 1
        cards, grown = move.cards, Investment(formed, view.seat, move.cards[0].kind, move.cards)
    else:
        cards, grown = (move.card,), investments[move.number].plus(move.card)
    investments[grown.number] = grown
    view = _holding(view, cards, [])._replace(investments=tuple(investments.values()), formed=formed)
    return view, played._replace(laid_on=grown)


def _stolen(view: View, move: Steal) -> tuple[View, Played]:
    investments = _by_number(view)
    prize = investments[move.number]
    loot = prize.plus(move.card)._replace(owner=view.seat, stolen_by_jr=move.card == JR)
    if move.into is not None:
        del investments[move.number]
        loot = investments[move.into].joined(loot)
    investments[loot.number] = loot
    view = _holding(view, [move.card], [])._replace(investments=tuple(investments.values()))
    return view, Played(view.seat, move, laid_on=loot, stolen=prize)


def _turn_ended(view: View) -> View:
    if not view.hand or not view.deck_size:
        return view._replace(over=True)
    return view._replace(turn=(view.seat + 1) % view.players, wheeled=False, drawn=False)


def _holding(view: View, lost: Sequence[Card], gained: Sequence[Card]) -> View:
    hand = _exchange(view.hand, lost, gained)
    sizes, ewing = list(view.hand_sizes), list(view.ewing_counts)
    sizes[view.seat], ewing[view.seat] = len(hand), sum([card.is_ewing for card in hand])
    return view._replace(hand=hand, hand_sizes=tuple(sizes), ewing_counts=tuple(ewing))


def _exchange(pile: Iterable[Card], lost: Iterable[Card], gained: Iterable[Card]) -> tuple[Card, ...]:
    cards = [*pile, *gained]
    for card in lost:
        cards.remove(card)
    return tuple(sorted(cards))


def _by_number(view: View) -> dict[int, Investment]:
    return {it.number: it for it in view.investments}
