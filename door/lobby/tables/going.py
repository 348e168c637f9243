"""Going to a table, to whichever of its screens is due, and on from there to the next."""

from contextlib import AsyncExitStack, suppress

from door.games.dallas.match import DallasMatch
from door.games.dallas.shared import SharedDallas
from door.games.demented.duel import Duel
from door.lobby.tables import forming
from door.play import result, table_text, told
from door.play.alerts import TURN, Alerts
from door.play.session import Session
from door.play.visit import Elsewhere, Visit, change, player_id, tell
from door.store.errors import Refused
from door.store.tables import chat, reading, seating
from door.store.tables.model import Table
from door.ui.step import Leave


async def go_to(session: Session, table_id: int, *, sitting: bool = False) -> None:
    """`sitting` if the caller has asked for a free seat there. Returns when they leave the tables' games."""
    going: int | None = table_id
    while going:
        table_id, going = going, None
        try:
            with suppress(Leave):
                await _stay(session, table_id, sitting=sitting)
        except Refused as refused:
            tell(session, refused)
        except Elsewhere as next_table:
            going, sitting = next_table.table_id, False
        finally:
            session.at_table, session.wanted_table = None, ""
            session.withdraw(TURN)


async def _stay(session: Session, table_id: int, *, sitting: bool) -> None:
    session.at_table = table_id
    table, tables, me = await session.read(reading.get, table_id), session.services.tables, player_id(session)
    session.wanted_table = table.code
    session.withdraw("tables")
    await told.waiting(session)
    if not table_text.own_seat(table, me) and not await _finds_a_place(session, table, sitting=sitting):
        return
    muted = await session.read(chat.muted_by, me) if me else frozenset[int]()
    async with AsyncExitStack() as stay:
        match = await session.patiently(
            lambda: stay.enter_async_context(tables.visit(table.id, session.player, session.call.wake))
        )
        visit = Visit(session, match, muted)
        stay.enter_context(match.following(Alerts(visit).look))
        await forming.wait_for_the_deal(visit)
        if visit.table.called_off:
            await result.show_called_off(visit)
        elif isinstance(match, DallasMatch):
            await SharedDallas(visit, match).attend()
        else:
            await Duel(visit, match).attend()


async def _finds_a_place(session: Session, table: Table, *, sitting: bool) -> bool:
    """Whether the caller has sat down, or is to watch. Raises Refused."""
    invited = table.seat_of(player_id(session))
    if not (invited or sitting or table.open_seats):
        return True
    if (invited or not sitting) and not await forming.offer_seat(session, table):
        return False
    await change(session, seating.join, table.id, session.services.tables.circumstances())
    return True
