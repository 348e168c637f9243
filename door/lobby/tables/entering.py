"""The ways to a table: the menu's entry, the list, an invitation, a link or a number; and on to the next."""

import asyncio
from collections.abc import Iterator
from contextlib import AsyncExitStack, ExitStack, contextmanager, suppress

from ansi.keys import ESC
from door.calls.pulse import Pulse
from door.lobby.solo_games import Remark
from door.lobby.tables import forming
from door.lobby.tables.arriving import Reply, SeatOffer
from door.lobby.tables.inviting import Invitee
from door.lobby.tables.listing import Command, Listing, Selection, Show
from door.lobby.tables.opening import open_table
from door.matches.match import Unreadable
from door.matches.waiting import waiting_line
from door.play import muting, result, table_codes, table_text
from door.play.playing import WATCHER, screens_of, would_end
from door.play.session import Session
from door.play.visit import (
    TABLE_NOTICE,
    TURN_NOTICE,
    Declines,
    Elsewhere,
    TurnAlerts,
    Visit,
    change,
    table_notice,
    waiting_tables,
)
from door.store import names
from door.store.errors import Refused, StoreError
from door.store.players import Player
from door.store.tables import chat, finding, reading, seating
from door.store.tables.model import Need, Offer, Table
from door.ui.step import Choice, Leave, Scene, Step

KEY = "T"

_CODE_NOTICE = "code"  # a topic
_ROOM = 49
_DIGITS = 9
_LONGEST_LINK = 200
_LOOK_SECONDS = 5  # apart, at least: a busy server may have hundreds at the menu
_NO_SEAT_FREE = Remark("Play other callers, live or a turn a day")
_SEAT_FREE = Remark("Play other callers: a seat is free", waiting=True)


# What the menu says of them.


def remark(session: Session, *, seat_free: bool) -> Remark:
    """While nothing waits on the caller."""
    if not session.player:
        return Remark("Watch other callers play")
    return _SEAT_FREE if seat_free else _NO_SEAT_FREE


@contextmanager
def looking_out(session: Session, remarks: dict[str, Remark]) -> Iterator[None]:
    """Keeps that remark true when another caller opens a table: on a quiet board, that is the moment."""
    changed = asyncio.Event()

    async def look_out(player: int) -> None:
        with session.services.tables.feed.listeners.including(changed.set), suppress(StoreError):
            while await changed.wait() and not await session.services.store.read(finding.has_a_seat, player):
                changed.clear()
                await asyncio.sleep(_LOOK_SECONDS)
            remarks[KEY] = _SEAT_FREE
            session.call.wake()

    with ExitStack() as looking:
        if session.player and remarks[KEY] is _NO_SEAT_FREE:
            looking.callback(asyncio.create_task(look_out(session.player.id)).cancel)
        yield


def alert(session: Session) -> dict[str, Remark]:
    """What takes that remark's place, by the menu's key. It changes while the menu is on show."""
    needs = sorted(session.waiting.needs.values(), key=list(Need).index)
    while len(waiting_line(needs)) > _ROOM:
        needs = [need for need in needs if need is not needs[-1]]
    return {KEY: Remark(waiting_line(needs), waiting=True)} if needs else {}


# Choosing one.


async def greet(session: Session) -> None:
    """Straight after the title. It shows nothing to a caller for whom nothing waits."""
    code, session.wanted_table = session.wanted_table, ""
    if not code:
        if await waiting_tables(session):
            await _browse(session, Selection(Show.WAITING))
        return
    try:
        table = await table_codes.find(session, code)
    except Refused as refused:
        table_notice(session, refused)
        await show_tables(session)
    else:
        await go_to(session, table.id, linked=True)


async def show_tables(session: Session) -> None:
    await _browse(session, Selection(Show.ALL if session.player else Show.TO_WATCH))


async def go_to_next(session: Session) -> None:
    if waiting := await waiting_tables(session):
        await go_to(session, next(iter(waiting)))


async def invite(session: Session, player: int) -> None:
    await _host(session, Invitee(Offer(player), await session.read(names.label, player)))


async def _browse(session: Session, selection: Selection) -> None:
    while True:
        session.doing = "looking at the tables"
        listing = Listing(session, selection)
        match await listing.ask():
            case Table() as table:
                sitting = bool(table.open_seats and session.player) and not table.seat_of(session.player_id)
                await go_to(session, table.id, sitting=sitting)
            case Selection() as another:
                selection = another
            case Command.NEW:
                await _host(session)
            case Command.NEXT_WAITING:
                await go_to_next(session)
            case Command.FIND:
                await _find(session, listing.scene())
            case Command.UNMUTE:
                await muting.choose(session, {})
            case Command.BACK:
                return


async def _host(session: Session, invitee: Invitee | None = None) -> None:
    with suppress(Leave):
        if table_id := await open_table(session, invitee):
            await go_to(session, table_id)


async def _find(session: Session, behind: Scene) -> None:
    step, refusal = Step(behind, "Which table? Its number or code:", [Choice(ESC, "Cancel", "")]), ""
    typed = ""
    while typed := (await session.read_line(step, _LONGEST_LINK, refusal, typed=typed)).strip():
        if typed.isdecimal() and len(typed) <= _DIGITS:
            await go_to(session, int(typed))
            return
        if not table_codes.read(typed):
            refusal = "A table's number is in the list. A code is like 3F9A-07BC-D21E."
            continue
        try:
            table = await table_codes.find(session, typed)
        except Refused as refused:
            refusal = str(refused)
        else:
            await go_to(session, table.id, linked=True)
            return


# Going there.


async def go_to(session: Session, table_id: int, *, sitting: bool = False, linked: bool = False) -> None:
    """Returns when the caller leaves the tables' games.

    `sitting` if they have asked for a free seat there; `linked` if they have come by its link or code.
    """
    going: int | None = table_id
    while going:
        table_id, going = going, None
        try:
            with suppress(Leave):
                await _enter(session, table_id, sitting=sitting, linked=linked)
        except Refused as refused:
            table_notice(session, refused)
        except Elsewhere as next_table:
            going, sitting, linked = next_table.table_id, False, False
        finally:
            session.waiting.at_table, session.wanted_table = None, ""
            session.withdraw(TURN_NOTICE)


async def _enter(session: Session, table_id: int, *, sitting: bool, linked: bool) -> None:
    session.waiting.at_table = table_id
    me, code = session.player_id, session.waiting.codes.get(table_id, "")
    table = await session.read(reading.known_to, me, table_id, code)
    session.wanted_table = table.code
    session.withdraw(TABLE_NOTICE)
    session.waiting.withdraw_opening()
    await waiting_tables(session)
    own = table_text.own_seat(table, me)
    if sitting:
        await change(session, seating.join, table_id, session.services.tables.circumstances(), code)
    elif (
        not own
        and (linked or table.open_seats or not table.watchable)
        and not await _is_let_in(session, table)
    ):
        return
    try:
        await _stay(session, table_id, declined=bool(own and own.need is Need.DECLINED))
    except Unreadable as unreadable:
        if not own or own.finished:
            raise
        title = table_text.title(table, session.services.games[table.game])
        if await would_end(session, title, unreadable, "It is then called off for everyone, unrated."):
            await change(session, seating.call_off_for, table_id, session.today())
            await _stay(session, table_id)


async def _is_let_in(session: Session, table: Table) -> bool:
    """Whether the caller has sat down, or is to watch. Raises Refused."""
    tables, reply = session.services.tables, await SeatOffer(session, table).ask()
    if reply is Reply.REGISTER:
        await session.register()
        raise Elsewhere(table.id)
    if reply is Reply.SIT:
        code = session.waiting.codes.get(table.id, "")
        try:
            await change(session, seating.join, table.id, tables.circumstances(), code)
        except Refused as refused:
            table_notice(session, refused)
            return await _is_let_in(session, await session.read(reading.get, table.id))
    elif reply in (Reply.DECLINE, Reply.MUTE):
        await change(session, seating.leave, table.id, tables.now(), session.today())
        if reply is Reply.MUTE and table.host:
            await change(session, chat.mute, table.host, True)
    elif reply is Reply.NEW and (opened := await open_table(session)):
        raise Elsewhere(opened)
    elif reply is Reply.TABLES:
        session.waiting.at_table, session.wanted_table = None, ""
        await show_tables(session)
    return reply in (Reply.SIT, Reply.WATCH)


async def _stay(session: Session, table_id: int, *, declined: bool = False) -> None:
    """`declined` if an invitation was since the caller last looked."""
    tables, me = session.services.tables, session.player_id
    muted = await session.read(chat.muted_by, me) if me else frozenset[int]()
    async with AsyncExitStack() as stay:
        match = await session.retrying(
            lambda: stay.enter_async_context(tables.visit(table_id, session.player, session.call.wake))
        )
        visit = Visit(session, match, muted)
        await visit.learn_honours()
        alerts = TurnAlerts(visit)
        stay.enter_context(match.listeners.including(alerts.look))
        stay.callback(alerts.leaving)
        stay.enter_context(match.listeners.including(Declines(visit, news=declined).look))
        if session.player and visit.seat and not match.over:
            stay.enter_context(_pulse(visit, session.player))
        await forming.wait_for_the_deal(visit)
        if not match.called_off:
            seat = visit.seat.number if visit.seat else WATCHER
            with _pointing_to_the_code(visit):
                await screens_of(match.kind)(session, match, seat, visit).run()
        if match.called_off:
            await result.show_called_off(visit)


@contextmanager
def _pointing_to_the_code(visit: Visit) -> Iterator[None]:
    """A duel has no waiting room to show it in."""
    session, table = visit.session, visit.table
    if table.duel and table.private and table.open_seats and table.host == visit.me:
        way = session.worded("press O", "see Table")
        session.notify(f"A friend needs this duel's code: {way}.", _CODE_NOTICE)
    try:
        yield
    finally:
        session.withdraw(_CODE_NOTICE)


def _pulse(visit: Visit, player: Player) -> Pulse:
    """A caller whose line is lost is away from their seat, and off the clock, until it is back."""
    session = visit.session
    return Pulse(
        session.call,
        lambda alive: visit.tables.attendance.set_line(player, visit.table.id, alive=alive),
        urgent=lambda: visit.table.live and not visit.match.over,
        ansi=session.display.has_ansi and not session.is_plain,
    )
