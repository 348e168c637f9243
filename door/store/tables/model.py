"""A table and its seats, as callers see them."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from door.clock import DAY

LAPSE_SECONDS = 7 * DAY  # for a table to fill
CALL_OFFS_A_DAY = 3


class Stage(StrEnum):
    FORMING = "forming"  # a table with seats to fill. A duel plays from the start.
    PLAYING = "playing"
    OVER = "over"


class SeatState(StrEnum):
    OPEN = "open"
    INVITED = "invited"
    DECLINED = "declined"  # or never taken up
    TAKEN = "taken"


class Need(StrEnum):
    """Why a table needs one of its players."""

    TURN = "turn"
    INVITED = "invited"
    READY = "ready"  # a live table is full, and starts when they are there
    DECLINED = "declined"  # for the host: an invitation was
    RESULT = "result"


class Cause(StrEnum):
    """Why a table was called off."""

    HOST = "host"  # closed it before the deal
    LAPSED = "lapsed"
    DECLINED = "declined"  # it was a rematch
    PLAYER = "player"
    MISSED = "missed"  # a turn, before every caller had had one
    SYSOP = "sysop"
    UNREADABLE = "unreadable"


class Seat(NamedTuple):
    number: int
    state: SeatState
    player: int | None  # None for a bot, an open seat, and a player who has been deleted
    bot: str | None
    name: str  # empty for an open seat
    here: bool
    finished: bool  # it has nothing more to play: given up, or through a duel's last round
    given_up: bool
    place: int | None
    rating: int | None  # after the game, if it was rated
    rating_change: int | None
    need: Need | None
    sheets_seen: int  # how many rounds' score sheets its player has been shown

    @property
    def human(self) -> bool:
        return self.state is SeatState.TAKEN and not self.bot


class Table(NamedTuple):
    id: int
    game: str
    code: str
    host: int | None
    stage: Stage
    live: bool  # now: a live table can turn slow
    period: float
    private: bool
    rated: bool
    target: int | None
    round: int  # 0 if nothing has been dealt
    rematch: int | None
    due: float | None
    edits: int
    duel: bool
    cause: Cause | None  # if it was called off, and that is known
    follows: int | None  # the table of which it is a rematch
    seats: tuple[Seat, ...] = ()

    def seat_of(self, player: int | None) -> Seat | None:
        """Where this player sits or is invited to."""
        mine = (seat for seat in self.seats if seat.player == player and seat.state is not SeatState.DECLINED)
        return None if player is None else next(mine, None)

    @property
    def open_seats(self) -> int:
        return sum(seat.state is SeatState.OPEN for seat in self.seats)

    @property
    def full(self) -> bool:
        return all(seat.state is SeatState.TAKEN for seat in self.seats)

    @property
    def has_rivals(self) -> bool:
        """Whether two or more callers have sat down."""
        return sum(seat.human for seat in self.seats) > 1

    def is_hidden_from(self, player: int | None) -> bool:
        """Unless they have its code."""
        return self.private and not self.seat_of(player)

    @property
    def called_off(self) -> bool:
        """Over, with no game to show for it."""
        return self.stage is Stage.OVER and not self.round

    @property
    def watchable(self) -> bool:
        """By someone who has no seat at it."""
        dealt = self.round > 0 and (not self.duel or self.stage is Stage.OVER)
        return dealt and not self.private


class Offer(NamedTuple):
    """Who the host wants in a seat. With neither field set, anyone."""

    player: int | None = None
    bot: str | None = None


class TableRules(NamedTuple):
    """What the tables of one game are like."""

    seats: range
    duel: bool
    targets: Sequence[int]  # the last is the usual one
    bots: Mapping[str, Sequence[str]]  # each with the names of the first, second and later of its kind


class Terms(NamedTuple):
    game: str
    others: tuple[Offer, ...] = (Offer(),)  # every seat but the host's
    target: int | None = None  # None for the usual one
    live: bool = False
    private: bool = False
