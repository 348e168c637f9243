"""What a match's events add up to. It is pure: the time is an argument, and so is chance."""

import json
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable
from random import Random
from typing import Generic, NamedTuple, Self, TypeVar

from door.store.events import Event, Kind
from engine.dallas.game import Game as Dallas
from engine.demented.rules import Game as Demented

G = TypeVar("G", Dallas, Demented)

QUIT = "quit"


class Setup(NamedTuple):
    """What is fixed before the first card."""

    bots: tuple[str | None, ...]  # by seat; None for a human
    seed: str
    daily: bool = False
    target: int | None = None
    period: float | None = None  # seconds for a slow turn. Only a shared match has one.
    live: bool = False


class State(ABC, Generic[G]):
    """Never changed once anyone has seen it: `after` makes the next, so that it can be stored first."""

    def __init__(self, setup: Setup, shuffler: Random) -> None:
        self.setup = setup
        self._chance = shuffler
        self.events = 0
        self.gave_up: tuple[int, ...] = ()  # seats, in the order that they did
        self.closed = False

    def after(self, events: Iterable[Event]) -> Self:
        """Raises IllegalMove or IllegalDeal."""
        state = object.__new__(type(self))
        vars(state).update(vars(self))
        for event in events:
            state.events += 1
            if event.kind is Kind.GIVE_UP and not state.finished(event.seat):
                state.gave_up += (event.seat,)
            state.closed |= event.kind is Kind.CLOSE
            state._apply(event)
        return state

    @property
    def shared(self) -> bool:
        return self.setup.period is not None

    @property
    def seats(self) -> range:
        return range(len(self.setup.bots))

    @abstractmethod
    def game(self, seat: int) -> G:
        """The game that this seat plays, hidden cards and all."""

    @abstractmethod
    def mark(self, seat: int) -> int:
        """Changes whenever the position in front of this seat does, and for nothing else."""

    @abstractmethod
    def score(self, seat: int) -> int | None:
        """What the seat keeps if the game goes no further. None until it has something to be ranked on."""

    @abstractmethod
    def finished(self, seat: int) -> bool: ...

    @property
    @abstractmethod
    def over(self) -> bool: ...

    @property
    @abstractmethod
    def waits_on(self) -> Collection[int]:
        """The humans who may move."""

    @property
    @abstractmethod
    def deadline(self) -> float | None: ...

    @abstractmethod
    def deal(self, seat: int) -> Event:
        """The seat's next round."""

    @abstractmethod
    def sequel(self) -> Event | None:
        """What must come next with nobody's say, such as the end of a game that all have left."""

    @abstractmethod
    def overdue(self, now: float) -> Event | None:
        """What the deadline brings, once it has passed."""

    @abstractmethod
    def _apply(self, event: Event) -> None:
        """Replace attributes, and copy a game before moving in it: the state before this one shares them."""

    def _dealt(self, seat: int, deal: dict[str, object]) -> Event:
        return Event(Kind.DEAL, seat, json.dumps(deal, separators=(",", ":")))

    def _shuffler(self, number: int) -> Random:
        return Random(f"{self.setup.seed} deal {number}") if self.setup.daily else self._chance

    def _quit(self, seat: int) -> Event:
        """A record can only be quit within a round."""
        return self.deal(seat) if self.game(seat).between_rounds else Event(Kind.MOVES, seat, QUIT)
