"""What a match's events add up to. It is pure: the time is an argument, and so is chance."""

import json
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from random import Random
from typing import Any, Generic, NamedTuple, Protocol, Self, TypeVar

from door.matches.shuffle import seeded
from door.store import games
from door.store.events import Event, Kind
from door.store.feats import Feat
from door.store.games import Mode
from door.store.tables.saving import Loaded, TableStatus

QUIT = "quit"


class Round(Protocol):
    @property
    def moves(self) -> Sequence[object]: ...


class Rules(Protocol):
    """One game, as an engine plays it."""

    @property
    def rounds(self) -> Sequence[Round]: ...

    @property
    def between_rounds(self) -> bool: ...

    @property
    def quit(self) -> bool: ...

    @property
    def over(self) -> bool: ...

    def copy(self) -> Self: ...

    def play(self, move: str) -> None:
        """Or raise IllegalMove. QUIT is a move at any point of a round, and ends the game."""


G = TypeVar("G", bound=Rules)


class Setup(NamedTuple):
    """What is fixed before the first card."""

    bots: tuple[str | None, ...]  # by seat; None for a human
    seed: str
    mode: Mode
    target: int | None = None
    period: float | None = None  # seconds for a slow turn. Only a shared match has one.
    live: bool = False

    @classmethod
    def of_save(cls, saved: games.Game) -> "Setup":
        return cls((None, *saved.bots), saved.seed, saved.mode, saved.target)

    @classmethod
    def of_table(cls, loaded: Loaded) -> "Setup":
        table, bots = loaded.table, tuple(seat.bot for seat in loaded.table.seats)
        return cls(bots, loaded.seed, Mode.SHARED, table.target, table.period, loaded.live)


class State(ABC, Generic[G]):
    """Never changed once anyone has seen it: `after` makes the next, so that it can be stored first."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.events = 0
        self.gave_up: tuple[int, ...] = ()  # seats, in the order that they did
        self.closed = False
        self.played: frozenset[int] = frozenset()  # the callers who have finished a turn

    # What each game supplies.

    @abstractmethod
    def _new_game(self) -> G: ...

    @abstractmethod
    def _open_round(self, game: G, deal: dict[str, Any]) -> None:
        """Deal the cards that a round's record describes, or raise IllegalDeal."""

    @abstractmethod
    def score(self, seat: int) -> int | None:
        """What the seat keeps if the game goes no further. None until it has something to be ranked on."""

    @abstractmethod
    def record(self, seat: int) -> dict[str, Any]:
        """The seat's game as a game record. It holds every card."""

    @abstractmethod
    def automatic_moves(self) -> Sequence[object]:
        """In a Daily: the next moves of the bot whose turn it is, or of the house in the player's seat."""

    def inaccuracy(self) -> float | None:
        """Of a finished solo game, where the game can tell. It may be slow."""
        return None

    def feats(self) -> Iterable[Feat]:
        """What the Gazette might tell of a game that is over."""
        return ()

    # What depends on the manner of play: by turns, or as a duel.

    @abstractmethod
    def game(self, seat: int = 0) -> G:
        """The game that this seat plays, hidden cards and all."""

    @abstractmethod
    def mark(self, seat: int) -> object:
        """Changes whenever the position in front of this seat does, and for nothing else."""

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

    @property
    @abstractmethod
    def all_played(self) -> bool:
        """Whether every caller has finished a turn."""

    @property
    @abstractmethod
    def can_call_off(self) -> bool: ...

    def is_called_off_by_missing(self, seat: int) -> bool:
        return self.can_call_off

    @abstractmethod
    def deal(self, seat: int, shuffler: Random) -> Event:
        """The seat's next round."""

    @abstractmethod
    def sequel(self, shuffler: Random) -> Event | None:
        """What must come next with nobody's say, such as the end of a game that all have left."""

    @abstractmethod
    def overdue(self, now: float) -> Event | None:
        """What the deadline brings, once it has passed."""

    @abstractmethod
    def _apply(self, event: Event) -> None:
        """Replace attributes, and copy a game before moving in it: the state before this one shares them."""

    # What they have in common.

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
        return self.setup.mode is Mode.SHARED

    @property
    def seats(self) -> range:
        return range(len(self.setup.bots))

    def status(self) -> TableStatus:
        """Whose clock runs, and until when."""
        return TableStatus(self.deadline, self.waits_on, over=self.over)

    def _dealt(self, seat: int, deal: dict[str, object]) -> Event:
        return Event(Kind.DEAL, seat, json.dumps(deal, separators=(",", ":")))

    def _shuffler_for(self, round: int, shuffler: Random) -> Random:
        return seeded(self.setup.seed, f"deal {round}") if self.setup.mode is Mode.DAILY else shuffler

    def _quit(self, seat: int, shuffler: Random) -> Event:
        """A record can only be quit within a round."""
        return self.deal(seat, shuffler) if self.game(seat).between_rounds else Event(Kind.MOVES, seat, QUIT)
