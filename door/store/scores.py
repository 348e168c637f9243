"""Reading the score tables, the hall of fame and the news."""

from datetime import date, timedelta
from sqlite3 import Connection
from typing import Literal, NamedTuple

from door.store import names
from door.store.standings import ALL_TIME, BY_BEST_GAME, DAILY, Contest

Span = Literal["day", "month", "all"]

CONTESTS: tuple[Contest, ...] = ("money", "accuracy", "points")
SPANS: tuple[Span, ...] = ("day", "month", "all")
LAST_PLACE = 500  # finding a place means counting everyone ahead, so the count stops here
_MOST_WINNERS = 10
_NEWS_DAYS = 7


class Row(NamedTuple):
    """One player's line. Which figures mean something depends on the contest; see tables.py."""

    place: int | None  # None below LAST_PLACE
    player: int
    name: str
    games: int
    wins: int
    points: int
    money: int
    given_up_melds: float | None

    @property
    def losses(self) -> int:
        return self.games - self.wins


class Ranking(NamedTuple):
    contest: Contest
    span: Span
    period: str  # "2026-03-14", "2026-03" or "all"
    rows: list[Row]
    own: Row | None  # the asking player's, whether or not it is among the rows


class Honour(NamedTuple):
    """First place in a day or month that is over or, with the span "all", a record."""

    contest: Contest
    span: Span
    period: str
    rows: list[Row]  # several in a tie


_FIGURES = "score, tiebreak, games, wins, points, money, given_up_melds"
_COUNTED = "FROM standings WHERE contest = :contest AND period = :period AND (:over OR NOT pending)"


def table(
    db: Connection,
    contest: Contest,
    span: Span,
    today: date,
    player: int | None = None,
    *,
    limit: int = 10,
    day: date | None = None,
) -> Ranking:
    """The top of a table as of `today`, for the period that holds `day` (today unless given).

    The Daily Deal's contests have only the span "day".
    """
    day = day or today
    period = {"day": day.isoformat(), "month": day.isoformat()[:7], "all": ALL_TIME}[span]
    where: dict[str, object] = {"contest": contest, "period": period, "over": day < today}
    rows: list[Row] = []
    places: dict[tuple[int, int], int] = {}
    for who, score, tiebreak, *figures in db.execute(
        f"SELECT player, {_FIGURES} {_COUNTED} ORDER BY score DESC, tiebreak DESC, since LIMIT :limit",
        where | {"limit": limit},
    ):
        place = places.setdefault((score, tiebreak), len(rows) + 1)
        rows.append(Row(place, who, names.label(db, who), *figures))
    own = next((row for row in rows if row.player == player), None)
    if own is None and player is not None:
        own = _own_row(db, where, player)
    return Ranking(contest, span, period, rows, own)


def _own_row(db: Connection, where: dict[str, object], player: int) -> Row | None:
    found = db.execute(f"SELECT {_FIGURES} {_COUNTED} AND player = :me", where | {"me": player}).fetchone()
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


def every_table(db: Connection, today: date, player: int | None = None, *, limit: int = 10) -> list[Ranking]:
    """Each contest for today, this month and all time; then today's Daily Deals."""
    wanted = [(contest, span) for contest in CONTESTS for span in SPANS]
    wanted += [(contest, "day") for contest in DAILY.values()]
    return [table(db, contest, span, today, player, limit=limit) for contest, span in wanted]


def hall_of_fame(db: Connection, today: date, months: int | None = None) -> list[Honour]:
    """The winners of the months that are over, newest first: all of them, or so many months back."""
    earliest = "SELECT min(period) FROM standings WHERE contest = ?"
    first = min(db.execute(earliest, (contest,)).fetchone()[0] or ALL_TIME for contest in CONTESTS)
    honours: list[Honour] = []
    day = today
    while day.isoformat()[:7] > first and months != 0:
        day = day.replace(day=1) - timedelta(days=1)
        honours += _winners(db, CONTESTS, "month", today, day)
        months = months and months - 1
    return honours


def news(db: Connection, today: date) -> list[Honour]:
    """Records of the past week, yesterday's winners and, in a month's first week, last month's."""
    week_ago = (today - timedelta(days=_NEWS_DAYS)).isoformat()
    since = "SELECT since FROM standings WHERE player = ? AND contest = ? AND period = ?"
    honours = [
        record
        for record in _winners(db, BY_BEST_GAME, "all", today, today)
        if db.execute(since, (record.rows[0].player, record.contest, ALL_TIME)).fetchone()[0] > week_ago
    ]
    honours += _winners(db, (*DAILY.values(), *CONTESTS), "day", today, today - timedelta(days=1))
    if today.day <= _NEWS_DAYS:
        honours += hall_of_fame(db, today, months=1)
    return honours


def _winners(
    db: Connection, contests: tuple[Contest, ...], span: Span, today: date, day: date
) -> list[Honour]:
    honours = []
    for contest in contests:
        top = table(db, contest, span, today, limit=_MOST_WINNERS, day=day)
        if rows := [row for row in top.rows if row.place == 1 and deserves(contest, row)]:
            honours.append(Honour(contest, span, top.period, rows))
    return honours


def deserves(contest: Contest, row: Row) -> bool:
    """Heading a table with nothing won is no honour."""
    won = {"points": row.points, "daily-dallas": row.wins}.get(contest, row.money)
    return contest == "accuracy" or won > 0
