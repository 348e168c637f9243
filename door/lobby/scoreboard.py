"""Score tables laid out in columns, for the screen and for bulletins alike."""

from collections.abc import Sequence

from ansi import colours
from ansi.frame import Strip, gap, ink, join
from door.games.demented.grades import grade
from door.labels import fit
from door.rankings import score_text
from door.store.scores import Honour, Ranking, Row
from door.store.standings import Contest
from door.ui import theme

_NAME_WIDTH = 43  # the longest name, with the board that tells it from a namesake
_FIGURE_WIDTHS = {2: (13, 13), 3: (10, 8, 8)}
_HALL_TEXT_WIDTH = 63  # all but the figure
_LONGEST_WHEN = 20  # a season's name takes room from the winner's
_CONTEST_WIDTH = 26
_OWN = colours.on(colours.WHITE, colours.BLUE)


def table_rows(table: Ranking) -> list[Strip]:
    rows = [ranked(cells(table.contest, row), row.place, own=row == table.own) for row in shown_rows(table)]
    return [line(headings(table.contest), theme.RULE), *(rows or [ink("       Nobody yet.")])]


def headings(contest: Contest) -> list[str]:
    return [column.heading for column in score_text.COLUMNS[contest]]


def cells(contest: Contest, row: Row) -> list[str]:
    """With its grade before a figure for accuracy."""
    mark = "" if row.given_up_melds is None else f"{grade(row.given_up_melds).letter:<2} "
    return [
        mark + column.show(row) if column.field == "given_up_melds" else column.show(row)
        for column in score_text.COLUMNS[contest]
    ]


def shown_rows(table: Ranking) -> list[Row]:
    """The top of the table, and the player's own row if it is further down."""
    return table.rows + ([table.own] if table.own and table.own not in table.rows else [])


def hall_rows(honours: Sequence[Honour]) -> list[Strip]:
    lines = [cells for honour in honours for cells in score_text.hall_cells(honour)]
    when = min(_LONGEST_WHEN, 1 + max(ink(each[0]).width for each in (score_text.HALL_COLUMNS, *lines)))
    widths = (when, _CONTEST_WIDTH, _HALL_TEXT_WIDTH - when - _CONTEST_WIDTH)
    rows = [
        _hall_line(score_text.HALL_COLUMNS, widths, theme.RULE),
        *(_hall_line(each, widths, theme.TEXT) for each in lines),
    ]
    return rows if lines else [*rows, ink(" Nobody yet. Each month's winners go up here when it ends.")]


def ranked(cells: Sequence[str], place: int | None, *, own: bool) -> Strip:
    if own:
        return line(cells, _OWN).overlaid(0, ink("»", theme.KEY))
    return line(cells, theme.KEY if place == 1 else theme.TEXT)


def line(cells: Sequence[str], colour: int) -> Strip:
    place, name, *figures = cells
    widths = _FIGURE_WIDTHS[len(figures)]
    right = "".join(figure.rjust(width) for figure, width in zip(figures, widths, strict=True))
    return join(
        gap(1),
        ink(f"{place:>4}  ", colour),
        ink(fit(name, _NAME_WIDTH), colour).left(_NAME_WIDTH, colour),
        ink(f"{right} ", colour),
    )


def _hall_line(cells: Sequence[str], widths: Sequence[int], colour: int) -> Strip:
    *texts, figure = cells
    columns = (
        ink(fit(text, width - 1), colour).left(width) for text, width in zip(texts, widths, strict=True)
    )
    return join(gap(1), *columns, ink(figure, colour).right(15))
