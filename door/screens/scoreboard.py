"""Score tables laid out in columns, for the screen and for bulletins alike."""

from collections.abc import Sequence

from ansi import colours
from ansi.frame import Strip, gap, ink, join
from door.scores import words
from door.store.scores import Honour, Ranking, Row
from door.ui import theme

_NAME_WIDTH = 43  # the longest name, with the board that tells it from a namesake
_FIGURE_WIDTHS = {2: (13, 13), 3: (10, 8, 8)}
_HALL_WIDTHS = (9, 25, 30)
_OWN = colours.on(colours.WHITE, colours.BLUE)


def table_rows(table: Ranking) -> list[Strip]:
    rows = [_line([column.heading for column in words.COLUMNS[table.contest]], theme.RULE)]
    for row in shown_rows(table):
        colour = _OWN if row == table.own else theme.KEY if row.place == 1 else theme.TEXT
        rows.append(_line(words.cells(table.contest, row), colour))
    return rows if table.rows else [*rows, ink("       Nobody yet.")]


def shown_rows(table: Ranking) -> list[Row]:
    """The top of the table, and the player's own row if it is further down."""
    return table.rows + ([table.own] if table.own and table.own not in table.rows else [])


def hall_rows(honours: Sequence[Honour]) -> list[Strip]:
    lines = [cells for honour in honours for cells in words.hall_cells(honour)]
    rows = [_hall_line(words.HALL_COLUMNS, theme.RULE), *(_hall_line(line, theme.TEXT) for line in lines)]
    return rows if lines else [*rows, ink(" Nobody yet. Each month's winners go up here when it ends.")]


def _line(cells: Sequence[str], colour: int) -> Strip:
    place, name, *figures = cells
    widths = _FIGURE_WIDTHS[len(figures)]
    right = "".join(figure.rjust(width) for figure, width in zip(figures, widths, strict=True))
    return join(
        gap(1),
        ink(f"{place:>4}  ", colour),
        ink(name, colour).left(_NAME_WIDTH, colour),
        ink(f"{right} ", colour),
    )


def _hall_line(cells: Sequence[str], colour: int) -> Strip:
    *texts, figure = cells
    columns = (ink(text, colour).left(width) for text, width in zip(texts, _HALL_WIDTHS, strict=True))
    return join(gap(1), *columns, ink(figure, colour).right(14))
