"""The waiting room, before the cards are dealt."""

from functools import partial

from ansi.keys import ESC
from door.lobby.tables.inviting import choose_bot, choose_invitee
from door.play import table_talk, table_text
from door.play.visit import Action, Visit
from door.store.tables import seating
from door.store.tables.model import Seat, SeatState, Stage
from door.ui.page import Page
from door.ui.step import Asking, Choice, Leave, Step

_HELP = "Opening a table"
_NAMES = 24


async def wait_for_the_deal(visit: Visit) -> None:
    """Until there is a game, or the table is called off."""
    if not visit.table.private:
        visit.session.doing = "waiting for players"
    await visit.keep_asking(partial(_step, visit))


def _step(visit: Visit) -> Step[Action | None] | None:
    table, seat = visit.table, visit.seat
    if visit.match.over or visit.match.round(seat.number if seat else 0):
        return None
    if table.stage is not Stage.FORMING:
        return table_talk.table_page_step(visit, "The table is full. Dealing...", [], _HELP)
    hosting = table.host == visit.me
    choices: list[Choice[Action | None]] = []
    if table.full:
        choices.append(Choice("S", "Play it slow", partial(_play_slow, visit), final=True))
    elif hosting and visit.match.kind.bots:
        choices.append(Choice("B", "Fill with bots", partial(_fill, visit)))
    if hosting and not table.full:
        choices.append(Choice("C", "Change seat", partial(_change_seat, visit)))
    choices.append(Choice("G", "Close table" if hosting else "Get up", partial(_get_up, visit)))
    return table_talk.table_page_step(visit, _prompt(visit), choices, _HELP)


def _prompt(visit: Visit) -> str:
    table = visit.table
    absent = [seat for seat in table.seats if seat.human and not seat.here and seat.player != visit.me]
    if table.full and absent:
        return f"A live game needs {table_text.names(absent, _NAMES)} here. Wait, or play it slow."
    if table.host == visit.me and visit.decliners:
        return (
            f"{table_text.names(visit.decliners, _NAMES)} declined. Change the seat, or fill it with a bot."
        )
    leaving = visit.session.worded("leave with Q, or hang up", "leave")
    return f"Waiting for players. You can {leaving}: your seat is kept."


async def _play_slow(visit: Visit) -> None:
    await visit.change(seating.play_slow, visit.table.id, visit.tables.circumstances())


def _has_room(visit: Visit) -> bool:
    return visit.table.stage is Stage.FORMING and not visit.table.full


def _empty(visit: Visit) -> list[Seat]:
    return [seat for seat in visit.table.seats if seat.state is not SeatState.TAKEN]


async def _fill(visit: Visit) -> None:
    if bot := await choose_bot(
        visit.session, visit.match.kind, "Fill the empty seats, and start", partial(_has_room, visit)
    ):
        offers = {seat.number: bot for seat in _empty(visit)}
        await visit.change(seating.change_seats, visit.table.id, offers, visit.tables.circumstances())


async def _change_seat(visit: Visit) -> None:
    session, seats = visit.session, [seat for seat in visit.table.seats if not seat.human]
    seat: Seat | None = seats[0]
    if len(seats) > 1:
        which: Asking[Seat | None] = partial(_which_seat, visit)
        seat = await session.ask(which)
    taken = [
        each.player for each in visit.table.seats if each != seat and each.state is not SeatState.DECLINED
    ]

    def still_free() -> bool:
        return seat is not None and _has_room(visit) and not visit.table.seats[seat.number].human

    bots = visit.match.kind.bots
    if seat and (
        invitee := await choose_invitee(session, f"Seat {seat.number + 1}", taken, bots, still_free)
    ):
        await visit.change(
            seating.change_seats, visit.table.id, {seat.number: invitee.offer}, visit.tables.circumstances()
        )


def _which_seat(visit: Visit) -> Step[Seat | None] | None:
    if not _has_room(visit):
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
    if await table_talk.is_sure(visit, question, "Yes", lambda: visit.table.stage is Stage.FORMING):
        await visit.change(seating.leave, visit.table.id, visit.tables.now(), session.today())
        raise Leave
