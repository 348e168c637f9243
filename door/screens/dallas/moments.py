"""The picture that is laid over the table when the viewer steals or is robbed."""

from collections.abc import Mapping, Sequence

from door.screens.dallas import story
from door.screens.dallas.characters import Character
from door.screens.dallas.looks import shortened
from door.screens.dallas.tableau import Tableau
from door.screens.session import Session
from engine.dallas.cards import JR
from engine.dallas.moves import Steal
from engine.dallas.view import Played

SECONDS = 1.4


async def show_moment(
    session: Session, scene: Tableau, moves: Sequence[Played], speakers: Mapping[int, Character]
) -> None:
    """One picture at most, for the greatest theft among these moves. `speakers` are by seat."""
    me = scene.view.seat
    thefts = [each for each in moves if each.stolen and me in (each.seat, each.stolen.owner)]
    if not thefts:
        return
    played = max(thefts, key=lambda each: each.stolen.worth if each.stolen else 0)
    assert played.stolen and isinstance(played.move, Steal)
    remark = ""
    if speaker := speakers.get(played.stolen.owner if played.seat == me else played.seat):
        remark = speaker.says(speaker.robbed if played.seat == me else speaker.stealing)
    picture = session.picture("jr" if played.move.card == JR else "theft")
    words = story.tell_turn([played], scene.view, shortened(scene.names))
    await session.linger(scene._replace(moment=picture, note=remark), words, SECONDS)
