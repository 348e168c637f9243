"""What happened at a Dallas table since a player's last turn."""

from collections.abc import Sequence

from door.games.dallas import ledger, story
from door.games.dallas.match import DallasMatch
from door.games.dallas.tableau import Tableau
from door.play import turn_time
from door.play.session import Session
from door.text import plural
from engine.dallas.view import Played, View
from engine.records import Place


async def show_what_was_missed(session: Session, match: DallasMatch, scene: Tableau, sheets: int) -> None:
    """Unless the table says it all: it has a line for each opponent's latest turn.

    `sheets` is how many score sheets the player has seen.
    """
    view, seat = scene.view, scene.view.seat
    since = _last_own_move(match, seat)
    notes = [
        taken_back(played, view, scene.names)
        for place, played in match.taken_back
        if place >= since and played.seat != seat
    ]
    notes = list(dict.fromkeys(notes))  # however often one was repeated
    if stood_in := sum(place >= since and _mover(match, seat, place) == seat for place in match.stood_in):
        warning = f" You have {late}." if (late := turn_time.missed(match, seat)) else ""
        notes.insert(0, f"A stand-in took {plural(stood_in, 'turn')} for you.{warning}")
    round = since.round + 1
    thefts = any(each.stolen for each in view.history[since.move if round == view.round_number else 0 :])
    if notes or thefts or sheets < len(match.scores):
        await ledger.show_missed(session, scene, (round, since.move), notes)


def taken_back(played: Played, view: View, names: Sequence[str]) -> str:
    return f"Taken back: {story.tell_turn([played], view, names)}"


def _mover(match: DallasMatch, seat: int, place: Place) -> int:
    return match.view(seat, place.round + 1).history[place.move].seat


def _last_own_move(match: DallasMatch, seat: int) -> Place:
    """The place after it. A stand-in's moves do not count."""
    for round in range(match.round(), 0, -1):
        own, by_stand_in = 0, False
        for at, played in enumerate(match.view(seat, round).history):
            by_stand_in = played.seat == seat and (by_stand_in or (round - 1, at) in match.stood_in)
            own = at + 1 if played.seat == seat and not by_stand_in else own
        if own:
            return Place(round - 1, own)
    return Place(0, 0)
