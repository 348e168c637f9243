"""`doubledealer scores`: the score tables and the hall of fame."""

import argparse
import json

from door.commands import console
from door.commands.options import add_data, load_settings, whole_number
from door.rankings import rated, score_text
from door.store import ratings, scores
from door.store.ratings import Rating
from door.store.scores import Honour, Ranking
from door.store.standings import GAMES, GameName


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument(
        "--top",
        type=whole_number(1, 1_000_000),
        default=100,
        metavar="N",
        help="rows in a table (default: 100)",
    )
    add_data(parser)


def run(args: argparse.Namespace) -> int:
    settings = load_settings(args)
    today = settings.today()
    with console.store_or_empty(settings.store_path) as db:
        current = scores.every_table(db, today, limit=args.top)
        hall = scores.hall_of_fame(db, today)
        tops = {game: top for game in GAMES if (top := ratings.top(db, game, args.top))}
    if args.json:
        found = {"tables": list(map(_plain, current)), "hall_of_fame": list(map(_plain, hall))}
        if tops:
            found["ratings"] = [_plain_ratings(game, top) for game, top in tops.items()]
        print(json.dumps({"today": today.isoformat(), **found}, indent=2))
    else:
        _print([table for table in current if table.rows], tops, hall)
    return 0


def _plain(table: Ranking | Honour) -> dict[str, object]:
    fields = ["player", *(column.field for column in score_text.COLUMNS[table.contest])]
    rows = [{field: getattr(row, field) for field in fields} for row in table.rows]
    return {"contest": table.contest, "span": table.span, "period": table.period, "rows": rows}


def _plain_ratings(game: GameName, top: list[Rating]) -> dict[str, object]:
    return {"game": game, "rows": [each._asdict() | {"provisional": each.provisional} for each in top]}


def _print(current: list[Ranking], tops: dict[GameName, list[Rating]], hall: list[Honour]) -> None:
    if not (current or tops or hall):
        print("No scores yet.")
    for table in current:
        columns = score_text.COLUMNS[table.contest]
        console.say(score_text.title(table))
        console.print_columns(
            [
                [column.heading for column in columns],
                *(score_text.cells(table.contest, row) for row in table.rows),
            ],
            left=[number for number, column in enumerate(columns) if column.left],
        )
        print()
    for game, top in tops.items():
        print(rated.title(game))
        console.print_columns([rated.HEADINGS, *map(rated.cells, top)], left=[1])
        print()
    if hall:
        print("Hall of fame")
        lines = [line for honour in hall for line in score_text.hall_cells(honour)]
        console.print_columns([score_text.HALL_COLUMNS, *lines], left=(0, 1, 2))
