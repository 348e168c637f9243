"""Games played by turns: one game for all the seats, with a clock, bots, and a stand-in for the absent."""

import json
from abc import abstractmethod
from collections.abc import Collection, Mapping, Sequence
from random import Random
from typing import Any, ClassVar, Protocol, TypeVar

from door.matches.match import Match
from door.matches.shuffle import seeded
from door.matches.state import QUIT, Rules, Setup, State
from door.matches.turn_clock import MOST_MISSED, TurnClock
from door.store.errors import Refused
from door.store.events import Event, Kind
from door.store.games import Result
from door.store.tables.changes import AT_ONCE
from door.store.tables.saving import TableStatus
from engine.records import STAND_IN, Place


class TurnRules(Rules, Protocol):
    @property
    def turn(self) -> int: ...

    @property
    def totals(self) -> Sequence[int]: ...

    @property
    def winner(self) -> int | None: ...


G = TypeVar("G", bound=TurnRules)


class TurnState(State[G]):
    stand_in: ClassVar[str]  # a weak bot, so that waiting for it never pays
    house: ClassVar[str]  # the bot that plays each Daily in the caller's seat

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.clock = TurnClock(setup.live, setup.period) if setup.period else None
        self.stood_in: tuple[Place, ...] = ()  # where a bot took up a human's turn
        self._game = self._new_game()
        self._mark = 0

    @abstractmethod
    def _shuffled(self, rng: Random) -> dict[str, object]:
        """The next round's cards, as its record has them."""

    @abstractmethod
    def _record(self) -> dict[str, Any]: ...

    @abstractmethod
    def bots_moves(self, bot: str, game: G, rng: Random) -> Sequence[object]:
        """The next of the moves that this bot makes, for the seat whose turn it is."""

    def automatic_moves(self) -> Sequence[object]:
        game = self._game
        return self.bots_moves(self.setup.bots[game.turn] or self.house, game, self.rng(game, "bot"))

    def rng(self, game: TurnRules, purpose: str) -> Random:
        """Fixed by the game and the position, so that hanging up never buys a different reply."""
        return seeded(self.setup.seed, f"{purpose} {len(game.rounds)} {len(game.rounds[-1].moves)}")

    def record(self, seat: int = 0) -> dict[str, Any]:
        record = self._record()
        for round, move in self.stood_in:
            record["rounds"][round].setdefault(STAND_IN, []).append(move + 1)
        return record

    def game(self, seat: int = 0) -> G:
        return self._game

    def mark(self, seat: int) -> int:
        return self._mark

    def score(self, seat: int) -> int:
        return self._game.totals[seat]

    def finished(self, seat: int) -> bool:
        return self._game.over or seat in self.gave_up

    @property
    def over(self) -> bool:
        return self._game.over

    @property
    def place(self) -> Place:
        """Of the move to come."""
        return Place(len(self._game.rounds) - 1, len(self._game.rounds[-1].moves))

    @property
    def humans(self) -> list[int]:
        return [seat for seat in self.seats if not self.setup.bots[seat]]

    @property
    def staying(self) -> list[int]:
        return [seat for seat in self.humans if seat not in self.gave_up]

    @property
    def all_played(self) -> bool:
        return self.played >= set(self.humans)

    @property
    def can_call_off(self) -> bool:
        return not (self.all_played or self.gave_up or self.closed)

    @property
    def leavers(self) -> Sequence[int]:
        """The last of several humans has outlasted the rest, and may stop with no loss."""
        return self.gave_up[: max(1, len(self.humans) - 1)]

    @property
    def turn(self) -> int | None:
        return None if self._game.between_rounds else self._game.turn

    @property
    def bot_to_move(self) -> str | None:
        if (turn := self.turn) is None or self.closed or (self.gave_up and not self.staying):
            return None
        if turn in self.gave_up or (self.clock and self.clock.stands_in):
            return self.stand_in
        return self.setup.bots[turn]

    @property
    def waits_on(self) -> Collection[int]:
        turn = self.turn
        if turn is None or self.closed or self.setup.bots[turn] or turn in self.gave_up:
            return ()
        return () if self.clock and self.clock.stands_in else (turn,)

    @property
    def deadline(self) -> float | None:
        return self.clock.deadline if self.clock else None

    def status(self) -> TableStatus:
        slowed = bool(self.setup.live and self.clock and not self.clock.live)
        return TableStatus(
            AT_ONCE if self.bot_to_move else self.deadline, self.waits_on, slowed, over=self.over
        )

    def deal(self, seat: int, shuffler: Random) -> Event:
        return self._dealt(seat, self._shuffled(self._shuffler_for(len(self._game.rounds) + 1, shuffler)))

    def sequel(self, shuffler: Random) -> Event | None:
        if self.over:
            return None
        if self.closed or not self.staying:
            return self._quit(self.turn or 0, shuffler)
        if not self.clock:
            return None
        for seat in self.staying:
            if self.clock.missed.get(seat, 0) >= MOST_MISSED:
                return Event(Kind.GIVE_UP, seat)
        # Between rounds nobody waits on anybody.
        return self.deal(0, shuffler) if self._game.between_rounds else None

    def overdue(self, now: float) -> Event | None:
        return self.clock.overdue(now) if self.clock else None

    def _apply(self, event: Event) -> None:
        if event.kind is Kind.CAME and event.seat in self.gave_up:
            return  # they are only looking on
        before = (len(self._game.rounds), self.turn, self.turn in self.staying)
        if event.kind in (Kind.DEAL, Kind.MOVES, Kind.STAND_IN, Kind.TAKE_BACK):
            self._mark += 1
            self._change_game(event)
        if self.clock:
            self.clock = self.clock.after(event)
            timed = self.turn in self.staying
            if before != (len(self._game.rounds), self.turn, timed):
                self.clock = self.clock.handed(self.turn if timed else None)

    def _change_game(self, event: Event) -> None:
        if event.kind is Kind.STAND_IN:
            self.stood_in += (self.place,)
        if event.kind is Kind.DEAL:
            self._game = self._game.copy()
            self._open_round(self._game, json.loads(event.text))
        else:
            for move in event.text.splitlines():
                mover = self.turn
                self._play(move)
                if mover is not None and mover != self.turn and event.kind is Kind.MOVES and move != QUIT:
                    self.played |= {mover}

    def _play(self, move: str) -> None:
        self._game = self._game.copy()
        self._game.play(move)


S = TypeVar("S", bound=TurnState[Any])


class TurnMatch(Match[S]):
    async def _bots_moves(self, bot: str, game: Any, rng: Random) -> Sequence[object]:
        """A game with slow bots has them think in a worker."""
        return self._state.bots_moves(bot, game, rng)

    @property
    def bots(self) -> Sequence[str | None]:
        """By seat; None for a human."""
        return self._state.setup.bots

    @property
    def turn(self) -> int | None:
        """None between rounds."""
        return self._state.turn

    @property
    def bot_to_move(self) -> str | None:
        """The bot that `advance` would play, whether in its own seat or standing in."""
        return self._state.bot_to_move

    @property
    def totals(self) -> Sequence[int]:
        game: TurnRules = self._state.game()
        return game.totals

    @property
    def winner(self) -> int | None:
        game: TurnRules = self._state.game()
        return game.winner

    @property
    def clock(self) -> TurnClock | None:
        return self._state.clock

    @property
    def stood_in(self) -> Sequence[Place]:
        return self._state.stood_in

    def is_last_caller(self, seat: int) -> bool:
        """Whether every other has given up."""
        return bool(self.gave_up) and self._state.staying == [seat]

    async def stop_waiting(self, seat: int, *, stand_in: bool) -> None:
        """One of those present chooses what to do about a player who has been gone too long."""

        def event(state: S) -> Event:
            if not (state.clock and state.clock.undecided and seat in state.staying):
                raise Refused("That has been settled.")
            return Event(Kind.COVER if stand_in else Kind.SLOW, state.game().turn)

        await self._act(seat, event)

    async def _bots_turn(self, state: S) -> Event | None:
        bot, seat = state.bot_to_move, state.turn
        if bot is None or seat is None:
            return None
        game, made = state.game().copy(), list[object]()
        while not game.between_rounds and game.turn == seat:
            for move in await self._bots_moves(bot, game, state.rng(game, "bot")):
                game.play(move)
                made.append(move)
        return Event(Kind.MOVES if self.bots[seat] else Kind.STAND_IN, seat, "\n".join(map(str, made)))

    async def _result(self, state: S, seat: int) -> Result:
        game = state.game()
        return Result(game.totals[seat], game.winner == seat, given_up=seat in state.leavers)

    async def _ranks(self, state: S) -> Mapping[int, tuple[float, ...]] | None:
        if not state.over and (len(state.staying) > 1 or not state.gave_up):
            return None
        leavers = state.leavers
        ranks: dict[int, tuple[float, ...]] = {seat: (1, state.score(seat)) for seat in state.seats}
        # The last caller, who chose to stop, has won whatever the bots had by then.
        ranks |= {seat: (0, leavers.index(seat)) if seat in leavers else (2,) for seat in state.gave_up}
        return ranks
