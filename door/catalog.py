"""The one list of games. Everything below it in door/ is handed this, and names no game."""

from door.games import dallas, demented
from door.matches.kind import scorebook_of
from door.rankings.scoring import Scorebook

GAMES = {kind.key: kind for kind in (demented.KIND, dallas.KIND)}


def scorebook() -> Scorebook:
    return scorebook_of(GAMES)
