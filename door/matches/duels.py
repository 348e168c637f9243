"""Games that each seat plays by itself. In a duel all get the same cards, and play them when they like."""

import json
from abc import abstractmethod
from collections.abc import Collection, Mapping
from random import Random

from door.matches.state import QUIT, G, Setup, State
from door.store.events import Event, Kind


class DuelState(State[G]):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.deadlines: Mapping[int, float] = {}  # by seat, for those who have joined a duel
        self.expected = frozenset(self.seats if self.shared else ())  # seats that may yet be taken
        self._games: Mapping[int, G] = {} if self.shared else {0: self._new_game()}
        self._playing = tuple(self._games)  # the seats whose games are not over
        self._missed: frozenset[int] = frozenset()
        self._deals: tuple[str, ...] = ()  # each round's, from whoever came to it first

    @abstractmethod
    def _shuffled(self, rng: Random) -> dict[str, object]:
        """A round's cards, as its record has them."""

    @property
    def joined(self) -> Collection[int]:
        return self._games.keys()

    @property
    def all_played(self) -> bool:
        return self.played >= set(self.joined)

    @property
    def can_call_off(self) -> bool:
        """A late comer cannot undo the games of two or more who are playing each other."""
        return not (self.all_played or self.closed) and len(self.played) < 2

    def is_called_off_by_missing(self, seat: int) -> bool:
        return self.can_call_off and seat not in self.played

    def game(self, seat: int = 0) -> G:
        return self._games[seat] if seat in self._games else self._new_game()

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

    def mark(self, seat: int) -> object:
        rounds = self.game(seat).rounds
        return len(rounds), len(rounds[-1].moves) if rounds else 0

    def deal(self, seat: int, shuffler: Random) -> Event:
        index = len(self.game(seat).rounds)
        if index < len(self._deals):
            return Event(Kind.DEAL, seat, self._deals[index])
        return self._dealt(seat, self._shuffled(self._shuffler_for(index + 1, shuffler)))

    def sequel(self, shuffler: Random) -> Event | None:
        if self.closed and self.expected:
            return Event(Kind.NO_SHOW, min(self.expected))
        for seat in self.waits_on:
            if self.closed or seat in self.gave_up or seat in self._missed:
                return self._quit(seat, shuffler)
            if not self._games[seat].rounds:
                return self.deal(seat, shuffler)
        return None

    def overdue(self, now: float) -> Event | None:
        if self.entry_closes is not None and self.entry_closes <= now:
            return Event(Kind.NO_SHOW, min(self.expected))
        late = (seat for seat in self.waits_on if seat in self.deadlines and self.deadlines[seat] <= now)
        return next((Event(Kind.MISSED, seat) for seat in late), None)

    def _apply(self, event: Event) -> None:
        kind, seat = event.kind, event.seat
        if kind is Kind.MOVES or kind is Kind.DEAL:
            self._play(event)
        elif kind is Kind.JOIN:
            assert event.at is not None and self.setup.period
            self._games, self._playing = {**self._games, seat: self._new_game()}, (*self._playing, seat)
            # No sooner than an earlier joiner's, since processes' clocks can differ by a few seconds.
            deadline = max([event.at + self.setup.period, *self.deadlines.values()])
            self.deadlines = {**self.deadlines, seat: deadline}
            self.expected -= {seat}
        elif kind is Kind.FRESH:
            assert event.at is not None and self.setup.period
            self.deadlines = dict.fromkeys(self.deadlines, event.at + self.setup.period)
        elif kind is Kind.NO_SHOW:
            self.expected -= {seat}
        elif kind is Kind.MISSED:
            self._missed |= {seat}

    def _play(self, event: Event) -> None:
        game = self._games[event.seat].copy()
        self._games = {**self._games, event.seat: game}
        if event.kind is Kind.DEAL:
            self._open_round(game, json.loads(event.text))
            if len(game.rounds) > len(self._deals):
                self._deals += (event.text,)
        else:
            for move in event.text.splitlines():
                game.play(move)
                if move != QUIT:
                    self.played |= {event.seat}
        if game.over:
            self._playing = tuple(seat for seat in self._playing if seat != event.seat)
