"""A table, its seats and its time, in a caller's words."""

from collections.abc import Sequence

from ansi.cells import cells
from door.labels import fit
from door.matches.kind import GameKind
from door.store.tables.model import Seat, SeatState, Stage, Table
from door.text import listed, plural, span
from engine.money import short_dollars

HELP = "tables"

ClockText = tuple[str, float | None]  # the words for the status line, and the seconds until they change

_BOT = " (bot)"
_READABLE = 12  # cells of a name


def title(table: Table, kind: GameKind) -> str:
    return f"{kind.table_title}, table {table.id}"


def terms(table: Table, kind: GameKind) -> str:
    """As in "Rummy to $20M, slow"."""
    words = [f"{kind.table_title} to {short_dollars(table.target)}" if table.target else kind.table_title]
    if table.duel:
        words.append("rated" if table.rated else "unrated")
    else:
        words.append("live" if table.live else "slow")
    return ", ".join([*words, "private"] if table.private else words)


def pace(*, live: bool, period: float) -> str:
    return "60 seconds a turn, then a bank of 2 minutes" if live else f"{span(period)} a turn"


def ordinal(place: int) -> str:
    return f"{place}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(place, 'th') }"


def own_seat(table: Table, me: int | None) -> Seat | None:
    """Where this player has sat down."""
    seat = table.seat_of(me)
    return seat if seat and seat.human else None


def name(seat: Seat, width: int) -> str:
    """A bot is always marked as one."""
    return fit(seat.name, width - len(_BOT)) + _BOT if seat.bot else fit(seat.name, width)


def sentence(words: str) -> str:
    """They may end with a name that has been cut, and so has its full stop already."""
    return words if words.endswith(".") else f"{words}."


def names(seats: Sequence[Seat], width: int) -> str:
    """As many as can be read in this width. The longest are cut first."""
    words = ""
    for count in range(len(seats), 0, -1):
        more = [f"{len(seats) - count} more"] if count < len(seats) else []
        for room in range(width, min(width, _READABLE) - 1, -1):
            words = listed([*(name(seat, room) for seat in seats[:count]), *more])
            if len(cells(words)) <= width:
                return words
    return words


def players(table: Table, me: int | None, width: int) -> str:
    others = [s for s in table.seats if s.state is SeatState.TAKEN and (me is None or s.player != me)]
    if not own_seat(table, me):
        return names(others, width)
    return f"You against {names(others, width - 12)}" if others else "You"


def progress(table: Table) -> str:
    """How far it has got."""
    if table.stage is Stage.OVER:
        return "called off" if table.called_off else "over"
    if table.open_seats:
        return f"{plural(table.open_seats, 'seat')} free"
    if table.stage is Stage.FORMING:
        return "not started"
    if not table.duel:
        return f"round {max(1, table.round)}"
    seats = [seat for seat in table.seats if seat.state is not SeatState.DECLINED]
    return f"{sum(seat.finished for seat in seats)} of {len(seats)} finished"


def rating(seat: Seat) -> str:
    return "" if seat.rating is None else f"{seat.rating} ({seat.rating_change:+})"
