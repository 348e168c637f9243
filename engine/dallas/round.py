"""One round of Dallas: the true state, hidden cards and all."""

from copy import copy
from operator import attrgetter

from engine.dallas.after import after
from engine.dallas.cards import EWING_VALUE, Card
from engine.dallas.deal import Deal
from engine.dallas.moves import Connect, Draw, Move, Swap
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
            formed=self.formed,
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
        view = self.view(seat)
        check(view, move)
        view = after(view, move, tuple(self._turn_up(move)))
        self.hands[seat], self.row, self.spent = list(view.hand), list(view.row), list(view.spent)
        self.investments, self.formed = {it.number: it for it in view.investments}, view.formed
        self.turn, self.wheeled, self.drawn, self.over = view.turn, view.wheeled, view.drawn, view.over
        own = view.history[-1]
        # Only wheeling and drawing bring secret cards, and only a swap gives one up.
        public = Played(seat, Swap(None) if isinstance(move, Swap) else move) if own.got else own
        for viewer in self._seen:
            self._seen[viewer] += (own if viewer == seat else public,)
        self.moves.append(move)

    def _ewing_counts(self) -> tuple[int, ...]:
        return tuple([sum(map(_is_ewing, hand)) for hand in self.hands])

    def _turn_up(self, move: Move) -> list[Card]:
        """Take the hidden cards that a move brings out of their deck."""
        if isinstance(move, Swap) and move.card:
            self.ewing.append(move.card)
        if isinstance(move, Connect | Swap):
            return _take(self.ewing, 1)
        return _take(self.deck, DRAW) if isinstance(move, Draw) else []


def _take(deck: list[Card], count: int) -> list[Card]:
    top = deck[:count]
    del deck[:count]
    return top
