"""The ways to the tables: from the menu, straight after the title, from who is on, and by a table's link."""

from contextlib import suppress

from door.games.words import waiting_line
from door.screens.lobby.solo_games import Remark
from door.screens.session import Session
from door.screens.tables import told
from door.screens.tables.going import go_to
from door.screens.tables.inviting import Guest
from door.screens.tables.listing import Listing, Wish
from door.screens.tables.opening import open_table
from door.screens.tables.visit import player_id, tell
from door.store import games, names
from door.store.tables import reading
from door.store.tables.model import Offer, Table
from door.ui.step import Leave


async def remark(session: Session, status: games.Status) -> Remark:
    """For the menu."""
    if waiting := await told.waiting(session):
        return Remark(waiting_line(want for _, want in waiting), waiting=True)
    return Remark(
        "Play other callers, live or a turn a day" if session.player else "Watch other callers play"
    )


async def greet(session: Session) -> None:
    """Straight after the title. It shows nothing to a caller for whom nothing waits."""
    if session.wanted_table:
        await _follow_link(session)
    elif await told.waiting(session):
        await show_tables(session, greeting=True)


async def show_tables(session: Session, *, greeting: bool = False) -> None:
    page = 0
    while True:
        session.doing = "looking at the tables"
        listing = Listing(session, page, greeting=greeting)
        await told.waiting(session)
        await listing.look()
        if listing.is_empty and (greeting or page):
            if greeting:
                return
            page = 0
            continue
        match await listing.ask():
            case Table() as table:
                sitting = bool(table.open_seats) and not table.seat_of(player_id(session))
                await go_to(session, table.id, sitting=sitting)
            case Wish.NEW:
                await _host(session)
            case Wish.NEXT_WAITING if waiting := await told.waiting(session):
                await go_to(session, waiting[0][0])
            case Wish.NEXT_PAGE:
                page += 1
            case Wish.PREVIOUS_PAGE:
                page -= 1
            case Wish.BACK:
                return


async def invite(session: Session, player: int) -> None:
    await _host(session, Guest(Offer(player), await session.read(names.label, player)))


async def _follow_link(session: Session) -> None:
    code, session.wanted_table = session.wanted_table, ""
    if table := await session.read(reading.by_code, code):
        await go_to(session, table.id)
    else:
        tell(session, "That link leads to no table here.")


async def _host(session: Session, guest: Guest | None = None) -> None:
    with suppress(Leave):
        if table_id := await open_table(session, guest):
            await go_to(session, table_id)
