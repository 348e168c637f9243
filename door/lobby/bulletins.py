"""The scores and the Gazette, for a board's menus and web site."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from ansi.charsets import ASCII, CP437
from ansi.frame import Strip, gap, ink, join
from ansi.painter import as_ansi, as_text
from door.catalog import GAMES
from door.clock import Clock
from door.files import write_whole
from door.gazette import issue
from door.gazette.front_page import front_page
from door.labels import BOARD_CODES, fit
from door.league import tables as league_tables
from door.rankings import rating_tables, score_tables
from door.rankings.scoring import Scorebook
from door.settings import Settings
from door.store import database, league, names, public_names, ratings, room
from door.ui import document, paper, parts, theme
from door.ui.lettering import Style

_HONOURS = 36  # a year of months

_NAME_WIDTH = 43  # the longest name, with the board that tells it from a namesake
_FIGURE_WIDTHS = {1: (26,), 2: (13, 13), 3: (10, 8, 8)}
_HALL_TEXT_WIDTH = 63  # all but the figure
_LONGEST_WHEN = 20  # a season's name takes room from the winner's
_CONTEST_WIDTH = 26

# Which of a table's columns hold words, and not figures. A local player's name is in the last of them.
_NAME, _NAME_AND_BOARD, _HALL = (1,), (1, 2), (0, 1, 2)


class _Line(NamedTuple):
    place: int | None
    player: int | None  # None in the league's tables
    cells: Sequence[str]


class _Table(NamedTuple):
    title: str
    headings: Sequence[str]
    lines: Sequence[_Line]
    words: tuple[int, ...] = _NAME
    empty: str = "Nobody yet."


_Sheet = list[_Table | parts.Text]


def rewrite(folder: Path, book: Scorebook, settings: Settings, clock: Clock) -> bool:
    """Returns whether to do it again: once the store has moved on, ours may cover newer files.

    It has a connection of its own, so that no caller's read queues behind it.
    """
    with database.opened(settings.store_path) as db:
        version, files = _data_version(db), every_file(db, book, settings, clock)
        db.commit()  # from here on it sees others' writes
        return _write_changed(folder, files) and _data_version(db) != version


def _data_version(db: Connection) -> object:
    return db.execute("PRAGMA data_version").fetchone()


def every_file(db: Connection, book: Scorebook, settings: Settings, clock: Clock) -> dict[str, bytes]:
    """Each one's name and bytes."""
    return contents(db, book, settings.board.name, clock.today()) | _gazette(db, settings, clock)


def _gazette(db: Connection, settings: Settings, clock: Clock) -> dict[str, bytes]:
    today = issue.for_day(db, GAMES, clock, clock.today())
    page, public = (
        _front_page(db, today, settings, clock, name) for name in (names.label, public_names.label)
    )
    coloured, plain = (paper.whole(page._replace(style=style)) for style in (Style.BLOCKS, Style.ASCII))
    plain = [row._replace(chars=row.chars.replace("│", ":")) for row in plain]  # | is a board's code
    web = document.as_html(f"{public.name}: {public.dateline}", [public])
    return _files("dd-gazette", coloured, plain) | {"dd-gazette.html": web}


def public_paper(db: Connection, settings: Settings, clock: Clock) -> parts.Paper:
    today = issue.for_day(db, GAMES, clock, clock.today())
    return _front_page(db, today, settings, clock, public_names.label)


def _front_page(
    db: Connection,
    today: issue.Issue,
    settings: Settings,
    clock: Clock,
    name: Callable[[Connection, int], str],
) -> parts.Paper:
    today = today._replace(name=lambda label: name(db, label.player))
    articles = today.articles(settings.tables.chat)
    return front_page(today, articles, settings.board.name, notice=room.orders(db, clock.now()).pinned)


def _files(name: str, coloured: Sequence[Strip], plain: Sequence[Strip]) -> dict[str, bytes]:
    # Disarmed after encoding, which can turn a lookalike into the real sign.
    return {
        f"{name}.ans": CP437.encode(as_ansi(coloured)).translate(BOARD_CODES),
        f"{name}.txt": ASCII.encode(as_text(plain)).translate(BOARD_CODES),
    }


def heading(board: str) -> str:
    return f"Double Dealer at {board}" if board else "Double Dealer"


def contents(db: Connection, book: Scorebook, board: str, today: date) -> dict[str, bytes]:
    """The score tables' files."""
    title = parts.Title(heading(board), today.isoformat())
    files: dict[str, bytes] = {}
    for name, sheet in _sheets(db, book, today).items():
        rows = [theme.banner(title.text, title.note), *(row for each in sheet for row in _drawn(each))]
        files |= _files(name, rows, rows)
        files[f"{name}.html"] = document.as_html(title.text, [title, *_public(db, sheet)])
    return files


def public_tables(db: Connection, book: Scorebook, board: str, today: date) -> list[document.Held]:
    """All on one page, less those that nobody is in."""
    held = [each for sheet in _sheets(db, book, today).values() if _has_lines(sheet) for each in sheet]
    shown = [each for each in held if isinstance(each, parts.Text) or each.lines]
    return [
        parts.Title(heading(board), today.isoformat()),
        *_public(db, shown or [parts.Text("No scores yet.")]),
    ]


def _has_lines(sheet: _Sheet) -> bool:
    return any(isinstance(each, _Table) and each.lines for each in sheet)


def _sheets(db: Connection, book: Scorebook, today: date) -> dict[str, _Sheet]:
    """What each bulletin holds, by its name."""
    sheets: dict[str, _Sheet] = {}
    for table in score_tables.every_table(db, book, today):
        lines = [_Line(row.place, row.player, score_tables.cells(table.contest, row)) for row in table.rows]
        sheet = sheets.setdefault(table.contest.bulletin, [])
        sheet.append(_Table(table.title, score_tables.headings(table.contest), lines))
    sheet = sheets["dd-ratings"] = []
    for game in book.games.values():
        lines = [
            _Line(each.place, each.player, rating_tables.cells(each)) for each in ratings.top(db, game.key)
        ]
        sheet.append(_Table(rating_tables.title(game), rating_tables.HEADINGS, lines))
    sheet.append(parts.Text(rating_tables.PROVISIONAL))
    if league.has_been_in_one(db):
        sheets["dd-league"] = _league(db, book, today)
    lines = [
        _Line(None, row.player, cells)
        for honour in score_tables.hall_of_fame(db, book, today, _HONOURS)
        for row, cells in zip(honour.rows, honour.hall_cells(), strict=True)
    ]
    sheets["dd-fame"] = [
        _Table("Hall of fame", score_tables.HALL_COLUMNS, lines, _HALL, score_tables.EMPTY_HALL)
    ]
    return sheets


def _league(db: Connection, book: Scorebook, today: date) -> _Sheet:
    if not (member := league.membership(db)):
        return [parts.Text("This board is in no league.")]
    sheet: _Sheet = [parts.Text(f"The league: {member.name}", "bright")]
    for table in league_tables.latest_tables(db, book, today):
        lines = [_Line(line.row.place, None, table.cells(line)) for line in table.lines]
        words = _NAME if table.contest is league_tables.BOARDS else _NAME_AND_BOARD
        sheet.append(_Table(table.title, table.headings(), lines, words))
    return sheet


def _public(db: Connection, sheet: _Sheet) -> Iterator[document.Held]:
    """With real names cut short. The league's came so."""
    for each in sheet:
        if isinstance(each, parts.Text):
            yield each
            continue
        columns = [parts.Column(text, right=at not in each.words) for at, text in enumerate(each.headings)]
        rows = []
        for place, player, (*cells,) in each.lines:
            if player:
                cells[each.words[-1]] = public_names.label(db, player)
            rows.append(parts.Row(cells, "bright" if place == 1 else "plain"))
        yield from (parts.Heading(each.title), parts.Table(columns, rows, each.empty))


def _write_changed(folder: Path, files: dict[str, bytes]) -> bool:
    """Returns whether any had changed. The rest keep their dates, by which boards tell what is new."""
    changed = [name for name, data in files.items() if _on_disk(folder / name) != data]
    for name in changed:
        write_whole(folder / name, files[name], flush=False)  # the next call mends what a power cut spoils
    return bool(changed)


def _on_disk(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except OSError:
        return None


def _drawn(held: _Table | parts.Text) -> list[Strip]:
    if isinstance(held, parts.Text):
        return [Strip(), ink(f" {held.text}", theme.INKS[held.tone])]
    if held.words == _HALL:
        return [Strip(), theme.rule(held.title), *_hall([line.cells for line in held.lines])]
    laid_out = _beside_board if held.words == _NAME_AND_BOARD else list
    rows = [_line(laid_out(cells), theme.KEY if place == 1 else theme.TEXT) for place, _, cells in held.lines]
    headings = _line(laid_out(held.headings), theme.RULE)
    return [Strip(), theme.rule(held.title), headings, *(rows or [ink(f"       {held.empty}")])]


def _line(cells: Sequence[str], colour: int) -> Strip:
    place, name, *figures = cells
    widths = _FIGURE_WIDTHS[len(figures)]
    right = "".join(figure.rjust(width) for figure, width in zip(figures, widths, strict=True))
    return join(
        gap(1),
        ink(f"{place:>4}  ", colour),
        ink(fit(name, _NAME_WIDTH), colour).left(_NAME_WIDTH, colour),
        ink(f"{right} ", colour),
    )


def _beside_board(cells: Sequence[str]) -> list[str]:
    place, name, board, *figures = cells
    name = fit(name, _NAME_WIDTH // 2)
    padding = " " * (_NAME_WIDTH // 2 + 1 - ink(name).width)
    return [place, name + padding + fit(board, _NAME_WIDTH // 2), *figures]


def _hall(lines: Sequence[Sequence[str]]) -> list[Strip]:
    when = min(_LONGEST_WHEN, 1 + max(ink(each[0]).width for each in (score_tables.HALL_COLUMNS, *lines)))
    widths = (when, _CONTEST_WIDTH, _HALL_TEXT_WIDTH - when - _CONTEST_WIDTH)

    def line(cells: Sequence[str], colour: int) -> Strip:
        *texts, figure = cells
        left = (ink(fit(text, size - 1), colour).left(size) for text, size in zip(texts, widths, strict=True))
        return join(gap(1), *left, ink(figure, colour).right(15))

    rows = [line(cells, theme.TEXT) for cells in lines] or [ink(f" {score_tables.EMPTY_HALL}")]
    return [line(score_tables.HALL_COLUMNS, theme.RULE), *rows]
