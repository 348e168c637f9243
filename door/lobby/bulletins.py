"""The scores and the Gazette, for a board to show in its own menus, and keeping their files up to date."""

import asyncio
from collections.abc import Callable, Sequence
from datetime import date
from pathlib import Path
from sqlite3 import Connection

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
from door.log import log
from door.rankings import rating_tables, score_tables
from door.rankings.scoring import Scorebook
from door.settings import Settings
from door.store import league, ratings, room
from door.store.errors import StoreError
from door.store.threads import Store
from door.ui import paper, theme
from door.ui.lettering import Style
from door.workers.threads import in_thread

_HONOURS = 36  # a year of months
_REST_SECONDS = 0.1  # between rewrites, however many calls and games end
_LOOK_SECONDS = 60

_NAME_WIDTH = 43  # the longest name, with the board that tells it from a namesake
_FIGURE_WIDTHS = {1: (26,), 2: (13, 13), 3: (10, 8, 8)}
_HALL_TEXT_WIDTH = 63  # all but the figure
_LONGEST_WHEN = 20  # a season's name takes room from the winner's
_CONTEST_WIDTH = 26


class Bulletins:
    """Once it has been asked, it also looks every minute, and so sees midnight with nobody calling."""

    def __init__(self, store: Store, book: Scorebook, clock: Clock, settings: Callable[[], Settings]) -> None:
        self._store = store
        self._book = book
        self._clock = clock
        self._settings = settings
        self._wanted = False
        self._task: asyncio.Task[None] | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._rest_until = 0.0
        self._fault = ""

    def update(self) -> None:
        self._wanted = True
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._keep_up())

    async def close(self) -> None:
        """Finish what has been asked for."""
        if self._task:
            await self._task
        if self._timer:
            self._timer.cancel()

    async def _keep_up(self) -> None:
        loop = asyncio.get_running_loop()
        while self._wanted:
            await asyncio.sleep(self._rest_until - loop.time())
            self._wanted, self._rest_until = False, loop.time() + _REST_SECONDS
            await self._rewrite(self._settings())
        if self._timer:
            self._timer.cancel()
        self._timer = loop.call_later(_LOOK_SECONDS, self.update)

    async def _rewrite(self, settings: Settings) -> None:
        if not (folder := settings.games.bulletins):
            return
        try:
            while True:  # until a look changes nothing: ours may have covered another process's newer figures
                files = await self._store.read(every_file, self._book, settings, self._clock)
                if not await in_thread(write_changed, folder, files) or self._wanted:
                    break
            self._fault = ""
        except (OSError, StoreError) as error:
            fault = getattr(error, "strerror", None) or str(error)
            if fault != self._fault:
                log.error("the bulletins in %s were not rewritten: %s", folder, fault)
            self._fault = fault


def every_file(db: Connection, book: Scorebook, settings: Settings, clock: Clock) -> dict[str, bytes]:
    """Each one's name and bytes."""
    return contents(db, book, settings.board.name, clock.today()) | _gazette(db, settings, clock)


def _gazette(db: Connection, settings: Settings, clock: Clock) -> dict[str, bytes]:
    today = issue.for_day(db, GAMES, clock, clock.today())
    articles, notice = today.articles(settings.tables.chat), room.orders(db, clock.now()).pinned
    page = front_page(today, articles, settings.board.name, notice=notice)
    coloured, plain = (paper.whole(page._replace(style=style)) for style in (Style.BLOCKS, Style.ASCII))
    plain = [row._replace(chars=row.chars.replace("│", ":")) for row in plain]  # | is a board's code
    return _files("dd-gazette", coloured, plain)


def _files(name: str, coloured: Sequence[Strip], plain: Sequence[Strip]) -> dict[str, bytes]:
    # Disarmed after encoding, which can turn a lookalike into the real sign.
    return {
        f"{name}.ans": CP437.encode(as_ansi(coloured)).translate(BOARD_CODES),
        f"{name}.txt": ASCII.encode(as_text(plain)).translate(BOARD_CODES),
    }


def contents(db: Connection, book: Scorebook, board: str, today: date) -> dict[str, bytes]:
    """The score tables' files."""
    pages = {"dd-fame": _hall(score_tables.hall_of_fame(db, book, today, _HONOURS))}
    for table in score_tables.every_table(db, book, today):
        lines = [(row.place, score_tables.cells(table.contest, row)) for row in table.rows]
        rows = pages.setdefault(table.contest.bulletin, [])
        rows += _table(table.title, score_tables.headings(table.contest), lines)
    pages["dd-ratings"] = []
    for game in book.games.values():
        lines = [(each.place, rating_tables.cells(each)) for each in ratings.top(db, game.key)]
        pages["dd-ratings"] += _table(rating_tables.title(game), rating_tables.HEADINGS, lines)
    pages["dd-ratings"] += [Strip(), ink(f" {rating_tables.PROVISIONAL}")]
    if league.has_been_in_one(db):
        pages["dd-league"] = _league(db, book, today)
    top = theme.banner(f"Double Dealer at {board}" if board else "Double Dealer", today.isoformat())
    files: dict[str, bytes] = {}
    for name, rows in pages.items():
        files |= _files(name, [top, *rows], [top, *rows])
    return files


def write_changed(folder: Path, files: dict[str, bytes]) -> bool:
    """Returns whether any had changed. The rest keep their dates, by which boards tell what is new."""
    changed = [name for name, data in files.items() if _on_disk(folder / name) != data]
    for name in changed:
        write_whole(folder / name, files[name])
    return bool(changed)


def _on_disk(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except OSError:
        return None


def _table(title: str, headings: Sequence[str], lines: Sequence[tuple[int | None, list[str]]]) -> list[Strip]:
    rows = [_line(cells, theme.KEY if place == 1 else theme.TEXT) for place, cells in lines]
    return [Strip(), theme.rule(title), _line(headings, theme.RULE), *(rows or [ink("       Nobody yet.")])]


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


def _league(db: Connection, book: Scorebook, today: date) -> list[Strip]:
    def beside_board(cells: list[str]) -> list[str]:
        place, name, board, *figures = cells
        name = fit(name, _NAME_WIDTH // 2)
        padding = " " * (_NAME_WIDTH // 2 + 1 - ink(name).width)
        return [place, name + padding + fit(board, _NAME_WIDTH // 2), *figures]

    if not (member := league.membership(db)):
        return [Strip(), ink(" This board is in no league.")]
    rows = [Strip(), ink(f" The league: {member.name}", theme.KEY)]
    for table in league_tables.latest_tables(db, book, today):
        laid_out = list if table.contest is league_tables.BOARDS else beside_board
        lines = [(line.row.place, laid_out(table.cells(line))) for line in table.lines]
        rows += _table(table.title, laid_out(table.headings()), lines)
    return rows


def _hall(honours: Sequence[score_tables.Honour]) -> list[Strip]:
    lines = [cells for honour in honours for cells in honour.hall_cells()]
    when = min(_LONGEST_WHEN, 1 + max(ink(each[0]).width for each in (score_tables.HALL_COLUMNS, *lines)))
    widths = (when, _CONTEST_WIDTH, _HALL_TEXT_WIDTH - when - _CONTEST_WIDTH)

    def line(cells: Sequence[str], colour: int) -> Strip:
        *texts, figure = cells
        left = (ink(fit(text, size - 1), colour).left(size) for text, size in zip(texts, widths, strict=True))
        return join(gap(1), *left, ink(figure, colour).right(15))

    rows = [line(cells, theme.TEXT) for cells in lines] or [ink(f" {score_tables.EMPTY_HALL}")]
    return [Strip(), theme.rule("Hall of fame"), line(score_tables.HALL_COLUMNS, theme.RULE), *rows]
