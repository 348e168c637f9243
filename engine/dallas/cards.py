"""The two decks."""

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from engine.money import short_dollars


class Kind(IntEnum):
    OIL = 0
    ESTATE = 1
    LAND = 2
    CATTLE = 3
    SECURITIES = 4
    CASH = 5
    JR = 6

    @property
    def label(self) -> str:
        return ("Oil", "Real Estate", "Raw Land", "Cattle", "Stocks", "Cash", "J.R.")[self]


COMMODITIES = (Kind.OIL, Kind.ESTATE, Kind.LAND, Kind.CATTLE, Kind.SECURITIES)
EWING_VALUE = 1_000_000


class Card(NamedTuple):
    """Sorts by kind, then Dallas cards before Ewing cards, then by value in dollars."""

    kind: Kind
    is_ewing: bool
    value: int

    @property
    def is_asset(self) -> bool:
        return not self.is_ewing and self.kind != Kind.CASH

    @property
    def is_cash(self) -> bool:
        return self.kind == Kind.CASH

    @property
    def label(self) -> str:
        """As a player says it: Oil $200K, Ewing Oil, J.R."""
        if self.is_ewing:
            return self.kind.label if self.kind == Kind.JR else f"Ewing {self.kind.label}"
        return f"{self.kind.label} {short_dollars(self.value)}"

    def __str__(self) -> str:
        """As a record writes it: oil200, oil, jr."""
        return self.kind.name.lower() + ("" if self.is_ewing else str(self.value // 1_000))

    def __repr__(self) -> str:
        return str(self)


def _dallas_cards(kind: Kind, counts: dict[int, int]) -> tuple[Card, ...]:
    return tuple(Card(kind, False, k * 1_000) for k, count in counts.items() for _ in range(count))


def ewing_card(kind: Kind) -> Card:
    return Card(kind, True, EWING_VALUE)


JR = ewing_card(Kind.JR)
DALLAS_DECK = (
    *(
        card
        for kind in COMMODITIES
        for card in _dallas_cards(kind, {200: 3, 300: 2, 500: 2, 800: 1, 1000: 1})
    ),
    *_dallas_cards(Kind.CASH, {200: 4, 300: 4, 500: 4, 800: 2, 1000: 2, 1500: 1}),
)
EWING_DECK = (*(ewing_card(kind) for kind in COMMODITIES for _ in range(2)), JR, JR, JR)
CARDS = {str(card): card for card in DALLAS_DECK + EWING_DECK}


def worth(cards: Iterable[Card]) -> int:
    return sum(card.value for card in cards)
