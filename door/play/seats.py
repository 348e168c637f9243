"""A table's terms and seats, as the top of a page."""

from collections.abc import Callable

from door.matches.kind import GameKind
from door.play import table_text
from door.store.tables.model import Seat, SeatState, Stage, Table
from door.text import span
from door.ui import parts


def heading(
    table: Table,
    kind: GameKind,
    me: int | None,
    remark: Callable[[Seat], str] = lambda seat: "",
    honours: Callable[[Seat], str] = lambda seat: "",
) -> list[parts.Part]:
    time = (
        table_text.pace(live=table.live, period=table.period)
        if not table.duel
        else f"{span(table.period)} to play your {kind.whole_game}"
    )
    seats = []
    for seat in table.seats:
        own = me is not None and seat.player == me
        state = ", ".join(filter(None, [honours(seat), _standing(table, kind, seat, own=own), remark(seat)]))
        seats.append(
            parts.Seat(
                seat.name or f"Seat {seat.number + 1}",
                remark=state,
                own=own,
                free=seat.state is not SeatState.TAKEN,
            )
        )
    return [
        parts.Title(table_text.title(table, kind), table_text.progress(table).capitalize(), kind.hue),
        parts.Text(f"{table_text.terms(table, kind)}: {time}.", "label"),
        parts.Seats(seats),
    ]


def _standing(table: Table, kind: GameKind, seat: Seat, *, own: bool) -> str:
    if seat.bot:
        return next((f"a bot, rung {bot.rung}" for bot in kind.bots if bot.key == seat.bot), "a bot")
    if seat.state is SeatState.DECLINED:
        return "declined" if table.stage is Stage.FORMING else "not playing" if seat.player else "not taken"
    if seat.state is not SeatState.TAKEN:
        free = "for whoever has the code" if table.private else "open to anyone"
        return free if not seat.player else "you, invited" if own else "invited"
    words = ["you" if own else "here" if seat.here else "away"]
    if seat.player == table.host:
        words.append("host")
    if seat.given_up:
        words.append("stopped early" if table.duel else "gave up")
    elif seat.finished and table.stage is Stage.PLAYING:
        words.append("finished")
    return ", ".join(words)
