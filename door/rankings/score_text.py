"""The words and figures of the score tables, so that screens, bulletins and `scores` agree."""

from collections.abc import Callable
from datetime import date
from typing import NamedTuple

from door.games.demented.grades import grade
from door.store.scores import Honour, Ranking, Row, Span
from door.store.standings import Contest
from engine.money import dollars, short_dollars


class Column(NamedTuple):
    heading: str
    field: str  # of Row
    show: Callable[[Row], str]
    left: bool = False  # figures are aligned right


def headline_dollars(amount: int) -> str:
    """Short enough for large lettering: $611K, $2.9M."""
    return short_dollars(amount if amount < 1_000_000 else amount - amount % 100_000)


def points(count: int) -> str:
    return f"{count} point{'s' * (abs(count) != 1)}"


def melds(given_up: float | None) -> str:
    return "-" if given_up is None else f"{given_up:.3f}"


_PLACE = Column("#", "place", lambda row: str(row.place or "-"))
_PLAYER = Column("Player", "name", lambda row: row.name, left=True)
_MONEY = Column("Money", "money", lambda row: dollars(row.money))
_GIVEN_UP = Column("Given up", "given_up_melds", lambda row: melds(row.given_up_melds))
_GAMES = Column("Games", "games", lambda row: str(row.games))
_POINTS = Column("Points", "points", lambda row: str(row.points))
_WON = Column("Won", "wins", lambda row: str(row.wins))
_LOST = Column("Lost", "losses", lambda row: str(row.losses))
_RESULT = Column("Result", "wins", lambda row: "won" if row.wins else "lost")

COLUMNS: dict[Contest, tuple[Column, ...]] = {
    "money": (_PLACE, _PLAYER, _MONEY._replace(heading="Best game"), _GAMES),
    "accuracy": (_PLACE, _PLAYER, _GIVEN_UP, _GAMES._replace(heading="Times")),
    "points": (_PLACE, _PLAYER, _POINTS, _WON, _LOST),
    "daily-demented": (_PLACE, _PLAYER, _MONEY, _GIVEN_UP),
    "daily-dallas": (_PLACE, _PLAYER, _RESULT, _MONEY),
}
TITLES: dict[Contest, str] = {
    "money": "Demented Dealer",
    "accuracy": "Demented Dealer accuracy",
    "points": "Dallas",
    "daily-demented": "Daily Demented Dealer",
    "daily-dallas": "Daily Dallas",
}
SPAN_TITLES: dict[Span, str] = {
    "day": "today",
    "month": "this month",
    "season": "this season",
    "all": "all time",
}
HALL_COLUMNS = ("Month", "Table", "Winner", "Score")


def title(table: Ranking) -> str:
    """For a table of the present day, month or season."""
    when = f"season {table.period}" if table.span == "season" else SPAN_TITLES[table.span]
    return f"{TITLES[table.contest]}: {when}"


def cells(contest: Contest, row: Row) -> list[str]:
    return [column.show(row) for column in COLUMNS[contest]]


def feat(contest: Contest, row: Row) -> str:
    """The figure that a row won with."""
    if contest == "accuracy":
        return f"grade {grade(row.given_up_melds or 0).letter}, {melds(row.given_up_melds)}"
    if contest == "points":
        return points(row.points)
    return dollars(row.money)


def hall_cells(honour: Honour) -> list[list[str]]:
    """A line under HALL_COLUMNS for each winner of a month or a season."""
    contest, when = honour.contest, honour.period if honour.span == "season" else _month(honour.period)
    return [[when, TITLES[contest], row.name, feat(contest, row)] for row in honour.rows]


def newsworthy(honour: Honour) -> bool:
    """Careless play is no news, even if nobody played better."""
    return honour.contest != "accuracy" or grade(honour.rows[0].given_up_melds or 0).creditable


def headline(honour: Honour) -> tuple[str, str]:
    """One item of the news: who, and the rest of the sentence."""
    first, *others = honour.rows
    who = first.name
    if others:
        who += f" and {others[0].name}" if len(others) == 1 else " and others"
    what, figure = TITLES[honour.contest], feat(honour.contest, first)
    if honour.span == "all":
        return who, f"set the {what} record: {figure}"
    if honour.span == "season":
        return who, f"won the {honour.period} season at {what}: {figure}"
    when = "yesterday's" if honour.span == "day" else "last month's"
    return who, f"won {when} {what}: {figure}"


def _month(period: str) -> str:
    return date.fromisoformat(f"{period}-01").strftime("%b %Y")
