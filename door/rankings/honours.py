"""What a player wears beside their name, and how they stand in the Week."""

from collections.abc import Iterable
from datetime import date
from sqlite3 import Connection
from typing import NamedTuple

from door.rankings.scoring import Contest, Scorebook
from door.store import scores, titles, weeks
from door.text import plural

CHAMPIONS_MARK = "*"
STREAK_MARKS = {7: "bronze", 30: "silver", 100: "gold", 365: "diamond"}  # by days in a row


class Honours(NamedTuple):
    title: str = ""  # the best
    champion: bool = False  # of last week

    def __str__(self) -> str:
        """It goes beside a name, and never in it, since a name may hold the mark too."""
        return f"{CHAMPIONS_MARK} {self.title or 'Champion'}" if self.champion else self.title


def best_title(db: Connection, book: Scorebook, player: int, by: date = date.max) -> str:
    for game in book.games.values():
        beaten = titles.beaten(db, player, game.key, by) if game.titles else ()
        if held := [title for bot, title in game.titles.items() if bot in beaten]:
            return held[-1]
    return ""


def of(db: Connection, book: Scorebook, player: int, today: date) -> Honours:
    return Honours(best_title(db, book, player), weeks.is_champion(db, player, today))


def worn(db: Connection, book: Scorebook, players: Iterable[int], today: date) -> dict[int, str]:
    return {player: str(of(db, book, player, today)) for player in players}


def place_to_tell(db: Connection, contest: Contest, period: str, row: scores.Row | None) -> int | None:
    """First place is nothing to tell of, with nothing won or with nobody behind."""
    if not row or row.place != 1:
        return row.place if row else None
    return 1 if contest.honoured(row) and scores.has_a_second(db, contest.key, period) else None


def streak(days: int) -> str:
    """As in "31 days (silver)"."""
    reached = [f"({name})" for mark, name in STREAK_MARKS.items() if days >= mark]
    return " ".join([plural(days, "day"), *reached[-1:]])


def next_streak_mark(days: int) -> str:
    """As in "gold at 100". Empty after the last."""
    return next((f"{name} at {mark}" for mark, name in STREAK_MARKS.items() if mark > days), "")
