"""The score bulletins, for a board to show in its own menus."""

from collections.abc import Mapping, Sequence
from datetime import date

from ansi.charsets import ASCII, CP437
from ansi.frame import Strip, ink
from ansi.painter import as_ansi, as_text
from door.labels import BOARD_CODES
from door.lobby import scoreboard
from door.rankings import rated, score_text
from door.store.ratings import Rating
from door.store.scores import Honour, Ranking
from door.store.standings import GameName
from door.ui import theme

_FILES = {
    "money": "dd-demented",
    "accuracy": "dd-accuracy",
    "points": "dd-dallas",
    "daily-demented": "dd-daily",
    "daily-dallas": "dd-daily",
}


def bulletins(
    board: str,
    today: date,
    shown: Sequence[Ranking],
    hall: Sequence[Honour],
    ratings: Mapping[GameName, list[Rating]],
) -> dict[str, bytes]:
    """Each file's name and contents."""
    pages: dict[str, list[Strip]] = {
        "dd-fame": [Strip(), theme.rule("Hall of fame"), *scoreboard.hall_rows(hall)]
    }
    for table in shown:
        rows = pages.setdefault(_FILES[table.contest], [])
        rows += [Strip(), theme.rule(score_text.title(table)), *scoreboard.table_rows(table)]
    pages["dd-ratings"] = _ratings(ratings)
    top = theme.banner("Double Dealer" + f" at {board}" * bool(board), today.isoformat())
    files = {}
    for name, rows in pages.items():
        # Disarmed after encoding, which can turn a lookalike into the real sign.
        for ending, data in (
            ("ans", CP437.encode(as_ansi([top, *rows]))),
            ("txt", ASCII.encode(as_text([top, *rows]))),
        ):
            files[f"{name}.{ending}"] = data.translate(BOARD_CODES)
    return files


def _ratings(ratings: Mapping[GameName, list[Rating]]) -> list[Strip]:
    rows = []
    for game, top in ratings.items():
        rows += [Strip(), theme.rule(rated.title(game)), scoreboard.line(rated.HEADINGS, theme.RULE)]
        lines = [scoreboard.ranked(rated.cells(each), each.place, own=False) for each in top]
        rows += lines or [ink("       Nobody yet.")]
    return [*rows, Strip(), ink(f" {rated.PROVISIONAL}")]
