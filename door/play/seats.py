"""A table's terms and seats, as the top of a page."""

from collections.abc import Callable, Sequence
from itertools import zip_longest

from ansi import colours
from ansi.frame import Strip, gap, ink, join
from door.labels import fit
from door.matches.kind import GameKind
from door.play import table_text
from door.store.tables.model import Booking, Seat, Stage, Table
from door.ui import theme
from door.ui.step import Page

_PLATE = 38  # two go side by side
_ROOMY = 4  # seats that leave room for a blank row
_OWN = colours.on(colours.YELLOW, colours.BLUE)


def heading(
    table: Table,
    kind: GameKind,
    me: int | None,
    remark: Callable[[Seat], str] = lambda seat: "",
    notes: Sequence[str] = (),
) -> Page:
    time = (
        table_text.pace(live=table.live, period=table.period)
        if not table.duel
        else f"{table_text.span(table.period)} to play your {kind.whole_game}"
    )
    lines = [f"{table_text.terms(table, kind)}: {time}.", *notes]
    rows = [theme.banner(table_text.title(table, kind), table_text.progress(table).capitalize(), kind.hue)]
    rows += [ink(f" {line}", theme.LABEL) for line in lines]
    if len(table.seats) <= _ROOMY:
        rows.append(Strip())
    told, plates = [f"{table_text.title(table, kind)}.", *lines], []
    for seat in table.seats:
        own = me is not None and seat.player == me
        state = ", ".join(filter(None, [_standing(table, kind, seat, own=own), remark(seat)]))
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


def _standing(table: Table, kind: GameKind, seat: Seat, *, own: bool) -> str:
    if seat.bot:
        return next((f"a bot, rated {bot.rating}" for bot in kind.bots if bot.key == seat.bot), "a bot")
    if seat.state is Booking.DECLINED:
        return "declined" if table.stage is Stage.FORMING else "did not come"
    if seat.state is not Booking.TAKEN:
        return "open to anyone" if not seat.player else "you, invited" if own else "invited"
    words = ["you" if own else "here" if seat.here else "away"]
    if seat.player == table.host:
        words.append("host")
    if seat.given_up:
        words.append("gave up")
    elif seat.finished and table.stage is Stage.PLAYING:
        words.append("finished")
    return ", ".join(words)
