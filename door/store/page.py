"""A player's own page. Unlike the tables, it counts the Daily Deal along with the other games."""

from datetime import date, timedelta
from sqlite3 import Connection
from typing import NamedTuple

from door.store import games, standings
from door.store.games import Game


class Page(NamedTuple):
    demented_games: int
    best_money: int | None
    best_given_up_melds: float | None
    dallas_games: int
    wins: int
    points: int
    best_dallas_money: int | None
    win_streak: int
    best_win_streak: int
    days_in_a_row: int
    recent: list[Game]  # newest first, hinted ones too; `ended` is None for a try that midnight closed


def own_page(db: Connection, player: int, today: date, recent: int = 5) -> Page:
    day = today.isoformat()
    counted = [each for each in standings.bookings(db, player) if not each.pending or each.day < day]
    demented = [each for each in counted if each.game == "demented"]
    dallas = [each for each in counted if each.game == "dallas"]
    streak = best_streak = 0
    for booking in dallas:
        streak = streak + 1 if booking.won else 0
        best_streak = max(best_streak, streak)
    return Page(
        demented_games=len(demented),
        best_money=max((each.money for each in demented), default=None),
        best_given_up_melds=min(
            (each.given_up_melds for each in demented if each.given_up_melds is not None), default=None
        ),
        dallas_games=len(dallas),
        wins=sum(each.won for each in dallas),
        points=sum(each.points for each in dallas),
        best_dallas_money=max((each.money for each in dallas), default=None),
        win_streak=streak,
        best_win_streak=best_streak,
        days_in_a_row=_days_in_a_row(db, player, today),
        recent=games.select(
            db,
            """player = ? AND state = 'taken' AND round AND (games.ended IS NOT NULL OR daily < ?)
               ORDER BY coalesce(games.ended, daily) DESC, id DESC LIMIT ?""",
            player,
            day,
            recent,
        ),
    )


def _days_in_a_row(db: Connection, player: int, today: date) -> int:
    """Days on which a game was started or ended. The run is not broken until today is over."""
    rows = db.execute("SELECT DISTINCT started, ended FROM seats WHERE player = ?", (player,))
    played = {date.fromisoformat(day) for row in rows for day in row if day}
    last = today if today in played else today - timedelta(days=1)
    days = 0
    while last - timedelta(days=days) in played:
        days += 1
    return days
