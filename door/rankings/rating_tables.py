"""The words and figures of the ratings tables, so that screens, bulletins and `scores` agree."""

from door.rankings.scoring import Scoring
from door.store.ratings import PROVISIONAL_GAMES, Rating

HEADINGS = ("#", "Player", "Rating", "Won", "Games")
PROVISIONAL = f"A rating with ? is provisional, until {PROVISIONAL_GAMES} games."
HOW = "Play other callers at the tables to get a rating."


def title(game: Scoring) -> str:
    return f"{game.title}: ratings"


def figure(rating: Rating) -> str:
    return f"{rating.rating}?" if rating.provisional else str(rating.rating)


def cells(rating: Rating) -> list[str]:
    return [str(rating.place or "-"), rating.name, figure(rating), str(rating.wins), str(rating.games)]
