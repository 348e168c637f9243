"""Before the cards are dealt: the offer of a seat, and the waiting room."""

from enum import Enum, auto
from functools import partial

from ansi.keys import ENTER, ESC
from door.labels import fit
from door.lobby.tables.inviting import choose_bot, choose_guest
from door.play import table_talk, table_text
from door.play.seats import heading
from door.play.session import Session
from door.play.visit import Action, Visit, change, signed_in
from door.store.tables import chat, seating
from door.store.tables.model import Booking, Seat, Stage, Table
from door.ui import parts
from door.ui.page import Page
from door.ui.step import Asking, Choice, Leave, Step

_HELP = "Opening a table"


class _Reply(Enum):
    ACCEPT = auto()
    DECLINE = auto()
    MUTE = auto()


async def offer_seat(session: Session, table: Table) -> bool:
    """To a player who is invited, or has followed the table's link. Returns whether they want it."""
    player, tables = signed_in(session), session.services.tables
    invited, host = table.seat_of(player.id), table.seat_of(table.host)
    offers = "invites you to" if invited else "has a seat for you at"
    line = f"{fit(host.name, 40) if host else 'The host'} {offers} this table."
    top = heading(table, session.services.games[table.game], player.id)
    page = Page(
        *top, parts.Text(line, "bright", centred=True), parts.Picture(session.picture(table.game), spare=True)
    )
    choices: list[Choice[_Reply | None]] = [Choice(ENTER, "Sit down", _Reply.ACCEPT, final=True)]
    if invited:
        choices += [Choice("D", "Decline", _Reply.DECLINE), Choice("M", "Decline and mute", _Reply.MUTE)]
    choices.append(Choice(ESC, "Not now", None))
    reply = await session.ask(Step(page, "Will you play?", choices, help=table_text.HELP))
    if reply in (_Reply.DECLINE, _Reply.MUTE):
        await change(session, seating.leave, table.id, tables.now(), session.today())
    if reply is _Reply.MUTE and table.host:
        await session.write(chat.mute, player, table.host, True)
    return reply is _Reply.ACCEPT


async def wait_for_the_deal(visit: Visit) -> None:
    """Until there is a game, or the table is called off."""
    visit.session.doing = "waiting for players"
    await visit.dwell(partial(_step, visit))


def _step(visit: Visit) -> Step[Action | None] | None:
    table, seat = visit.table, visit.seat
    if visit.match.over or visit.match.round(seat.number if seat else 0):
        return None
    if table.stage is not Stage.FORMING:
        return table_talk.table_page_step(visit, "The table is full. Dealing...", [], _HELP)
    hosting = table.host == visit.me
    choices: list[Choice[Action | None]] = []
    if hosting and visit.match.kind.bots:
        choices.append(Choice("B", "Fill with bots", partial(_fill, visit)))
    if hosting:
        choices.append(Choice("C", "Change seat", partial(_change_seat, visit)))
    choices.append(Choice("G", "Close" if hosting else "Get up", partial(_get_up, visit)))
    declined = hosting and any(each.state is Booking.DECLINED for each in table.seats)
    prompt = (
        "A seat was declined: change it, or fill it with a bot."
        if declined
        else "Waiting for players. You can leave with Q, or hang up: your seat is kept."
    )
    return table_talk.table_page_step(visit, prompt, choices, _HELP)


def _empty(visit: Visit) -> list[Seat]:
    return [seat for seat in visit.table.seats if seat.state is not Booking.TAKEN]


async def _fill(visit: Visit) -> None:
    if bot := await choose_bot(visit.session, visit.match.kind, "Fill the empty seats, and start"):
        offers = {seat.number: bot for seat in _empty(visit)}
        await visit.change(seating.change_seats, visit.table.id, offers, visit.tables.circumstances())


async def _change_seat(visit: Visit) -> None:
    session, seats = visit.session, [seat for seat in visit.table.seats if not seat.human]
    seat: Seat | None = seats[0]
    if len(seats) > 1:
        which: Asking[Seat | None] = partial(_which_seat, visit)
        seat = await session.ask(which)
    taken = [each.player for each in visit.table.seats if each != seat and each.state is not Booking.DECLINED]
    if seat and (
        guest := await choose_guest(session, f"Seat {seat.number + 1}", taken, visit.match.kind.bots)
    ):
        await visit.change(
            seating.change_seats, visit.table.id, {seat.number: guest.offer}, visit.tables.circumstances()
        )


def _which_seat(visit: Visit) -> Step[Seat | None] | None:
    if visit.table.stage is not Stage.FORMING:
        return None
    choices: list[Choice[Seat | None]] = [
        Choice(str(each.number + 1), f"({table_text.names([each], 17) or 'free'})", each)
        for each in visit.table.seats
        if not each.human
    ]
    return visit.step(
        Page(*table_talk.heading(visit)), "Which seat?", [*choices, Choice(ESC, "Cancel", None)], _HELP
    )


async def _get_up(visit: Visit) -> None:
    session = visit.session
    question = "Close this table, for everyone?" if visit.table.host == visit.me else "Give your seat up?"
    if await session.confirm(
        Page(*table_talk.heading(visit)), question, "Yes", "No", f"{table_text.HELP}#Leaving"
    ):
        await visit.change(seating.leave, visit.table.id, visit.tables.now(), session.today())
        raise Leave
