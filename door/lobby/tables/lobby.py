"""The ways to a table: from the list, straight after the title, from who is on, and by its link or number."""

from contextlib import suppress

from ansi.keys import ESC
from door.lobby.tables.going import go_to
from door.lobby.tables.inviting import Guest
from door.lobby.tables.listing import Listing, Shelf, Show, Wish
from door.lobby.tables.opening import open_table
from door.play import muting, told
from door.play.session import Session
from door.play.visit import player_id, tell
from door.store import names
from door.store.tables import reading
from door.store.tables.model import Offer, Table
from door.ui.step import Choice, Leave, Scene, Step

_DIGITS = 9


async def greet(session: Session) -> None:
    code, session.wanted_table = session.wanted_table, ""
    if not code:
        await _browse(session, Shelf(Show.WAITING))
    elif table := await session.read(reading.by_code, code):
        await go_to(session, table.id)
    else:
        tell(session, "That link leads to no table here.")


async def show_tables(session: Session) -> None:
    await _browse(session, Shelf(Show.ALL if session.player else Show.TO_WATCH))


async def go_to_next(session: Session) -> None:
    if waiting := await told.waiting(session):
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
