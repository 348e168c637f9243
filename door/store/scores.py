"""Reading the score tables, the hall of fame and the news."""

from collections.abc import Iterator
from datetime import date, timedelta
from heapq import merge
from itertools import islice, takewhile
from operator import itemgetter
from sqlite3 import Connection
from typing import Literal, NamedTuple, cast

from door.store import names, seasons
from door.store.standings import ALL_TIME, BY_BEST_GAME, DAILY, Contest

Span = Literal["day", "month", "season", "all"]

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
    period: str  # "2026-03-14", "2026-03", a season's name or "all"
    rows: list[Row]
    own: Row | None  # the asking player's, whether or not it is among the rows


class Honour(NamedTuple):
    """First place in a day, month or season that is over or, with the span "all", a record."""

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

    The Daily Deal's contests have only the span "day". Until there is a season, its table is all time's.
    """
    day = day or today
    periods = {"day": day.isoformat(), "month": day.isoformat()[:7]}
    period = name = periods.get(span, ALL_TIME)
    if span == "season" and (season := seasons.current(db)):
        period, name = seasons.period(season.id), season.name
    where: dict[str, object] = {"contest": contest, "period": period, "over": day < today}
    rows = list(_top(db, where, limit))
    own = next((row for row in rows if row.player == player), None)
    if own is None and player is not None:
        own = _own_row(db, where, player)
    return Ranking(contest, span, name, rows, own)


def spans(db: Connection) -> tuple[Span, ...]:
    """Those that the tables are kept for, shortest first."""
    return ("day", "month", "season", "all") if seasons.current(db) else SPANS


def _top(db: Connection, where: dict[str, object], limit: int) -> Iterator[Row]:
    places: dict[tuple[int, int], int] = {}
    found = db.execute(
        f"SELECT player, {_FIGURES} {_COUNTED} ORDER BY score DESC, tiebreak DESC, since LIMIT :limit",
        where | {"limit": limit},
    ).fetchall()
    for number, (who, score, tiebreak, *figures) in enumerate(found, 1):
        yield Row(places.setdefault((score, tiebreak), number), who, names.label(db, who), *figures)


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
    """Each contest for today, this month, any season and all time; then today's Daily Deals."""
    wanted = [(contest, span) for contest in CONTESTS for span in spans(db)]
    wanted += [(contest, "day") for contest in DAILY.values()]
    return [table(db, contest, span, today, player, limit=limit) for contest, span in wanted]


def hall_of_fame(db: Connection, today: date, most: int | None = None) -> list[Honour]:
    """The winners of the months and seasons that are over, newest first: all, or no more than `most`."""
    # Each after the day that it ended on. A month's is past its last, to come before a season of that day.
    months = ((f"{month}-32", "month", month, month) for month in _months_before(db, today))
    crowned = ((each.ended or "", "season", seasons.period(each.id), each.name) for each in seasons.past(db))
    periods = merge(crowned, months, key=itemgetter(0), reverse=True)
    honours = (
        each for _, span, *period in periods for each in _winners(db, CONTESTS, cast(Span, span), *period)
    )
    return list(islice(honours, most))


def champions(db: Connection, season: seasons.Season) -> list[Honour]:
    return _winners(db, CONTESTS, "season", seasons.period(season.id), season.name)


def _months_before(db: Connection, today: date) -> Iterator[str]:
    """Each month that has results, newest first."""
    latest = "SELECT max(period) FROM standings WHERE contest = ? AND period < ?"
    month = today.isoformat()[:7]
    while month := max(db.execute(latest, (each, month)).fetchone()[0] or "" for each in CONTESTS)[:7]:
        yield month


def news(db: Connection, today: date) -> list[Honour]:
    """Records of the past week, yesterday's winners and, in a month's first week, last month's.

    A season's champions are news for a week too.
    """
    week_ago = (today - timedelta(days=_NEWS_DAYS)).isoformat()
    since = "SELECT since FROM standings WHERE player = ? AND contest = ? AND period = ?"
    honours = [
        record
        for record in _winners(db, BY_BEST_GAME, "all", ALL_TIME)
        if db.execute(since, (record.rows[0].player, record.contest, ALL_TIME)).fetchone()[0] > week_ago
    ]
    honours += _winners(db, (*DAILY.values(), *CONTESTS), "day", str(today - timedelta(days=1)))
    if today.day <= _NEWS_DAYS:
        honours += _winners(db, CONTESTS, "month", str(today.replace(day=1) - timedelta(days=1))[:7])
    for season in seasons.past(db)[:1]:
        honours += champions(db, season) if (season.ended or "") > week_ago else []
    return honours


def _winners(
    db: Connection, contests: tuple[Contest, ...], span: Span, period: str, name: str = ""
) -> list[Honour]:
    """For a period that is over, or all time."""
    honours = []
    for contest in contests:
        top = _top(db, {"contest": contest, "period": period, "over": True}, _MOST_WINNERS)
        if rows := [row for row in takewhile(lambda row: row.place == 1, top) if deserves(contest, row)]:
            honours.append(Honour(contest, span, name or period, rows))
    return honours


def deserves(contest: Contest, row: Row) -> bool:
    """Heading a table with nothing won is no honour."""
    won = {"points": row.points, "daily-dallas": row.wins}.get(contest, row.money)
    return contest == "accuracy" or won > 0
