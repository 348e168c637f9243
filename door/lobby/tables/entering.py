"""The ways to a table: the menu's entry, the list, an invitation, a link or a number; and on to the next."""

import asyncio
from collections.abc import Iterator
from contextlib import AsyncExitStack, ExitStack, contextmanager, suppress

from ansi.keys import ESC
from door.lobby.solo_games import Remark
from door.lobby.tables import forming
from door.lobby.tables.inviting import Guest
from door.lobby.tables.listing import Listing, Shelf, Show, Wish
from door.lobby.tables.opening import open_table
from door.matches.match import Unreadable
from door.matches.waiting import waiting_line
from door.play import muting, result, table_text
from door.play.playing import WATCHER, screens_of, would_end
from door.play.session import Session
from door.play.visit import TURN_NOTICE, Elsewhere, TurnAlerts, Visit, change, player_id, tell
from door.store import games, names
from door.store.errors import Refused, StoreError
from door.store.tables import chat, finding, reading, seating
from door.store.tables.model import Need, Offer, Table
from door.ui.step import Choice, Leave, Scene, Step

KEY = "T"

_ROOM = 49
_DIGITS = 9
_LOOK_SECONDS = 5  # apart, at least: a busy server may have hundreds at the menu
_NO_SEAT_FREE = Remark("Play other callers, live or a turn a day")
_SEAT_FREE = Remark("Play other callers: a seat is free", waiting=True)


# What the menu says of them.


async def remark(session: Session, status: games.Status) -> Remark:
    """While nothing waits on the caller."""
    if not session.player:
        return Remark("Watch other callers play")
    needs, free = await session.read(finding.at_a_glance, session.player.id)
    session.waiting.note(needs)
    return _SEAT_FREE if free else _NO_SEAT_FREE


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
        if await session.waiting_tables():
            await _browse(session, Shelf(Show.WAITING))
    elif table := await session.read(reading.by_code, code):
        await go_to(session, table.id)
    else:
        tell(session, "That link leads to no table here.")


async def show_tables(session: Session) -> None:
    await _browse(session, Shelf(Show.ALL if session.player else Show.TO_WATCH))


async def go_to_next(session: Session) -> None:
    if waiting := await session.waiting_tables():
        await go_to(session, next(iter(waiting)))


async def invite(session: Session, player: int) -> None:
    await _host(session, Guest(Offer(player), await session.read(names.label, player)))


async def _browse(session: Session, shelf: Shelf) -> None:
    while True:
        session.doing = "looking at the tables"
        listing = Listing(session, shelf)
        match await listing.ask():
            case Table() as table:
                sitting = bool(table.open_seats) and not table.seat_of(player_id(session))
                await go_to(session, table.id, sitting=sitting)
            case Shelf() as another:
                shelf = another
            case Wish.NEW:
                await _host(session)
            case Wish.NEXT_WAITING:
                await go_to_next(session)
            case Wish.FIND:
                await _find(session, listing.scene())
            case Wish.UNMUTE:
                await muting.choose(session, {})
            case Wish.BACK:
                return


async def _host(session: Session, guest: Guest | None = None) -> None:
    with suppress(Leave):
        if table_id := await open_table(session, guest):
            await go_to(session, table_id)


async def _find(session: Session, behind: Scene) -> None:
    step, refusal = Step(behind, "Which table? Its number:", [Choice(ESC, "Cancel", "")]), ""
    while typed := (await session.read_line(step, _DIGITS, refusal)).strip():
        if typed.isdecimal() and int(typed):
            await go_to(session, int(typed))
            return
        refusal = "A table's number is in the list, and at the top of its screen."


# Going there.


async def go_to(session: Session, table_id: int, *, sitting: bool = False) -> None:
    """`sitting` if the caller has asked for a free seat there. Returns when they leave the tables' games."""
    going: int | None = table_id
    while going:
        table_id, going = going, None
        try:
            with suppress(Leave):
                await _enter(session, table_id, sitting=sitting)
        except Refused as refused:
            tell(session, refused)
        except Elsewhere as next_table:
            going, sitting = next_table.table_id, False
        finally:
            session.waiting.at_table, session.wanted_table = None, ""
            session.withdraw(TURN_NOTICE)


async def _enter(session: Session, table_id: int, *, sitting: bool) -> None:
    session.waiting.at_table = table_id
    table, me = await session.read(reading.get, table_id), player_id(session)
    session.wanted_table = table.code
    session.withdraw("tables")
    await session.waiting_tables()
    own = table_text.own_seat(table, me)
    if not own and not await _finds_a_place(session, table, sitting=sitting):
        return
    try:
        await _stay(session, table_id)
    except Unreadable as unreadable:
        if not own or own.finished:
            raise
        title = table_text.title(table, session.services.games[table.game])
        if await would_end(session, title, unreadable, "It is then called off for everyone, unrated."):
            await change(session, seating.call_off_for, table_id, session.today())
            await _stay(session, table_id)


async def _finds_a_place(session: Session, table: Table, *, sitting: bool) -> bool:
    """Whether the caller has sat down, or is to watch. Raises Refused."""
    invited = table.seat_of(player_id(session))
    if not (invited or sitting or table.open_seats):
        return True
    if (invited or not sitting) and not await forming.offer_seat(session, table):
        return False
    await change(session, seating.join, table.id, session.services.tables.circumstances())
    return True


async def _stay(session: Session, table_id: int) -> None:
    tables, me = session.services.tables, player_id(session)
    muted = await session.read(chat.muted_by, me) if me else frozenset[int]()
    async with AsyncExitStack() as stay:
        match = await session.patiently(
            lambda: stay.enter_async_context(tables.visit(table_id, session.player, session.call.wake))
        )
        visit = Visit(session, match, muted)
        stay.enter_context(match.listeners.including(TurnAlerts(visit).look))
        await forming.wait_for_the_deal(visit)
        if visit.table.called_off:
            await result.show_called_off(visit)
        else:
            seat = visit.seat.number if visit.seat else WATCHER
            await screens_of(match.kind)(session, match, seat, visit).run()
