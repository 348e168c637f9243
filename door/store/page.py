"""A player's own page. Unlike the tables, it counts the Daily Deal along with the other games."""

from datetime import date
from sqlite3 import Connection
from typing import NamedTuple

from door.store import careers, games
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
    demented, dallas = (careers.of(db, player, game).on(today.isoformat()) for game in ("demented", "dallas"))
    return Page(
        demented_games=demented.games,
        best_money=demented.best_money,
        best_given_up_melds=demented.given_up_melds,
        dallas_games=dallas.games,
        wins=dallas.wins,
        points=dallas.points,
        best_dallas_money=dallas.best_money,
        win_streak=dallas.streak,
        best_win_streak=dallas.best_streak,
        days_in_a_row=_days_in_a_row(db, player, today),
        recent=latest_games(db, player, today, recent),
    )


def latest_games(db: Connection, player: int, today: date, most: int) -> list[Game]:
    """Those that are over, newest first. Two queries, since each can then be read off the index."""
    newest = "ORDER BY seats.ended DESC, game_id DESC LIMIT ?"
    ended = "seats.ended IS NOT NULL AND games.ended IS NOT NULL AND state = 'taken' AND round"
    found = games.select(db, f"player = ? AND {ended} {newest}", player, most)
    found += games.select(
        db, f"player = ? AND seats.ended IS NULL AND daily < ? {newest}", player, str(today), most
    )
    return sorted(found, key=lambda game: (game.ended or game.daily, game.id), reverse=True)[:most]


def _days_in_a_row(db: Connection, player: int, today: date) -> int:
    """Days on which a game was started or ended. The run is not broken until today is over."""
    played = """(EXISTS (SELECT 1 FROM seats WHERE player = :player AND started = day)
                 OR EXISTS (SELECT 1 FROM seats WHERE player = :player AND ended = day))"""
    (days,) = db.execute(
        f"""WITH RECURSIVE back (day) AS (
                SELECT :today UNION ALL SELECT date(day, '-1 day') FROM back WHERE day = :today OR {played})
            SELECT count(*) - 2 + (SELECT {played} FROM (SELECT :today AS day)) FROM back""",
        {"player": player, "today": today.isoformat()},
    ).fetchone()
    return int(days)
