"""The tables as the rest of the door sees them. Their screens are loaded only for a caller who goes there."""

import asyncio
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from door.lobby.solo_games import Remark
from door.matches.waiting import waiting_line
from door.play import told
from door.play.session import Session
from door.store import games
from door.store.errors import StoreError
from door.store.tables import finding
from door.store.tables.model import Need

KEY = "T"

_ROOM = 49
_LOOK_SECONDS = 5  # apart, at least: a busy server may have hundreds at the menu
_NO_SEAT_FREE = Remark("Play other callers, live or a turn a day")
_SEAT_FREE = Remark("Play other callers: a seat is free", waiting=True)


async def remark(session: Session, status: games.Status) -> Remark:
    """For the menu, while nothing waits on the caller."""
    if not session.player:
        return Remark("Watch other callers play")
    wants, free = await session.read(finding.at_a_glance, session.player.id)
    told.note(session, wants)
    return _SEAT_FREE if free else _NO_SEAT_FREE


@contextmanager
def looking_out(session: Session, remarks: dict[str, Remark]) -> Iterator[None]:
    """Keeps that remark true when another caller opens a table: on a quiet board, that is the moment."""
    changed = asyncio.Event()

    async def look_out(player: int) -> None:
        with session.services.tables.listing(changed.set), suppress(StoreError):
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
    wants = sorted(session.waiting.values(), key=list(Need).index)
    while len(waiting_line(wants)) > _ROOM:
        wants = [want for want in wants if want is not wants[-1]]
    return {KEY: Remark(waiting_line(wants), waiting=True)} if wants else {}


async def greet(session: Session) -> None:
    """Straight after the title. It shows nothing to a caller for whom nothing waits."""
    if session.wanted_table or await told.waiting(session):
        from door.lobby.tables import lobby

        await lobby.greet(session)


async def show_tables(session: Session) -> None:
    from door.lobby.tables import lobby

    await lobby.show_tables(session)


async def go_to_next(session: Session) -> None:
    from door.lobby.tables import lobby

    await lobby.go_to_next(session)


async def invite(session: Session, player: int) -> None:
    from door.lobby.tables import lobby

    await lobby.invite(session, player)
