"""What happened in a game: a list that is only ever added to."""

from collections.abc import Sequence
from enum import StrEnum
from sqlite3 import Connection
from typing import NamedTuple

from door.store.errors import Stale


class Kind(StrEnum):
    DEAL = "deal"  # text: a record's round as JSON, less its moves
    MOVES = "moves"  # text: one or more moves, a line each
    TAKE_BACK = "take back"
    GIVE_UP = "give up"
    # The rest are for shared games.
    JOIN = "join"  # a duel's seat is taken
    NO_SHOW = "no show"  # a duel's seat never will be
    CAME = "came"  # to a live table
    WENT = "went"
    OVERDUE = "overdue"  # the seat has been waited for as long as it may be
    COVER = "cover"  # the stand-in plays for the seat until its player is back
    SLOW = "slow"  # a live table turns slow
    MISSED = "missed"  # the seat's time ran out
    STAND_IN = "stand-in"  # text: the moves with which it finished the seat's turn
    FRESH = "fresh"  # every clock at the table starts again, after a restore or a wrong system clock
    CALL_OFF = "call off"  # before every caller has had a turn. text: the cause
    CLOSE = "close"  # by the sysop


class Event(NamedTuple):
    kind: Kind
    seat: int = 0
    text: str = ""
    at: float | None = None  # table time


def since(db: Connection, game_id: int, after: int = 0) -> list[Event]:
    """Events are numbered from 1 with no gaps, so `after` is also how many are skipped."""
    rows = db.execute(
        "SELECT kind, seat, text, at FROM events WHERE game_id = ? AND number > ? ORDER BY number",
        (game_id, after),
    )
    return [Event(Kind(kind), *rest) for kind, *rest in rows]


def last(db: Connection, game_id: int) -> int:
    (number,) = db.execute("SELECT max(number) FROM events WHERE game_id = ?", (game_id,)).fetchone()
    return number or 0


def append(db: Connection, game_id: int, after: int, events: Sequence[Event]) -> None:
    """Add these if the game still stands at event `after`. Of two writers who race, one gets Stale."""
    if last(db, game_id) != after:
        raise Stale
    for number, event in enumerate(events, after + 1):
        db.execute("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?)", (game_id, number, *event))
