"""The pause, and perhaps the picture, when the viewer steals or is robbed."""

from collections.abc import Mapping, Sequence

from door.games.dallas import story
from door.games.dallas.characters import Character
from door.games.dallas.looks import shortened
from door.games.dallas.tableau import Tableau
from door.play.session import Session
from engine.dallas.cards import JR
from engine.dallas.moves import Steal
from engine.dallas.view import Played

SECONDS = 1.4
_GREAT = 3_000_000  # a picture takes two seconds at 9600 baud, so a lesser theft has only a pause


async def show_moment(
    session: Session, scene: Tableau, moves: Sequence[Played], speakers: Mapping[int, Character]
) -> None:
    """One at most, for the greatest theft among these moves. `speakers` are by seat."""
    me = scene.view.seat
    thefts = [each for each in moves if each.stolen and me in (each.seat, each.stolen.owner)]
    if not thefts:
        return
    played = max(thefts, key=lambda each: each.stolen.worth if each.stolen else 0)
    assert played.stolen and isinstance(played.move, Steal)
    remark = ""
    if speaker := speakers.get(played.stolen.owner if played.seat == me else played.seat):
        remark = speaker.says(speaker.robbed if played.seat == me else speaker.stealing)
    words = story.tell_turn([played], scene.view, shortened(scene.names))
    if played.stolen.worth >= _GREAT:
        picture = session.picture("jr" if played.move.card == JR else "theft")
        scene = scene._replace(moment=picture, note=remark)
    await session.linger(scene, words if scene.moment else remark or words, SECONDS)
