"""Dallas as a match: one game for all the seats, a turn at a time."""

import json
from collections.abc import Collection
from random import Random
from typing import NamedTuple

from door.matches.state import Setup, State
from door.matches.turn_clock import MOST_MISSED, TurnClock
from door.store.events import Event, Kind
from engine.dallas.cards import CARDS, Card
from engine.dallas.deal import Deal, cut
from engine.dallas.game import TARGET, Game
from engine.dallas.view import WATCHER, Played, View

STAND_IN = "greenhorn"  # weak, so that waiting for it never pays


class Place(NamedTuple):
    """Between two moves of a game."""

    round: int  # from 1
    moves: int  # how many of that round's came before


class DallasState(State[Game]):
    def __init__(self, setup: Setup, shuffler: Random) -> None:
        super().__init__(setup, shuffler)
        self.clock = TurnClock(setup.live, setup.period) if setup.period else None
        self.cut: Card | None = None  # the card that won the first deal
        self.stood_in: tuple[Place, ...] = ()  # where a bot took up a human's turn
        self.taken_back: tuple[tuple[Place, Played], ...] = ()  # as everyone saw them
        self._game = Game(len(setup.bots), setup.target or TARGET)
        self._mark = 0
        self._views: dict[int, View] = {}  # a key asks for the same one many times

    def game(self, seat: int = 0) -> Game:
        return self._game

    def view(self, seat: int) -> View:
        if seat not in self._views:
            self._views[seat] = self._game.rounds[-1].view(seat)
        return self._views[seat]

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
    def humans(self) -> list[int]:
        return [seat for seat in self.seats if not self.setup.bots[seat]]

    @property
    def staying(self) -> list[int]:
        return [seat for seat in self.humans if seat not in self.gave_up]

    @property
    def turn(self) -> int | None:
        return None if self._game.between_rounds else self._game.turn

    @property
    def bot_to_move(self) -> str | None:
        if (turn := self.turn) is None or self.closed or (self.gave_up and not self.staying):
            return None
        if turn in self.gave_up or (self.clock and self.clock.stands_in):
            return STAND_IN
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

    def deal(self, seat: int = 0) -> Event:
        game = self._game
        rng, dealer, extra = self._shuffler(len(game.rounds) + 1), game.next_dealer, {}
        if dealer is None and self.setup.daily:
            dealer = game.players - 1
        elif dealer is None:
            tries, dealer = cut(game.players, rng)
            extra = {"cut": str(tries[-1][dealer])}
        return self._dealt(dealer, Deal.shuffled(dealer, rng).to_record() | extra)

    def sequel(self) -> Event | None:
        if self.over:
            return None
        if self.closed or not self.staying:
            return self._quit(self.turn or 0)
        if not self.clock:
            return None
        for seat in self.staying:
            if self.clock.missed.get(seat, 0) >= MOST_MISSED:
                return Event(Kind.GIVE_UP, seat)
        # Between rounds nobody waits on anybody.
        return self.deal() if self._game.between_rounds else None

    def overdue(self, now: float) -> Event | None:
        return self.clock.overdue(now) if self.clock else None

    def _apply(self, event: Event) -> None:
        if event.kind is Kind.CAME and event.seat in self.gave_up:
            return  # they are only looking on
        before = (len(self._game.rounds), self.turn, self.turn in self.staying)
        if event.kind in (Kind.DEAL, Kind.MOVES, Kind.STAND_IN, Kind.TAKE_BACK):
            self._game, self._views = self._game.copy(), {}
            self._mark += 1
            self._move(event)
        if self.clock:
            self.clock = self.clock.after(event)
            timed = self.turn in self.staying
            if before != (len(self._game.rounds), self.turn, timed):
                self.clock = self.clock.handed(self.turn if timed else None)

    def _move(self, event: Event) -> None:
        game = self._game
        if event.kind is Kind.DEAL:
            entry = json.loads(event.text)
            game.deal(Deal.from_record(entry))
            self.cut = self.cut or CARDS.get(entry.get("cut", ""))
        elif event.kind is Kind.TAKE_BACK:
            undone = game.view(WATCHER).history[-1]
            game.take_back()
            self.taken_back += ((self._place(), undone),)
        else:
            self.stood_in += (self._place(),) if event.kind is Kind.STAND_IN else ()
            for move in event.text.splitlines():
                game.play(move)

    def _place(self) -> Place:
        return Place(len(self._game.rounds), len(self._game.rounds[-1].moves))
