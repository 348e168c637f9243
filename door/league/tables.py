"""The league's tables, with their words, so that all who show them agree."""

from datetime import date, timedelta
from sqlite3 import Connection
from typing import NamedTuple

from door.league import ranking
from door.rankings.scoring import WEEK, Column, Contest, Scorebook
from door.store import weeks
from door.store.scores import Row

PROVISIONAL_DAYS = 3
PROVISIONAL = "Provisional: some boards may have yet to be heard from."

BOARDS = Contest(
    key=ranking.BOARDS,
    title="Board against board",
    tab="Boards",
    note="Each day, a board scores the points of its best three players.",
    bulletin="dd-league",
    columns=(
        Column("Points", "points", lambda row: str(row.points)),
        Column("Days", "games", lambda row: str(row.games), "days"),
        Column("Players", "wins", lambda row: str(row.wins), "players"),
    ),
    spans=("week",),
    feat=WEEK.feat,
)

_LINES = """SELECT place, 0, lines.name, games, wins, points, money, inaccuracy, since, board, label, player
            FROM league_lines AS lines CROSS JOIN league_boards ON id = board
            WHERE contest = ? AND period = ?"""


class Line(NamedTuple):
    row: Row  # with no local player; and in BOARDS, with no name
    board: str  # its id
    board_name: str
    player: str  # their id in the league

    @property
    def who(self) -> str:
        """A remote name is never shown without its board."""
        return f"{self.row.name} of {self.board_name}" if self.player else self.board_name


class Table(NamedTuple):
    contest: Contest
    day: date  # or the week's Monday
    provisional: bool
    lines: list[Line]

    @property
    def span(self) -> str:
        return self.contest.spans[0]

    @property
    def period(self) -> str:
        return period(self.contest, self.day)

    @property
    def title(self) -> str:
        return title(self.contest, self.day) + (" (provisional)" if self.provisional else "")

    def headings(self) -> list[str]:
        names = ["Board"] if self.contest is BOARDS else ["Player", "Board"]
        return ["#", *names, *(column.heading for column in self.contest.columns)]

    def cells(self, line: Line) -> list[str]:
        names = [line.board_name] if self.contest is BOARDS else [line.row.name, line.board_name]
        figures = (column.badge(line.row) + column.show(line.row) for column in self.contest.columns)
        return [str(line.row.place), *names, *figures]


def contests(book: Scorebook) -> list[Contest]:
    return [WEEK, BOARDS, *book.dailies]


def is_weekly(contest: Contest) -> bool:
    return contest.spans == WEEK.spans


def period(contest: Contest, day: date) -> str:
    return weeks.period(day) if is_weekly(contest) else str(day)


def title(contest: Contest, day: date) -> str:
    day = weeks.monday(day) if is_weekly(contest) else day
    return f"{contest.title}: {'from ' if is_weekly(contest) else ''}{day:%a} {day.day} {day:%b}"


def latest_day(db: Connection, today: date) -> date | None:
    """The last that has results."""
    (day,) = db.execute(
        "SELECT max(since) FROM league_lines WHERE contest = ? AND since < ?", (BOARDS.key, str(today))
    ).fetchone()
    return date.fromisoformat(day) if day else None


def earliest_day(latest: date) -> date:
    """That is shown. Every board holds the same from here on, even one that has just joined."""
    return weeks.monday(latest) - timedelta(weeks=1)


def table(db: Connection, contest: Contest, day: date, today: date, limit: int = 10) -> Table:
    """For the period that holds this day."""
    rows = db.execute(f"{_LINES} ORDER BY number LIMIT ?", (contest.key, period(contest, day), limit))
    first, last = (weeks.monday(day), weeks.monday(day) + timedelta(6)) if is_weekly(contest) else (day, day)
    lines = [Line(Row(*row[:-3]), *row[-3:]) for row in rows]
    return Table(contest, first, (today - last).days <= PROVISIONAL_DAYS, lines)


def line_of(db: Connection, contest: Contest, day: date, board: str, player: str) -> Line | None:
    wanted = (contest.key, period(contest, day), board, "" if contest is BOARDS else player)
    row = db.execute(f"{_LINES} AND board = ? AND player = ?", wanted).fetchone()
    return Line(Row(*row[:-3]), *row[-3:]) if row else None


def latest_tables(db: Connection, book: Scorebook, today: date, limit: int = 10) -> list[Table]:
    latest = latest_day(db, today)
    return [table(db, contest, latest, today, limit) for contest in contests(book)] if latest else []


def every_table(db: Connection, book: Scorebook, today: date, limit: int = 10) -> list[Table]:
    """Of the latest week and the one before, newest first."""
    if not (latest := latest_day(db, today)):
        return []
    days = [latest - timedelta(n) for n in range((latest - earliest_day(latest)).days + 1)]
    tables = (
        table(db, contest, day, today, limit)
        for contest in contests(book)
        for day in (days[::7] if is_weekly(contest) else days)
    )
    return [each for each in tables if each.lines]
