"""Reviewing a finished game of Dallas, and playing one of its rounds on."""

import json
from collections.abc import Callable, Collection, Sequence

from door.games.dallas.match import DallasMatch
from door.matches.resources import Resources
from door.matches.state import Setup
from door.matches.storage import NoStorage, Update
from door.store import games
from door.store.events import Event, Kind
from engine.dallas import review
from engine.dallas.game import Game
from engine.dallas.review import Mistake
from engine.records import Place

SUBSTITUTE = "wildcatter"  # for another caller, when a round is played on


async def mistakes(
    resources: Resources,
    game: Game,
    seat: int,
    stood_in: Collection[Place],
    progress: Callable[[float], None],
) -> list[Mistake]:
    """A decision at a time, so that several callers' reviews take turns, and one can be left at once."""
    decisions = await resources.bot_pool.review(review.decisions, game, seat, stood_in)
    verdicts = []
    for done, decision in enumerate(decisions):
        progress(done / len(decisions))
        verdicts.append(await resources.bot_pool.review(review.judge, decision))
    return review.costliest(verdicts)


def play_on(
    resources: Resources, game: Game, seat: int, bots: Sequence[str | None], place: Place
) -> DallasMatch:
    """A practice match that stands at this place in the game. It is never stored."""
    events = []
    for round in review.rewound(game, place).rounds:
        events.append(Event(Kind.DEAL, round.deal.dealer, json.dumps(round.deal.to_record())))
        events.append(Event(Kind.MOVES, seat, "\n".join(map(str, round.moves))))
    seats = tuple(None if at == seat else bot or SUBSTITUTE for at, bot in enumerate(bots))
    match = DallasMatch(
        resources,
        NoStorage(),
        Setup(seats, games.new_seed(resources.shuffler), target=game.target),
        practice=True,
    )
    match.take_in(Update(events))
    return match
