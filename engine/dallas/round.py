"""One round of Dallas: the true state, hidden cards and all."""

from copy import copy
from operator import attrgetter
from typing import assert_never

from engine.dallas.cards import EWING_VALUE, JR, Card
from engine.dallas.deal import Deal
from engine.dallas.moves import Add, Buy, Connect, Discard, Draw, End, Form, Move, Quit, Steal, Swap, Trade
from engine.dallas.referee import check
from engine.dallas.view import WATCHER, Investment, Played, View

HAND = 7
ROW = 2
DRAW = 2

_is_ewing = attrgetter("is_ewing")


class Round:
    def __init__(self, deal: Deal, number: int, totals: tuple[int, ...], target: int) -> None:
        """`totals` holds each seat's score before this round, and so gives the number of players."""
        self.deal = deal
        self.number = number
        self.totals = totals
        self.target = target
        self.deck = list(deal.deck)
        self.ewing = list(deal.ewing)
        players = len(totals)
        self.turn = (deal.dealer + 1) % players
        self.hands: list[list[Card]] = [[] for _ in totals]
        for i in range(players):
            self.hands[(self.turn + i) % players] = _take(self.deck, HAND) + _take(self.ewing, 1)
        self.row = _take(self.deck, ROW)
        self.spent: list[Card] = []
        self.investments: dict[int, Investment] = {}
        self.formed = 0
        self.wheeled = self.drawn = self.over = False
        self.moves: list[Move] = []
        self._seen: dict[int, tuple[Played, ...]] = dict.fromkeys([*range(players), WATCHER], ())

    def copy(self) -> "Round":
        twin = copy(self)
        twin.deck, twin.ewing, twin.row, twin.spent = map(list, (self.deck, self.ewing, self.row, self.spent))
        twin.hands, twin.moves = list(map(list, self.hands)), list(self.moves)
        twin.investments, twin._seen = dict(self.investments), dict(self._seen)
        return twin

    def view(self, seat: int) -> View:
        return View(
            seat=seat,
            hand=() if seat == WATCHER else tuple(sorted(self.hands[seat])),
            row=tuple(sorted(self.row)),
            investments=tuple(self.investments.values()),
            hand_sizes=tuple(map(len, self.hands)),
            ewing_counts=self._ewing_counts(),
            deck_size=len(self.deck),
            ewing_deck_size=len(self.ewing),
            spent=tuple(self.spent),
            dealer=self.deal.dealer,
            turn=self.turn,
            wheeled=self.wheeled,
            drawn=self.drawn,
            over=self.over,
            history=self._seen[seat],
            round_number=self.number,
            totals=self.totals,
            target=self.target,
        )

    def scores(self) -> list[int]:
        scores = [-EWING_VALUE * count for count in self._ewing_counts()]
        for investment in self.investments.values():
            scores[investment.owner] += investment.worth
        return scores

    def play(self, move: Move) -> None:
        """Make a move for the seat whose turn it is, or raise IllegalMove and change nothing."""
        seat = self.turn
        check(self.view(seat), move)
        own = self._apply(seat, move)
        # Only wheeling and drawing bring secret cards, and only a swap gives one up.
        public = Played(seat, Swap(None) if isinstance(move, Swap) else move) if own.got else own
        for viewer in self._seen:
            self._seen[viewer] += (own if viewer == seat else public,)
        self.moves.append(move)
        turn_ended = isinstance(move, Discard | End)
        if isinstance(move, Quit) or not self.hands[seat] or (turn_ended and not self.deck):
            self.over = True
        elif turn_ended:
            self.turn = (seat + 1) % len(self.hands)
            self.wheeled = self.drawn = False

    def _ewing_counts(self) -> tuple[int, ...]:
        return tuple([sum(map(_is_ewing, hand)) for hand in self.hands])

    def _apply(self, seat: int, move: Move) -> Played:
        hand = self.hands[seat]
        got: list[Card] = []
        match move:
            case Connect(cash):
                _move(cash, hand, self.spent)
                got, self.wheeled = _take(self.ewing, 1), True
            case Swap(card):
                assert card  # the referee has seen to it
                _move(card, hand, self.ewing)
                got, self.wheeled = _take(self.ewing, 1), True
            case Draw():
                got, self.drawn = _take(self.deck, DRAW), True
            case Form() | Add():
                return Played(seat, move, laid_on=self._invest(seat, move))
            case Buy(cash, cards):
                _move(cash, hand, self.spent)
                for card in cards:
                    _move(card, self.row, hand)
            case Trade(give, take, use):
                _move(take, self.row, hand)
                _move(give, hand, self.row)
                return Played(seat, move, laid_on=self._invest(seat, use))
            case Steal():
                return self._steal(seat, move)
            case Discard(card):
                _move(card, hand, self.row)
            case End() | Quit():
                pass
            case _:
                assert_never(move)
        hand += got
        return Played(seat, move, tuple(got))

    def _invest(self, seat: int, move: Form | Add) -> Investment:
        if isinstance(move, Form):
            self.formed += 1
            cards, investment = move.cards, Investment(self.formed, seat, move.cards[0].kind, move.cards)
        else:
            cards, investment = (move.card,), self.investments[move.number].plus(move.card)
        for card in cards:
            self.hands[seat].remove(card)
        self.investments[investment.number] = investment
        return investment

    def _steal(self, seat: int, move: Steal) -> Played:
        self.hands[seat].remove(move.card)
        prize = self.investments[move.number]
        loot = prize.plus(move.card)._replace(owner=seat, stolen_by_jr=move.card == JR)
        if move.into is not None:
            del self.investments[move.number]
            loot = self.investments[move.into].joined(loot)
        self.investments[loot.number] = loot
        return Played(seat, move, laid_on=loot, stolen=prize)


def _take(deck: list[Card], count: int) -> list[Card]:
    top = deck[:count]
    del deck[:count]
    return top


def _move(card: Card, source: list[Card], destination: list[Card]) -> None:
    source.remove(card)
    destination.append(card)
