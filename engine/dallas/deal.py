"""The cut, and the order of the cards for one round."""

from collections import Counter
from collections.abc import Mapping
from random import Random
from typing import NamedTuple

from engine.dallas.cards import CARDS, DALLAS_DECK, EWING_DECK, Card
from engine.errors import IllegalDeal, quoted


class Cut(NamedTuple):
    tries: tuple[dict[int, Card], ...]  # each seat's card; those tied for the highest cut again
    dealer: int


def cut(players: int, rng: Random) -> Cut:
    seats = list(range(players))
    tries = []
    while len(seats) > 1:
        cards = dict(zip(seats, rng.sample(DALLAS_DECK, len(seats)), strict=True))
        tries.append(cards)
        highest = max(card.value for card in cards.values())
        seats = [seat for seat in seats if cards[seat].value == highest]
    return Cut(tuple(tries), seats[0])


class Deal(NamedTuple):
    """Both decks are top first."""

    dealer: int
    deck: tuple[Card, ...]
    ewing: tuple[Card, ...]

    @classmethod
    def shuffled(cls, dealer: int, rng: Random) -> "Deal":
        deck, ewing = (tuple(rng.sample(cards, len(cards))) for cards in (DALLAS_DECK, EWING_DECK))
        return cls(dealer, deck, ewing)

    @classmethod
    def from_record(cls, entry: Mapping[str, object]) -> "Deal":
        dealer = entry.get("dealer")
        if type(dealer) is not int:
            raise IllegalDeal('"dealer" must be a seat number')
        return cls(dealer, _deck(entry, "deck", DALLAS_DECK), _deck(entry, "ewing", EWING_DECK))

    def to_record(self) -> dict[str, object]:
        return {"dealer": self.dealer, "deck": list(map(str, self.deck)), "ewing": list(map(str, self.ewing))}


def _deck(entry: Mapping[str, object], key: str, whole: tuple[Card, ...]) -> tuple[Card, ...]:
    names = entry.get(key)
    if not isinstance(names, list):
        raise IllegalDeal(f'"{key}" must be a list of {len(whole)} cards')
    for name in names:
        if not isinstance(name, str):
            raise IllegalDeal(f'each card in "{key}" must be text, in quotes')
        if name not in CARDS:
            raise IllegalDeal(f'"{key}" holds {quoted(name)}, which is not a card')
    cards = tuple(CARDS[name] for name in names)
    held, right = Counter(cards), Counter(whole)
    for card in (held - right) + (right - held):
        raise IllegalDeal(f'"{key}" holds {held[card]} of {card} and should hold {right[card]}')
    return cards
