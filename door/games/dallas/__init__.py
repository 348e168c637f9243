"""Dallas: wheeling, dealing and stealing by turns, against a ladder of bots or other callers."""

from pathlib import Path

from door.games.dallas.scoring import SCORING, TARGETS
from door.matches.kind import Bot, GameKind
from engine.dallas.ladder import LADDER

KIND = GameKind(
    SCORING,
    blurb="Wheel, deal and steal your way to $20 million",
    folder=Path(__file__).parent,
    match="door.games.dallas.match:DallasMatch",
    screens="door.games.dallas.flow:PlayingDallas",
    seats=range(2, 5),
    targets=TARGETS,
    bots=tuple(Bot(rung.bot, rung.names, number, rung.style) for number, rung in enumerate(LADDER, 1)),
    usual_bot="yardstick",
    pictures={"deal": (50, 7), "theft": (50, 7), "jr": (50, 7)},
    review="door.games.dallas.flow:review_stored",
    stories="door.games.dallas.stories:KINDS",
    own_pages={"Ladder": "door.games.dallas.rungs:own_sheet"},
)
