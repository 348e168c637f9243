"""What heads a score table: its first three on their steps, or the hall of fame's cups."""

from collections.abc import Sequence
from typing import NamedTuple

from ansi import colours
from ansi.colours import on
from ansi.frame import Strip, gap, ink, join, overlay
from door.labels import fit
from door.ui import theme
from door.ui.lettering import Style, large

HEIGHT = 8
_WIDTH = 25
_STEP_WIDTH = 23
_COLUMNS = (27, 2, 52)  # the winner's is in the middle
_CUP = ("▄▀███████▀▄", "▀▄▓▓▓▓▓▓▓▄▀", "  ▀▒▒▒▒▒▀  ", "    ▐█▌    ", "  ▄█████▄  ")


class _Metal(NamedTuple):
    body: int
    shine: int
    numeral: int


_METALS = (
    _Metal(colours.BROWN, colours.YELLOW, colours.YELLOW),
    _Metal(colours.GREY, colours.WHITE, colours.BLUE),
    _Metal(colours.RED, colours.LIGHT_RED, colours.WHITE),
)


class Winner(NamedTuple):
    place: int  # in a tie, two stand equally high
    name: str
    figure: str


def podium(winners: Sequence[Winner], style: Style) -> list[Strip]:
    rows = [Strip()] * HEIGHT
    for number, column in enumerate(_COLUMNS):
        place, name, figure = winners[number] if number < len(winners) else (number + 1, "", "vacant")
        step = [ink(fit(name, _WIDTH - 1), theme.STRONG), ink(figure, theme.KEY if name else theme.TEXT)]
        step += _step(place, style)
        rows = overlay(rows, HEIGHT - len(step), column, [row.centre(_WIDTH) for row in step])
    return rows


def _step(place: int, style: Style) -> list[Strip]:
    metal = _METALS[place - 1]
    face, shine = on(metal.numeral, metal.body), on(metal.shine, metal.body)
    lines = [*large(str(place), style), *[""] * (3 - place)]
    left, right = (gap(3, face),) * 2 if style is Style.ASCII else (ink("▓▒░", shine), ink("░▒▓", shine))
    body = [join(left, ink(line, face).centre(_STEP_WIDTH - 6, face), right) for line in lines]
    return [join(ink("▄", metal.shine), ink("▀" * _STEP_WIDTH, shine), ink("▄", metal.shine)), *body]


def cups(holders: Sequence[tuple[str, str]]) -> list[Strip]:
    """Up to three: what each was won at, and by whom."""
    rows = [Strip()] * HEIGHT
    for column, (title, name) in zip(_COLUMNS, holders or [("", "vacant")], strict=False):
        cup = [
            *(ink(line, theme.KEY) for line in _CUP),
            ink(fit(name, _WIDTH - 1), theme.STRONG),
            ink(title, theme.RULE),
        ]
        rows = overlay(rows, 1, column, [row.centre(_WIDTH) for row in cup])
    return rows
