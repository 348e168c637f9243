"""The one list of games."""

from door.games.dallas import scoring as dallas
from door.games.demented import scoring as demented
from door.rankings.scoring import Scorebook


def scorebook() -> Scorebook:
    return Scorebook([demented.SCORING, dallas.SCORING])
