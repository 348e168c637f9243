"""What a player has done, added up as it comes: in each game, against each bot, and day by day.

Unlike the score tables, a career counts the Daily along with the other ranked games.
"""

from collections.abc import Iterable, Mapping
from datetime import date, timedelta
from sqlite3 import Connection
from typing import NamedTuple, Self

_ADD = "ON CONFLICT (player, bot) DO UPDATE SET won = won + excluded.won, lost = lost + excluded.lost"


class WonLost(NamedTuple):
    won: int = 0
    lost: int = 0


class Career(NamedTuple):
    games: int = 0
    wins: int = 0
    points: int = 0
    best_money: int | None = None
    inaccuracy: float | None = None  # the least
    streak: int = 0
    best_streak: int = 0
    day: str = ""  # of the latest result
    open_try: int | None = None  # the money so far in that day's Daily Deal, while it is unfinished

    def on(self, day: str) -> Self:
        """As it stands on this day, when an earlier day's unfinished try has come to count."""
        if day <= self.day:
            return self
        career = self._replace(day=day, open_try=None)
        return career if self.open_try is None else career.counting(self.open_try)

    def counting(
        self, money: int, won: bool = False, points: int = 0, inaccuracy: float | None = None
    ) -> Self:
        streak = self.streak + 1 if won else 0
        measured = [each for each in (self.inaccuracy, inaccuracy) if each is not None]
        return self._replace(
            games=self.games + 1,
            wins=self.wins + won,
            points=self.points + points,
            best_money=money if self.best_money is None else max(money, self.best_money),
            inaccuracy=min(measured, default=None),
            streak=streak,
            best_streak=max(self.best_streak, streak),
        )


def all_of(db: Connection, player: int) -> dict[str, Career]:
    rows = db.execute(f"SELECT game, {', '.join(Career._fields)} FROM careers WHERE player = ?", (player,))
    return {game: Career(*figures) for game, *figures in rows}


def of(db: Connection, player: int, game: str) -> Career:
    return all_of(db, player).get(game, Career())


def put(db: Connection, player: int, game: str, career: Career) -> None:
    db.execute("REPLACE INTO careers VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", (player, game, *career))


def replace(db: Connection, player: int, careers: Mapping[str, Career]) -> None:
    """Put these in place of the player's, and work out their streaks afresh."""
    db.execute("DELETE FROM careers WHERE player = ?", (player,))
    for game, career in careers.items():
        put(db, player, game, career)
    db.execute("DELETE FROM streaks WHERE player = ?", (player,))
    db.execute("INSERT INTO days_played SELECT DISTINCT * FROM days_played WHERE player = ?", (player,))


def days_in_a_row(db: Connection, player: int, today: date) -> int:
    """Of the view `days_played`, as triggers keep them. Today breaks no run until it ends."""
    run = db.execute(
        """SELECT first_day, last_day FROM streaks WHERE player = ? AND first_day <= ?
           ORDER BY first_day DESC LIMIT 1""",
        (player, today.isoformat()),
    ).fetchone()
    if not run:
        return 0
    first, last = map(date.fromisoformat, run)
    return (min(last, today) - first).days + 1 if last >= today - timedelta(days=1) else 0


def against_bots(db: Connection, player: int) -> dict[str, WonLost]:
    """In ranked games."""
    rows = db.execute("SELECT bot, won, lost FROM bot_records WHERE player = ?", (player,))
    return {bot: WonLost(won, lost) for bot, won, lost in rows}


def count_against(db: Connection, player: int, bots: Iterable[str], won: bool) -> None:
    rows = [(player, bot, won, not won) for bot in bots]
    db.executemany(f"INSERT INTO bot_records VALUES (?, ?, ?, ?) {_ADD}", rows)


def merge_against_bots(db: Connection, old: int, kept: int) -> None:
    db.execute(
        f"INSERT INTO bot_records SELECT ?, bot, won, lost FROM bot_records WHERE player = ? {_ADD}",
        (kept, old),
    )
