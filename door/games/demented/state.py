"""Demented Dealer as a match: each seat plays a game of its own, and all get the same cards."""

import json
from collections.abc import Collection, Mapping
from random import Random

from door.matches.state import QUIT, Setup, State
from door.store.events import Event, Kind
from engine.demented.rules import BOXES, Deal, Game, View

_MARKS_A_ROUND = 1 + len(BOXES)


class DementedState(State[Game]):
    def __init__(self, setup: Setup, shuffler: Random) -> None:
        super().__init__(setup, shuffler)
        self.deadlines: Mapping[int, float] = {}  # by seat, for those who have joined a duel
        self.expected = frozenset(self.seats if self.shared else ())  # seats that may yet be taken
        self._games: Mapping[int, Game] = {} if self.shared else {0: Game()}
        self._playing = tuple(self._games)  # the seats whose games are not over
        self._views: dict[int, View] = {}  # a key asks for the same one several times
        self._missed: frozenset[int] = frozenset()

    @property
    def joined(self) -> Collection[int]:
        return self._games.keys()

    def game(self, seat: int = 0) -> Game:
        return self._games[seat] if seat in self._games else Game()

    def view(self, seat: int) -> View:
        if seat not in self._views:
            self._views[seat] = self.game(seat).view()
        return self._views[seat]

    def mark(self, seat: int) -> int:
        rounds = self.game(seat).rounds
        return len(rounds) * _MARKS_A_ROUND + len(rounds[-1].moves) if rounds else 0

    def score(self, seat: int) -> int | None:
        game = self.game(seat)
        return self.view(seat).total if game.rounds and game.rounds[0].moves not in ([], [QUIT]) else None

    def finished(self, seat: int) -> bool:
        return seat in self._games and seat not in self._playing

    @property
    def over(self) -> bool:
        return not (self.expected or self._playing)

    @property
    def waits_on(self) -> Collection[int]:
        return self._playing

    @property
    def entry_closes(self) -> float | None:
        """A period after the host joined, unless the duel is full."""
        return self.deadlines.get(0) if self.expected else None

    @property
    def deadline(self) -> float | None:
        times = [self.entry_closes, *map(self.deadlines.get, self.waits_on)]
        return min((time for time in times if time is not None), default=None)

    def deal(self, seat: int = 0) -> Event:
        index = len(self.game(seat).rounds)
        dealt = (game.rounds[index].deal for game in self._games.values() if len(game.rounds) > index)
        return self._dealt(seat, (next(dealt, None) or Deal.shuffled(self._shuffler(index + 1))).to_record())

    def sequel(self) -> Event | None:
        if self.closed and self.expected:
            return Event(Kind.NO_SHOW, min(self.expected))
        for seat in self.waits_on:
            if self.closed or seat in self.gave_up or seat in self._missed:
                return self._quit(seat)
            if not self._games[seat].rounds:
                return self.deal(seat)
        return None

    def overdue(self, now: float) -> Event | None:
        if self.entry_closes is not None and self.entry_closes <= now:
            return Event(Kind.NO_SHOW, min(self.expected))
        late = (seat for seat in self.waits_on if seat in self.deadlines and self.deadlines[seat] <= now)
        return next((Event(Kind.MISSED, seat) for seat in late), None)

    def _apply(self, event: Event) -> None:
        kind, seat = event.kind, event.seat
        if kind is Kind.MOVES or kind is Kind.DEAL:
            game = self._games[seat].copy()
            self._games, self._views = {**self._games, seat: game}, {}
            if kind is Kind.DEAL:
                game.deal(Deal.from_record(json.loads(event.text)))
            for move in event.text.splitlines() if kind is Kind.MOVES else ():
                game.play(move)
            if game.over:
                self._playing = tuple(other for other in self._playing if other != seat)
        elif kind is Kind.JOIN:
            assert event.at is not None and self.setup.period
            self._games, self._playing = {**self._games, seat: Game()}, (*self._playing, seat)
            # No sooner than an earlier joiner's, in case the wall clock has stepped back.
            deadline = max([event.at + self.setup.period, *self.deadlines.values()])
            self.deadlines = {**self.deadlines, seat: deadline}
            self.expected -= {seat}
        elif kind is Kind.NO_SHOW:
            self.expected -= {seat}
        elif kind is Kind.MISSED:
            self._missed |= {seat}
