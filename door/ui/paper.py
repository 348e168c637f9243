"""A newspaper on the full screen: a masthead, a lead, two columns of stories, and boxes down the side."""

import sys
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from ansi import colours
from ansi.colours import on
from ansi.frame import WIDTH, Strip, gap, ink, join
from door.labels import fit
from door.ui import theme
from door.ui.lettering import large
from door.ui.parts import Article, Box, Paper
from door.ui.step import SCENE_HEIGHT, Area

_PRINT = on(colours.BLACK, colours.GREY)
_HEAD = on(colours.RED, colours.GREY)
_QUOTE = on(colours.BLUE, colours.GREY)
_BANNER = on(colours.WHITE, colours.RED)
_SIDE = 21
_RULED = 3  # cells between columns


class Leaf(NamedTuple):
    rows: list[Strip]
    areas: list[Area]


def leaves(paper: Paper, height: int = SCENE_HEIGHT) -> list[Leaf]:
    """As many as its articles need. No article is cut, or split between two."""
    top, foot = _masthead(paper), _notice(paper.notice)
    room = height - len(top) - len(foot)
    side, keys = _side(paper.boxes, room)
    width = WIDTH - 2 - (_SIDE + _RULED if side else 0)
    areas = [Area(key, len(top) + y, WIDTH - 1 - _SIDE, _SIDE) for y, key in keys]
    lead, *rest = paper.articles
    body, made = _lead(lead, width), list[Leaf]()
    while not made or rest:
        if body and rest:
            body.append(ink("─" * width, _PRINT))
        columns, rest = _columns(rest, width, room - len(body), at_least_one=not body)
        body = [*body, *columns]
        if height <= SCENE_HEIGHT:
            body += [Strip()] * (room - len(body))
        rows = _beside(body, width, side) if side else body
        made.append(Leaf([*top, *(_margined(row) for row in rows), *foot], areas))
        body = []
    return made


def whole(paper: Paper) -> list[Strip]:
    """On one leaf, as long as it need be."""
    return leaves(paper, sys.maxsize)[0].rows


def _margined(row: Strip) -> Strip:
    return join(gap(1, _PRINT), row).left(WIDTH, _PRINT)


def _masthead(paper: Paper) -> list[Strip]:
    rows = []
    for letters, left, right in zip_longest(
        large(paper.name.lower().replace(" ", "  "), paper.style),
        ["", *paper.left],
        ["", *paper.right],
        fillvalue="",
    ):
        row = ink(letters, _PRINT).centre(WIDTH, _PRINT).overlaid(1, ink(left, _PRINT))
        rows.append(row.overlaid(WIDTH - 1 - len(right), ink(right, _PRINT)))
    dateline = ink(f" {fit(paper.dateline, WIDTH - 8)} ", _PRINT)
    return [
        *rows,
        _margined(ink("═" * (WIDTH - 2), _PRINT)).overlaid((WIDTH - dateline.width) // 2, dateline),
    ]


def _notice(text: str) -> list[Strip]:
    if not text:
        return []
    label = "NOTICE "
    lines = zip_longest([label], theme.wrap(text, WIDTH - 2 - len(label)), fillvalue=" " * len(label))
    rows = [ink("─" * (WIDTH - 2), _PRINT), *(join(ink(a, _HEAD), ink(b, _PRINT)) for a, b in lines)]
    return [_margined(row) for row in rows]


def _lines(text: str, width: int, colour: int = _PRINT) -> list[Strip]:
    return [ink(line, colour) for line in theme.wrap(text, width)] if text else []


def _lead(article: Article, width: int) -> list[Strip]:
    banner = [line.centre(width, _BANNER) for line in _lines(article.head.upper(), width, _BANNER)]
    quote = [join(gap(2, _PRINT), line) for line in _lines(article.quote, width - 2, _QUOTE)]
    return [*banner, *_lines(article.text, width), *quote]


def _columns(
    articles: Sequence[Article], width: int, room: int, *, at_least_one: bool
) -> tuple[list[Strip], list[Article]]:
    """Each goes into the shorter column. Also returns those for which there was no room."""
    size = (width - _RULED) // 2
    columns: tuple[list[Strip], list[Strip]] = ([], [])
    left_over = []
    for article in articles:
        column = min(columns, key=len)
        rows = _lines(article.head.upper(), size, _HEAD)
        rows += [*_lines(article.text, size), *_lines(article.quote, size, _QUOTE)]
        if len(column) + len(rows) <= room or (at_least_one and not any(columns)):
            column += [Strip(), *rows] if column and len(column) + len(rows) < room else rows
        else:
            left_over.append(article)
    if left_over:  # the page is full, so its rule runs to the foot
        columns[0].extend([Strip()] * (room - len(columns[0])))
    return _beside(columns[0], size, columns[1]), left_over


def _beside(left: Sequence[Strip], width: int, right: Sequence[Strip]) -> list[Strip]:
    pairs = zip_longest(left, right, fillvalue=Strip())
    return [join(a.left(width, _PRINT), ink(" │ ", _PRINT), b) for a, b in pairs]


def _side(boxes: Sequence[Box], room: int) -> tuple[list[Strip], list[tuple[int, str]]]:
    """Also returns the row of each key."""
    rows: list[Strip] = []
    keys = []
    for box in boxes:
        rows += [Strip()] if rows else []
        rows.append(ink(box.title.upper(), theme.BAR).centre(_SIDE, theme.BAR))
        for row in box.rows:
            mark, name, figure = row.cells
            colour = _QUOTE if row.own else _PRINT
            start, end = ink(f"{row.key or mark} ", _HEAD if row.key else colour), ink(f" {figure}", colour)
            size = _SIDE - start.width - end.width
            if row.key and len(rows) < room:
                keys.append((len(rows), row.key))
            rows.append(join(start, ink(fit(name, size), colour).left(size, colour), end))
    return rows[:room], keys
