"""The Week and the past days' Dailies, for the whole league or for this board alone."""

from datetime import date, timedelta
from functools import partial
from sqlite3 import Connection

from door.league import own_days, tables
from door.league.tables import BOARDS, Line, Table
from door.play.session import Session
from door.play.tabs import Action, Sheet, Tab, Where, browse
from door.rankings.scoring import Contest
from door.store import league, scores, weeks
from door.store.league import Membership
from door.ui import parts
from door.ui.step import Choice

_NAMES_WIDTH = 44
_NOT_YET = "Nobody yet. A day's scores come in once it has ended in every time zone."


async def show_league(session: Session) -> None:
    if member := await session.read(league.membership):
        latest = await session.read(tables.latest_day, session.today())
        view = _View(member, latest or session.today() - timedelta(1))
        contests = tables.contests(session.services.scorebook)
        await browse(session, [Tab(each.tab, partial(view.sheet, each)) for each in contests], member.name)


class _View:
    """Which day is shown, and for whom. Both stay as the caller moves among the tabs."""

    def __init__(self, member: Membership, latest: date) -> None:
        self._member = member
        self._day = latest
        self._earliest = tables.earliest_day(latest)
        self._here_only = False

    async def sheet(self, contest: Contest, session: Session, where: Where) -> Sheet:
        size = where.room - 2  # less the heading, and the player's own row
        shown = slice(where.leaf * size, (where.leaf + 1) * size)
        here = self._here_only and contest is not BOARDS
        read = self._local if here else self._league
        player = session.player_id
        table, own = await session.read(read, contest, session.today(), player, shown.stop + 1)
        lines = table.lines[shown]
        if own and own not in lines:
            lines.append(own)
        if here:
            lines = [line._replace(board_name=session.services.settings.board.name) for line in lines]
        rows = [
            parts.Row(
                table.cells(line),
                "bright" if line.row.place == 1 else "plain",
                bool(own and line.row == own.row and line.board == own.board),
            )
            for line in lines
        ]
        part = parts.Table(
            _columns(table), rows, "Nobody." if here else _NOT_YET, naming=2 if contest is BOARDS else 3
        )
        note = tables.PROVISIONAL if table.provisional and contest is not BOARDS else _note(contest, here)
        return Sheet(
            table.title, [part], note, self._choices(contest, session.today()), len(table.lines) > shown.stop
        )

    def _league(
        self, db: Connection, contest: Contest, today: date, player: int | None, limit: int
    ) -> tuple[Table, Line | None]:
        who = own_days.player_id(db, player) if player else ""
        own = tables.line_of(db, contest, self._day, self._member.board, who)
        return tables.table(db, contest, self._day, today, limit), own

    def _local(
        self, db: Connection, contest: Contest, today: date, player: int | None, limit: int
    ) -> tuple[Table, Line | None]:
        period = tables.period(contest, self._day)
        lines = [Line(row, "", "", "") for row in scores.top(db, contest.key, period, limit, over=True)]
        own = next((line for line in lines if line.row.player == player), None)
        return Table(contest, self._day, False, lines), own

    def _choices(self, contest: Contest, today: date) -> list[Choice[Action]]:
        yesterday = today - timedelta(1)
        earlier, later = self._day - timedelta(1), self._day + timedelta(1)
        if tables.is_weekly(contest):
            earlier, later = weeks.monday(self._day) - timedelta(1), weeks.monday(self._day) + timedelta(7)
        choices: list[Choice[Action]] = []
        if earlier >= self._earliest:
            choices.append(Choice("E", "Earlier", partial(self._go, earlier, self._here_only)))
        if later <= yesterday:
            choices.append(Choice("L", "Later", partial(self._go, later, self._here_only)))
        if contest is not BOARDS:
            label = "The league" if self._here_only else "This board"
            choices.append(Choice("B", label, partial(self._go, self._day, not self._here_only)))
        return choices

    async def _go(self, day: date, here_only: bool, session: Session) -> None:
        self._day, self._here_only = day, here_only


def _note(contest: Contest, here: bool) -> str:
    if tables.is_weekly(contest):
        return contest.note
    return "This board's callers." if here else "Every board had the same cards."


def _columns(table: Table) -> list[parts.Column]:
    """The board has a column of its own, so that no player's name can push it out."""
    place, *headings = table.headings()
    names, figures = headings[: -len(table.contest.columns)], headings[-len(table.contest.columns) :]
    return [
        parts.Column(place, True, 3),
        *(parts.Column(heading, width=_NAMES_WIDTH // len(names) - 1) for heading in names),
        *(parts.Column(heading, True) for heading in figures),
    ]
