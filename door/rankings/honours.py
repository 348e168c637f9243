"""What a player wears beside their name, and how they stand in the Week."""

from collections.abc import Iterable
from datetime import date
from sqlite3 import Connection
from typing import NamedTuple

from door.rankings.scoring import Contest, Scorebook
from door.store import scores, titles, weeks
from door.text import plural

CHAMPIONS_MARK = "*"
STREAK_MARKS = (7, 30, 100, 365)  # days in a row


class Honours(NamedTuple):
    title: str = ""  # the best
    champion: bool = False  # of last week

    def __str__(self) -> str:
        """It goes beside a name, and never in it, since a name may hold the mark too."""
        return f"{CHAMPIONS_MARK} {self.title or 'Champion'}" if self.champion else self.title


def of(db: Connection, book: Scorebook, player: int, today: date) -> Honours:
    best = ""
    for game in book.games.values():
        beaten = titles.beaten(db, player, game.key)
        best = best or next((game.titles[bot] for bot in reversed([*game.titles]) if bot in beaten), "")
    return Honours(best, weeks.is_champion(db, player, today))


def worn(db: Connection, book: Scorebook, players: Iterable[int], today: date) -> dict[int, str]:
    return {player: str(of(db, book, player, today)) for player in players}


def place_to_tell(db: Connection, contest: Contest, period: str, row: scores.Row | None) -> int | None:
    """First place is nothing to tell of, with nothing won or with nobody behind."""
    if not row or row.place != 1:
        return row.place if row else None
    return 1 if contest.honoured(row) and scores.has_a_second(db, contest.key, period) else None


def streak(days: int) -> str:
    """As in "31 days ++", with a sign for each mark that it has reached."""
    reached = "+" * sum(days >= mark for mark in STREAK_MARKS)
    return f"{plural(days, 'day')} {reached}".rstrip()


def next_streak_mark(days: int) -> int | None:
    return next((mark for mark in STREAK_MARKS if mark > days), None)
