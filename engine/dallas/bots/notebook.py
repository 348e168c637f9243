"""Between the engine and the fast position: a view goes in, and the engine's moves come out."""

from collections.abc import Iterable, Sequence

from engine.dallas.bots.position import CASH, JR, UNIT, Dallas, Hand, Piles, Position, Stake
from engine.dallas.cards import EWING_DECK, Card, Kind, ewing_card
from engine.dallas.moves import Add, Buy, Connect, Discard, Draw, End, Form, Move, Steal, Swap, Trade
from engine.dallas.view import Investment, View


class Notebook(Position):
    """The position as one seat sees it, which writes down the moves made on it.

    Other hands are bare counts and the decks are filler, so nothing that follows a wheel or the draw
    means anything: a plan stops there.
    """

    def __init__(self, view: View) -> None:
        hands = [
            Hand(piles_of(()), count_ewing(()), size - ewing, ewing)
            for size, ewing in zip(view.hand_sizes, view.ewing_counts, strict=True)
        ]
        hands[view.seat].piles = piles_of(view.hand)
        hands[view.seat].ewing = count_ewing(view.hand)
        laid = count_ewing(card for it in view.investments for card in it.cards)
        super().__init__(
            seat=view.seat,
            hands=hands,
            row=piles_of(view.row),
            stakes=[_stake(it) for it in view.investments],
            deck=[(CASH, 0)] * view.deck_size,
            ewing_deck=[JR] * view.ewing_deck_size,
            unplayed=[made - gone for made, gone in zip(count_ewing(EWING_DECK), laid, strict=True)],
            formed=view.formed,
            needs=[-((total - view.target) // UNIT) for total in view.totals],
        )
        self.moves: list[Move] = []
        self._trade: tuple[Card, Card] | None = None

    def connect(self, cash: int) -> None:
        self.moves.append(Connect(_card(CASH, cash)))
        super().connect(cash)

    def swap(self, ewing: int) -> None:
        self.moves.append(Swap(ewing_card(Kind(ewing))))
        super().swap(ewing)

    def draw(self) -> None:
        self.moves.append(Draw())
        super().draw()

    def form(self, kind: int, values: Sequence[int]) -> Stake:
        self._note_use(Form(tuple(_card(kind, value) for value in values)))
        return super().form(kind, values)

    def add(self, kind: int, value: int, stake: Stake) -> None:
        self._note_use(Add(_card(kind, value), stake.number))
        super().add(kind, value, stake)

    def add_ewing(self, ewing: int, stake: Stake) -> None:
        self.moves.append(Add(ewing_card(Kind(ewing)), stake.number))
        super().add_ewing(ewing, stake)

    def buy(self, cash: int, cards: Sequence[Dallas]) -> None:
        self.moves.append(Buy(_card(CASH, cash), tuple(_card(*card) for card in cards)))
        super().buy(cash, cards)

    def trade(self, give: int, take: int, value: int) -> None:
        self._trade = _card(give, value), _card(take, value)
        super().trade(give, take, value)

    def steal(self, ewing: int, prize: Stake, into: Stake | None) -> None:
        self.moves.append(Steal(ewing_card(Kind(ewing)), prize.number, into.number if into else None))
        super().steal(ewing, prize, into)

    def end_turn(self, discard: Dallas | None) -> None:
        if discard:
            self.moves.append(Discard(_card(*discard)))
        elif self.hand.ewing_count:
            self.moves.append(End())
        super().end_turn(discard)

    def _note_use(self, use: Form | Add) -> None:
        """To the engine, a trade and the use of the card taken are one move."""
        self.moves.append(Trade(*self._trade, use) if self._trade else use)
        self._trade = None


def piles_of(cards: Iterable[Card]) -> Piles:
    piles: Piles = [[] for _ in range(CASH + 1)]
    for card in sorted(cards):
        if not card.is_ewing:
            piles[card.kind].append(card.value // UNIT)
    return piles


def count_ewing(cards: Iterable[Card]) -> list[int]:
    counts = [0] * (JR + 1)
    for card in cards:
        counts[card.kind] += card.is_ewing
    return counts


def _stake(it: Investment) -> Stake:
    grows = it.open or it.stolen_by_jr
    return Stake(it.number, it.owner, int(it.kind), it.worth // UNIT, it.open, it.protected, grows)


def _card(kind: int, value: int) -> Card:
    return Card(Kind(kind), False, value * UNIT)
