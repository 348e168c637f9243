"""The words and figures of the ratings tables, so that screens, bulletins and `scores` agree."""

from door.store.ratings import PROVISIONAL_GAMES, Rating
from door.store.standings import GAMES, GameName

HEADINGS = ("#", "Player", "Rating", "Won", "Games")
PROVISIONAL = f"A rating with ? is provisional, until {PROVISIONAL_GAMES} games."


def title(game: GameName) -> str:
    return f"{GAMES[game]}: ratings"


def figure(rating: Rating) -> str:
    return f"{rating.rating}{'?' * rating.provisional}"


def cells(rating: Rating) -> list[str]:
    return [str(rating.place or "-"), rating.name, figure(rating), str(rating.wins), str(rating.games)]
