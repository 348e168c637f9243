"""The tables as the rest of the door sees them. Their screens are loaded only for a caller who goes there."""

from door.games.words import waiting_line
from door.screens.lobby.solo_games import Remark
from door.screens.session import Session
from door.screens.tables import told
from door.store import games
from door.store.tables import finding
from door.store.tables.model import Want

KEY = "T"

_ROOM = 49


async def remark(session: Session, status: games.Status) -> Remark:
    """For the menu, while nothing waits on the caller."""
    me = session.player.id if session.player else None
    wants, free = await session.read(finding.at_a_glance, me)
    told.note(session, wants)
    if not me:
        return Remark("Watch other callers play")
    return Remark(f"Play other callers{': a seat is free' if free else ', live or a turn a day'}")


def alert(session: Session) -> dict[str, Remark]:
    """What takes that remark's place, by the menu's key. It changes while the menu is on show."""
    wants = sorted(session.waiting.values(), key=list(Want).index)
    while len(waiting_line(wants)) > _ROOM:
        wants = [want for want in wants if want is not wants[-1]]
    return {KEY: Remark(waiting_line(wants), waiting=True)} if wants else {}


async def greet(session: Session) -> None:
    """Straight after the title. It shows nothing to a caller for whom nothing waits."""
    if session.wanted_table or await told.waiting(session):
        from door.screens.tables import lobby

        await lobby.greet(session)


async def show_tables(session: Session) -> None:
    from door.screens.tables import lobby

    await lobby.show_tables(session)


async def go_to_next(session: Session) -> None:
    from door.screens.tables import lobby

    await lobby.go_to_next(session)


async def invite(session: Session, player: int) -> None:
    from door.screens.tables import lobby

    await lobby.invite(session, player)
