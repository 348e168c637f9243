"""A table's terms and seats, as the top of a page."""

from collections.abc import Callable, Sequence
from itertools import zip_longest

from ansi import colours
from ansi.frame import Strip, gap, ink, join
from door.labels import fit
from door.play import table_text
from door.store.tables.model import SEATS, Booking, Seat, Stage, Table
from door.ui import theme
from door.ui.step import Page
from engine.dallas.ladder import RUNGS

HUES = {"dallas": colours.RED, "demented": colours.MAGENTA}

_PLATE = 38  # two go side by side
_OWN = colours.on(colours.YELLOW, colours.BLUE)


def heading(
    table: Table, me: int | None, remark: Callable[[Seat], str] = lambda seat: "", notes: Sequence[str] = ()
) -> Page:
    time = (
        table_text.pace(live=table.live, period=table.period)
        if table.game == "dallas"
        else f"{table_text.span(table.period)} to play your seven rounds"
    )
    lines = [f"{table_text.terms(table)}: {time}.", *notes]
    rows = [theme.banner(table_text.title(table), table_text.progress(table).capitalize(), HUES[table.game])]
    rows += [ink(f" {line}", theme.LABEL) for line in lines]
    rows += [Strip()] * (len(table.seats) in SEATS["dallas"])
    told, plates = [f"{table_text.title(table)}.", *lines], []
    for seat in table.seats:
        own = me is not None and seat.player == me
        state = ", ".join(filter(None, [_standing(table, seat, own=own), remark(seat)]))
        plates.append([_name_plate(seat, own=own), ink(f" {state}").left(_PLATE)])
        told.append(f"{seat.name or f'Seat {seat.number + 1}'}: {state}.")
    for left, right in zip_longest(plates[::2], plates[1::2], fillvalue=[Strip()] * 2):
        rows += [join(gap(1), near, gap(1), far) for near, far in zip(left, right, strict=True)]
    return Page(rows, told)


def _name_plate(seat: Seat, *, own: bool) -> Strip:
    name = f" {fit(seat.name, _PLATE - 4) or 'A free seat'} "
    if seat.state is not Booking.TAKEN:
        return ink("░" * _PLATE, colours.BLUE).overlaid(1, ink(name, theme.STRONG))
    return ink(name, _OWN if own else theme.BAR).left(_PLATE, theme.BAR)


def _standing(table: Table, seat: Seat, *, own: bool) -> str:
    if seat.bot:
        return f"a bot, rated {RUNGS[seat.bot].rating}" if seat.bot in RUNGS else "a bot"
    if seat.state is Booking.DECLINED:
        return "declined" if table.stage is Stage.FORMING else "did not come"
    if seat.state is not Booking.TAKEN:
        return "you, " * own + "invited" if seat.player else "open to anyone"
    where = "you" if own else "here" if seat.here else "away"
    done = "gave up" if seat.given_up else "finished" * (seat.finished and table.stage is Stage.PLAYING)
    return ", ".join(filter(None, [where, "host" * (seat.player == table.host), done]))
