"""The score tables and the hall of fame, with their words, so that all who show them agree."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from heapq import merge
from itertools import islice
from operator import itemgetter
from sqlite3 import Connection
from typing import NamedTuple

from door.rankings.scoring import WEEK, Column, Contest, Scorebook, Scoring
from door.store import dailies, scores, seasons, standings, weeks
from door.store.scores import Row
from door.store.standings import ALL_TIME, Booking, Span

SPAN_TITLES: dict[Span, str] = {
    "day": "today",
    "week": "this week",
    "month": "this month",
    "season": "this season",
    "all": "all time",
}
HALL_COLUMNS = ("When", "Table", "Winner", "Score")
EMPTY_HALL = "Nobody yet. The winners of each week and month go up here when it ends."

_PLACE = Column("#", "place", lambda row: str(row.place or "-"))
_PLAYER = Column("Player", "name", lambda row: row.name)
_MOST_WINNERS = 10


class Ranking(NamedTuple):
    contest: Contest
    span: Span
    period: str  # "2026-03-14", "2026-W11", "2026-03", a season's name or "all"
    rows: list[Row]
    own: Row | None  # the asking player's, whether or not it is among the rows

    @property
    def title(self) -> str:
        when = f"season {self.period}" if self.span == "season" else SPAN_TITLES[self.span]
        if self.span == "week":
            when = f"from {_written(_day_of(self.period, 1))}"
        return f"{self.contest.title}: {when}"


class Honour(NamedTuple):
    """First place in a week, month or season that is over."""

    contest: Contest
    span: Span
    period: str
    rows: list[Row]  # several in a tie

    def hall_cells(self) -> list[list[str]]:
        """A line under HALL_COLUMNS for each winner of a week, a month or a season."""
        when = self.period
        if self.span == "month":
            when = date.fromisoformat(f"{self.period}-01").strftime("%b %Y")
        elif self.span == "week":
            when = _written(_day_of(self.period, 1))
        return [[when, self.contest.title, row.name, self.contest.feat(row)] for row in self.rows]


def columns(contest: Contest) -> tuple[Column, ...]:
    """The place, the name, and then the contest's figures."""
    return (_PLACE, _PLAYER, *contest.columns)


def headings(contest: Contest) -> list[str]:
    return [column.heading for column in columns(contest)]


def cells(contest: Contest, row: Row) -> list[str]:
    return [column.badge(row) + column.show(row) for column in columns(contest)]


def spans(db: Connection, contest: Contest) -> list[Span]:
    """Those that it has a table for now, shortest first."""
    return [span for span in contest.spans if span != "season" or seasons.current(db)]


def table(
    db: Connection, contest: Contest, span: Span, today: date, player: int | None = None, *, limit: int = 10
) -> Ranking:
    """The top of the table for the period that holds today. Until there is a season, that is all time."""
    season = seasons.current(db) if span == "season" else None
    period = standings.period(span, today.isoformat(), season.id if season else None) or ALL_TIME
    rows = scores.top(db, contest.key, period, limit)
    own = next((row for row in rows if row.player == player), None)
    if own is None and player is not None:
        own = scores.row_of(db, contest.key, period, player)
    return Ranking(contest, span, season.name if season else period, rows, own)


def house_row(db: Connection, game: Scoring, day: date, rows: Sequence[Row]) -> tuple[int, Row] | None:
    """The house's line in a Daily's table, and how many of these rows are level with it or ahead."""
    daily = dailies.dealt(db, game.key, day)
    if not (daily and (house := daily.house)):
        return None

    def rank(row: Row) -> tuple[int, int]:
        result = (row.money, bool(row.wins), 0, row.inaccuracy)
        return game.daily.rank(Booking(0, game.key, str(day), str(day), *result, False, None, 0)) or (0, 0)

    won = bool(daily.terms.bots) and house.place == 1
    own = Row(None, 0, "The house", 1, int(won), 0, house.money, house.inaccuracy, str(day))
    return sum(rank(row) >= rank(own) for row in rows), own


def weeks_champions(db: Connection, day: date) -> list[Honour]:
    """Of the week that holds this day, which is over."""
    return _winners(db, [WEEK], "week", weeks.period(day))


def every_table(
    db: Connection, book: Scorebook, today: date, player: int | None = None, *, limit: int = 10
) -> list[Ranking]:
    return [
        table(db, contest, span, today, player, limit=limit)
        for contest in book.contests.values()
        for span in spans(db, contest)
    ]


def hall_of_fame(db: Connection, book: Scorebook, today: date, most: int | None = None) -> list[Honour]:
    """The winners of the weeks, months and seasons that are over, newest first: all, or `most`."""
    # Each after the day that it ended on. A month's is past its last, to come before a season of that day.
    months = ((f"{month}-32", months_winners(db, book, month)) for month in _past_months(db, book, today))
    crowned = ((season.ended or "", champions(db, book, season)) for season in seasons.past(db))
    sundays = ((str(sunday), weeks_champions(db, sunday)) for sunday in _past_sundays(db, today))
    periods = merge(crowned, months, sundays, key=itemgetter(0), reverse=True)
    return list(islice((honour for _, honours in periods for honour in honours), most))


def months_winners(db: Connection, book: Scorebook, month: str) -> list[Honour]:
    return _winners(db, book.ranked, "month", month)


def champions(db: Connection, book: Scorebook, season: seasons.Season) -> list[Honour]:
    return _winners(db, book.ranked, "season", standings.season_period(season.id), season.name)


def _past_months(db: Connection, book: Scorebook, today: date) -> Iterator[str]:
    """Each month that has results, newest first."""
    month = today.isoformat()[:7]
    while month := max(scores.period_before(db, contest.key, month) for contest in book.ranked)[:7]:
        yield month


def _past_sundays(db: Connection, today: date) -> Iterator[date]:
    """The last day of each week that has results, newest first."""
    week = weeks.period(today)
    while week := scores.period_before(db, WEEK.key, week):
        yield _day_of(week, 7)


def _day_of(week: str, weekday: int) -> date:
    return date.fromisoformat(f"{week}-{weekday}")


def _written(day: date) -> str:
    return f"{day.day} {day:%b %Y}"


def _winners(
    db: Connection, contests: Iterable[Contest], span: Span, period: str, name: str = ""
) -> list[Honour]:
    """For a period that is over."""
    honours = []
    for contest in contests:
        top = scores.top(db, contest.key, period, _MOST_WINNERS, over=True)
        if rows := [row for row in top if row.place == 1 and contest.honoured(row)]:
            honours.append(Honour(contest, span, name or period, rows))
    return honours
