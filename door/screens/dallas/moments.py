"""The pictures that are laid over the table for a theft or a J.R."""

from collections.abc import Sequence

from door.screens.dallas import story
from door.screens.dallas.opponents import Opponent
from door.screens.dallas.table import Table
from door.screens.session import Session
from engine.dallas.cards import JR
from engine.dallas.moves import Add, Steal
from engine.dallas.view import Played

SECONDS = 1.4


async def show_moment(
    session: Session, table: Table, moves: Sequence[Played], opponents: Sequence[Opponent]
) -> None:
    """One picture at most, for the best of these moves. The opponents sit from seat 1."""
    notable = [each for each in moves if each.stolen or (isinstance(each.move, Add) and each.move.card == JR)]
    if not notable:
        return
    played = max(notable, key=lambda each: each.stolen.worth if each.stolen else 0)
    assert isinstance(played.move, Add | Steal)
    remark = ""
    if played.stolen:
        speaker = opponents[(played.seat or played.stolen.owner) - 1]
        remark = speaker.says(speaker.stealing if played.seat else speaker.robbed)
    picture = session.picture("jr" if played.move.card == JR else "theft")
    scene = table._replace(moment=picture, note=remark)
    await session.linger(scene, story.tell_turn([played], table.view, table.names), SECONDS)
