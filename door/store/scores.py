"""Reading the standings: the table of one contest for one period."""

from sqlite3 import Connection
from typing import NamedTuple

from door.store import names

LAST_PLACE = 500  # finding a place means counting everyone ahead, so the count stops here

_FIGURES = "score, tiebreak, games, wins, points, money, inaccuracy, since"
_COUNTED = "FROM standings WHERE contest = +:contest AND period = :period AND (:over OR NOT pending)"


class Row(NamedTuple):
    """One player's line. The contest says which figures mean something."""

    place: int | None  # None below LAST_PLACE
    player: int
    name: str
    games: int
    wins: int
    points: int
    money: int
    inaccuracy: float | None
    since: str  # the day on which the player reached this score

    @property
    def losses(self) -> int:
        return self.games - self.wins


def top(db: Connection, contest: str, period: str, limit: int, *, over: bool = False) -> list[Row]:
    """Once the period is `over`, the Daily tries that were left unfinished count too."""
    found = db.execute(
        f"SELECT player, {_FIGURES} {_COUNTED} ORDER BY score DESC, tiebreak DESC, since LIMIT :limit",
        {"contest": contest, "period": period, "over": over, "limit": limit},
    ).fetchall()
    places: dict[tuple[int, int], int] = {}
    return [
        Row(places.setdefault((score, tiebreak), number), player, names.label(db, player), *figures)
        for number, (player, score, tiebreak, *figures) in enumerate(found, 1)
    ]


def row_of(db: Connection, contest: str, period: str, player: int) -> Row | None:
    """In a period that is not over."""
    where = {"contest": contest, "period": period, "over": False, "player": player}
    found = db.execute(f"SELECT {_FIGURES} {_COUNTED} AND player = :player", where).fetchone()
    if not found:
        return None
    score, tiebreak, *figures = found
    (ahead,) = db.execute(
        f"""SELECT count(*) FROM (
                SELECT 1 {_COUNTED} AND score > :score
                UNION ALL SELECT 1 {_COUNTED} AND score = :score AND tiebreak > :tiebreak
                LIMIT {LAST_PLACE})""",
        where | {"score": score, "tiebreak": tiebreak},
    ).fetchone()
    return Row(ahead + 1 if ahead < LAST_PLACE else None, player, names.label(db, player), *figures)


def has_a_second(db: Connection, contest: str, period: str) -> bool:
    """Whether anyone is behind the first, in a period that is not over."""
    first, last = (
        db.execute(
            f"SELECT score, tiebreak {_COUNTED} ORDER BY score {order}, tiebreak {order} LIMIT 1",
            {"contest": contest, "period": period, "over": False},
        ).fetchone()
        for order in ("DESC", "ASC")
    )
    return bool(first != last)


def period_before(db: Connection, contest: str, period: str) -> str:
    """The latest day, week or month before this one in which the contest has results, or ""."""
    found = db.execute(
        "SELECT max(period) FROM standings WHERE contest = +? AND period < ?", (contest, period)
    )
    return found.fetchone()[0] or ""
