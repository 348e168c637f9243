"""The rules of Demented Dealer. A move is the number of a green box, "1" to "9", or "quit"."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple

from engine.errors import IllegalDeal, IllegalMove, quoted

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
STAKES = (1_000, 5_000, 10_000, 50_000, 100_000, 500_000, 1_000_000)
ROUNDS = len(STAKES)
BOXES = tuple("123456789")
QUIT = "quit"

# For each blue box in reading order, the two green boxes (counted from 0) that must match it.
PAIRS = ((0, 1), (1, 2), (3, 4), (4, 5), (6, 7), (7, 8))


def melds(blue: Sequence[str], green: Sequence[str | None]) -> tuple[int, ...]:
    """The blue boxes, counted from 0, whose melds are complete."""
    return tuple(i for i, (near, far) in enumerate(PAIRS) if green[near] == green[far] == blue[i])


def open_pairs(blue: Sequence[str], green: Sequence[str | None]) -> list[int]:
    """The blue boxes whose melds are complete or could still be."""
    return [
        i
        for i, (near, far) in enumerate(PAIRS)
        if green[near] in (None, blue[i]) and green[far] in (None, blue[i])
    ]


class Deal(NamedTuple):
    blue: tuple[str, ...]
    cards: tuple[str, ...]

    @classmethod
    def shuffled(cls, rng: Random) -> "Deal":
        return cls(tuple(rng.choice(RANKS) for _ in PAIRS), tuple(rng.choice(RANKS) for _ in BOXES))

    @classmethod
    def from_record(cls, entry: Mapping[str, object]) -> "Deal":
        return cls(_ranks(entry, "blue", len(PAIRS)), _ranks(entry, "cards", len(BOXES)))

    def to_record(self) -> dict[str, object]:
        return {"blue": list(self.blue), "cards": list(self.cards)}


def _ranks(entry: Mapping[str, object], key: str, count: int) -> tuple[str, ...]:
    cards = entry.get(key)
    if not isinstance(cards, list) or len(cards) != count:
        raise IllegalDeal(f'"{key}" must be a list of {count} cards')
    for card in cards:
        if not isinstance(card, str):
            raise IllegalDeal(f'each card in "{key}" must be text, in quotes')
        if card not in RANKS:
            raise IllegalDeal(f'"{key}" holds {quoted(card)}, which is not one of {" ".join(RANKS)}')
    return tuple(cards)


class View(NamedTuple):
    """What the player sees: the cards still to come are not in it."""

    number: int
    blue: tuple[str, ...]
    green: tuple[str | None, ...]
    red: str | None
    melds: tuple[int, ...]
    winnings: tuple[int, ...]  # for each round so far, this one included

    @property
    def stake(self) -> int:
        return STAKES[self.number - 1]

    @property
    def total(self) -> int:
        return sum(self.winnings)

    @property
    def is_settled(self) -> bool:
        """Whether no further meld can be made, wherever the cards go."""
        return all(i in self.melds for i in open_pairs(self.blue, self.green))

    def moves(self) -> list[str]:
        """The boxes that can take the red card."""
        return [box for box, card in zip(BOXES, self.green, strict=True) if self.red and card is None]


class Round:
    __slots__ = ("deal", "green", "melds", "moves", "over")

    def __init__(self, deal: Deal) -> None:
        self.deal = deal
        self.green: list[str | None] = [None] * len(BOXES)
        self.melds: tuple[int, ...] = ()
        self.moves: list[str] = []
        self.over = False

    def copy(self) -> "Round":
        twin = Round(self.deal)
        twin.green, twin.melds, twin.moves, twin.over = self.green[:], self.melds, self.moves[:], self.over
        return twin

    def play(self, move: str) -> None:
        if self.over:
            raise IllegalMove("The round is over.")
        if move != QUIT:
            if move not in BOXES:
                raise IllegalMove(f"{quoted(move)} is not a move: the boxes are 1 to 9.")
            box = BOXES.index(move)
            if self.green[box] is not None:
                raise IllegalMove(f"Box {move} is taken.")
            self.green[box] = self.deal.cards[len(self.moves)]
            self.melds = melds(self.deal.blue, self.green)
        self.moves.append(move)
        self.over = move == QUIT or len(self.moves) == len(BOXES)


class Game:
    """Seven rounds. `deal` opens each one, and `play` is the one checked way to move."""

    winner = None

    def __init__(self) -> None:
        self.rounds: list[Round] = []

    def copy(self) -> "Game":
        """To try moves on. Finished rounds never change, so the two share them."""
        twin = Game()
        twin.rounds = list(self.rounds)
        if self.rounds:
            twin.rounds[-1] = self.rounds[-1].copy()
        return twin

    @property
    def quit(self) -> bool:
        return bool(self.rounds) and QUIT in self.rounds[-1].moves

    @property
    def between_rounds(self) -> bool:
        return not self.rounds or self.rounds[-1].over

    @property
    def over(self) -> bool:
        return self.quit or (len(self.rounds) == ROUNDS and self.between_rounds)

    @property
    def winnings(self) -> tuple[int, ...]:
        return tuple(len(round.melds) * stake for round, stake in zip(self.rounds, STAKES, strict=False))

    @property
    def scores(self) -> list[list[int]]:
        """One row for each finished round."""
        return [[won] for round, won in zip(self.rounds, self.winnings, strict=True) if round.over]

    @property
    def totals(self) -> list[int]:
        return [sum(row[0] for row in self.scores)]

    def deal(self, deal: Deal) -> None:
        if self.over:
            raise IllegalDeal("the game is already over")
        if not self.between_rounds:
            raise IllegalDeal("the round before it is unfinished")
        self.rounds.append(Round(deal))

    def play(self, move: str) -> None:
        if not self.rounds:
            raise IllegalMove("No cards have been dealt.")
        self.rounds[-1].play(move)

    def view(self) -> View:
        round = self.rounds[-1]
        red = None if round.over else round.deal.cards[len(round.moves)]
        return View(len(self.rounds), round.deal.blue, tuple(round.green), red, round.melds, self.winnings)
