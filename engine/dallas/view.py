"""What one seat can see. Screens and bots get this and never the round itself."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.dallas.cards import JR, Card, Kind, worth
from engine.dallas.moves import Move

WATCHER = 4  # the seat of a view that has no hand. No game has a seat of this number.


def winner(totals: Sequence[int], target: int) -> int | None:
    """The seat that leads alone with the target or more."""
    best = max(totals)
    return totals.index(best) if best >= target and totals.count(best) == 1 else None


class Investment(NamedTuple):
    number: int
    owner: int
    kind: Kind
    cards: tuple[Card, ...]
    open: bool = False
    protected: bool = False
    stolen_by_jr: bool = False

    @property
    def worth(self) -> int:
        return worth(self.cards)

    def takes(self, card: Card) -> bool:
        """Whether its owner may add this card."""
        if card.is_ewing:
            return card == JR or card.kind == self.kind
        if card.is_cash:
            return self.open
        return card.kind == self.kind and (self.open or self.stolen_by_jr)

    def plus(self, card: Card) -> "Investment":
        """With this card laid on it, by its owner or by a thief."""
        return self._replace(
            cards=(*self.cards, card),
            open=self.open or (card.is_ewing and card != JR),
            protected=self.protected or card == JR,
        )

    def joined(self, other: "Investment") -> "Investment":
        return self._replace(
            cards=self.cards + other.cards,
            open=self.open or other.open,
            protected=self.protected or other.protected,
            stolen_by_jr=self.stolen_by_jr or other.stolen_by_jr,
        )


class Played(NamedTuple):
    """A move as one seat saw it."""

    seat: int
    move: Move
    got: tuple[Card, ...] = ()  # the secret cards it brought, for the mover's eyes alone
    laid_on: Investment | None = None  # the Investment it formed or grew, as it then stood
    stolen: Investment | None = None  # the Investment it stole, as its last owner had it


class View(NamedTuple):
    """Cards are sorted, and anything by seat is a tuple indexed by seat."""

    seat: int
    hand: tuple[Card, ...]
    row: tuple[Card, ...]
    investments: tuple[Investment, ...]  # everyone's, by number
    formed: int  # how many so far. One that is joined to another leaves the table, but its number is used up.
    hand_sizes: tuple[int, ...]
    ewing_counts: tuple[int, ...]  # the two decks have different backs, and every wheel is seen
    deck_size: int
    ewing_deck_size: int
    spent: tuple[Card, ...]
    dealer: int
    turn: int
    wheeled: bool
    drawn: bool
    over: bool
    history: tuple[Played, ...]  # this round
    round_number: int
    totals: tuple[int, ...]  # of the rounds before this one
    target: int

    @property
    def players(self) -> int:
        return len(self.hand_sizes)

    def owned_by(self, seat: int) -> list[Investment]:
        return [investment for investment in self.investments if investment.owner == seat]

    def investment(self, number: int) -> Investment | None:
        return next((investment for investment in self.investments if investment.number == number), None)

    def standing(self, seat: int) -> int:
        """What this seat would score if the round ended now."""
        invested = sum(investment.worth for investment in self.owned_by(seat))
        return invested - self.ewing_counts[seat] * JR.value

    @property
    def would_win(self) -> int | None:
        """The seat that would win the game if the round ended now."""
        return winner([total + self.standing(seat) for seat, total in enumerate(self.totals)], self.target)
