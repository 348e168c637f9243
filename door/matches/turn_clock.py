"""The clock of a table played by turns, as its events leave it."""

from collections.abc import Mapping
from typing import NamedTuple

from door.store.events import Event, Kind

TURN_SECONDS = 60
BANK_SECONDS = 120  # for the whole game
AWAY_SECONDS = 600  # likewise
MOST_MISSED = 3


class TurnClock(NamedTuple):
    live: bool
    period: float
    seat: int | None = None  # the human whose time is running
    since: float = 0  # when the figures below were last brought up to date
    spent: float = 0  # of this turn
    bank_spent: Mapping[int, float] = {}
    away_spent: Mapping[int, float] = {}
    missed: Mapping[int, int] = {}  # turns in a row
    here: frozenset[int] = frozenset()
    have_come: frozenset[int] = frozenset()  # at any time since the game began
    covered: frozenset[int] = frozenset()  # away, and left to the stand-in
    out_of_time: bool = False  # the stand-in is to finish this turn
    undecided: bool = False  # those present are to choose between slow play and the stand-in

    @property
    def paused(self) -> bool:
        """At a live table, the player whose turn it is has gone, and is being waited for."""
        return self.live and self.seat is not None and self.seat not in self.here

    @property
    def stands_in(self) -> bool:
        return self.out_of_time or (self.live and self.seat in self.covered)

    @property
    def deadline(self) -> float | None:
        if self.seat is None:
            return None
        if not self.live or self.undecided:
            return self.since + self.period - self.spent
        if self.paused:
            return self.since + AWAY_SECONDS - self.away_spent.get(self.seat, 0)
        return self.since + TURN_SECONDS + self.bank(self.seat) - self.spent

    def bank(self, seat: int) -> float:
        """As it stood when this turn began."""
        return max(0, BANK_SECONDS - self.bank_spent.get(seat, 0))

    def overdue(self, now: float) -> Event | None:
        if self.seat is None or self.deadline is None or now < self.deadline or self.stands_in:
            return None
        if not self.paused:
            return Event(Kind.MISSED, self.seat)
        # No stand-in plays a whole game for someone who does not know that it has begun.
        to_choose = self.here and self.seat in self.have_come and not self.undecided
        return Event(Kind.OVERDUE if to_choose else Kind.SLOW, self.seat)

    def after(self, event: Event) -> "TurnClock":
        """For any event. The turn that follows a move is `handed` on apart from this."""
        assert event.at is not None
        if event.kind is Kind.FRESH:
            return self._replace(since=event.at, spent=0)
        # Never backwards: processes' clocks can differ by a few seconds.
        clock, seat = self._run_to(max(event.at, self.since)), event.seat
        match event.kind:
            case Kind.CAME:
                return clock._replace(
                    here=clock.here | {seat},
                    have_come=clock.have_come | {seat},
                    covered=clock.covered - {seat},
                    undecided=clock.undecided and seat != clock.seat,
                )
            case Kind.WENT | Kind.GIVE_UP if seat in clock.here:
                clock = clock._replace(here=clock.here - {seat})
                return clock if clock.here else clock._slowed()
            case Kind.OVERDUE:
                return clock._replace(undecided=True)
            case Kind.COVER:
                return clock._replace(covered=clock.covered | {seat}, undecided=False)
            case Kind.SLOW:
                return clock._slowed()
            case Kind.MISSED:
                missed = {**clock.missed, seat: clock.missed.get(seat, 0) + 1}
                return clock._replace(missed=missed, out_of_time=True)
        return clock

    def handed(self, seat: int | None) -> "TurnClock":
        """A turn has ended, and this human's begins, or nobody's."""
        clock, last = self, self.seat
        if last is not None and self.live:
            spent = self.bank_spent.get(last, 0) + max(0, self.spent - TURN_SECONDS)
            clock = clock._replace(bank_spent={**self.bank_spent, last: spent})
        if last is not None and not self.stands_in:
            clock = clock._replace(missed={**self.missed, last: 0})
        return clock._replace(seat=seat, spent=0, out_of_time=False, undecided=False)

    def _run_to(self, now: float) -> "TurnClock":
        passed = now - self.since
        if self.seat is None:
            return self._replace(since=now)
        if self.paused:
            away = {**self.away_spent, self.seat: self.away_spent.get(self.seat, 0) + passed}
            return self._replace(since=now, away_spent=away)
        return self._replace(since=now, spent=self.spent + passed)

    def _slowed(self) -> "TurnClock":
        return self._replace(live=False, spent=0, undecided=False) if self.live else self
