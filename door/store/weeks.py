"""The Week: each player's best five days of Dailies, Monday to Sunday, kept among the standings."""

from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from itertools import groupby
from sqlite3 import Connection
from typing import NamedTuple

CONTEST = "week"
BEST_DAYS = 5

_UNMEASURED = -(10**9)  # below any accuracy


class Try(NamedTuple):
    """A Daily that was played to its end, unhinted."""

    day: str
    game: str
    points: int  # with the house's
    house_point: int | None  # None until the house has played
    money: int
    inaccuracy: float | None


class Total(NamedTuple):
    """Of the days that count. Players rank by points, and then by tiebreak."""

    points: int
    tiebreak: int
    days: int
    house_points: int
    money: int
    inaccuracy: float | None  # the mean
    since: str


def period(day: date) -> str:
    """As in "2026-W11"."""
    return day.strftime("%G-W%V")


def monday(day: date) -> date:
    return day - timedelta(days=day.weekday())


def total(tries: Iterable[Try]) -> Total:
    """Of one player's week, which has a try at least."""
    days = [list(same) for _, same in groupby(sorted(tries), lambda each: each.day)]
    days.sort(key=lambda day: _summed(day)[:2], reverse=True)
    return _summed([each for day in days[:BEST_DAYS] for each in day])


def _summed(tries: Sequence[Try]) -> Total:
    measured = [round(each.inaccuracy * 1000) for each in tries if each.inaccuracy is not None]
    mean = sum(measured) // len(measured) if measured else None
    return Total(
        points=sum(each.points for each in tries),
        tiebreak=_UNMEASURED if mean is None else -mean,
        days=len({each.day for each in tries}),
        house_points=sum(each.house_point or 0 for each in tries),
        money=sum(each.money for each in tries),
        inaccuracy=None if mean is None else mean / 1000,
        since=max(each.day for each in tries),
    )


def tries(db: Connection, player: int, first: date = date.min, last: date = date.max) -> list[Try]:
    """Oldest first."""
    rows = db.execute(
        """SELECT daily, game, week_points + coalesce(house_point, 0), house_point, money, results.inaccuracy
           FROM seats JOIN results USING (game_id, seat) JOIN games ON games.id = game_id
           WHERE player = ? AND started BETWEEN ? AND ? AND week_points IS NOT NULL ORDER BY daily""",
        (player, str(first), str(last)),
    )
    return [Try(*row) for row in rows]


def count(db: Connection, player: int, day: date) -> None:
    """Work out the player's standing in the week that holds this day."""
    _put(db, player, tries(db, player, monday(day), monday(day) + timedelta(days=6)))


def rebuild(db: Connection, player: int) -> None:
    _put(db, player, tries(db, player))


def best_before(db: Connection, player: int, today: date) -> int:
    """The player's most points in an earlier week."""
    found = db.execute(
        f"""SELECT score FROM standings INDEXED BY best_weeks
            WHERE player = ? AND contest = '{CONTEST}' AND period < ? ORDER BY score DESC LIMIT 1""",
        (player, period(today)),
    ).fetchone()
    return found[0] if found else 0


def is_champion(db: Connection, player: int, today: date) -> bool:
    """Of last week. There are several in a tie."""
    week = "SELECT score, tiebreak FROM standings WHERE contest = +:contest AND period = :period"
    (first,) = db.execute(
        f"SELECT ({week} AND player = :player) = ({week} ORDER BY score DESC, tiebreak DESC LIMIT 1)",
        {"contest": CONTEST, "period": period(today - timedelta(weeks=1)), "player": player},
    ).fetchone()
    return bool(first)


def _put(db: Connection, player: int, in_order: Iterable[Try]) -> None:
    """A banned player has no standings."""
    for week, its_tries in groupby(in_order, lambda each: period(date.fromisoformat(each.day))):
        db.execute(
            """REPLACE INTO standings
               SELECT id, :contest, :week, :points, :tiebreak, :since, 0, :days, :house_points, :points,
                      :money, :inaccuracy
               FROM players WHERE id = :player AND NOT banned""",
            {"contest": CONTEST, "week": week, "player": player, **total(its_tries)._asdict()},
        )
