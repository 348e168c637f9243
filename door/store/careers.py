"""A player's results in one game, added up as they come, so that their own page reads a single row."""

from sqlite3 import Connection
from typing import NamedTuple, Self


class Career(NamedTuple):
    games: int = 0
    wins: int = 0
    points: int = 0
    best_money: int | None = None
    given_up_melds: float | None = None  # the fewest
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
        self, money: int, won: bool = False, points: int = 0, given_up_melds: float | None = None
    ) -> Self:
        streak = self.streak + 1 if won else 0
        measured = [each for each in (self.given_up_melds, given_up_melds) if each is not None]
        return self._replace(
            games=self.games + 1,
            wins=self.wins + won,
            points=self.points + points,
            best_money=money if self.best_money is None else max(money, self.best_money),
            given_up_melds=min(measured, default=None),
            streak=streak,
            best_streak=max(self.best_streak, streak),
        )


def of(db: Connection, player: int, game: str) -> Career:
    found = db.execute(
        f"SELECT {', '.join(Career._fields)} FROM careers WHERE player = ? AND game = ?", (player, game)
    )
    return Career(*found.fetchone() or ())


def put(db: Connection, player: int, game: str, career: Career) -> None:
    db.execute("REPLACE INTO careers VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", (player, game, *career))
