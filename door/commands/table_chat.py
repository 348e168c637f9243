"""`doubledealer tables chat`: read what was said at a table, or remove it."""

import argparse
import json

from door.commands import console, orders
from door.commands.options import whole_number
from door.errors import Failure
from door.log import board_time
from door.settings import Settings
from door.store.database import opened
from door.store.tables import chat, reading
from door.ui.theme import plural

_ID = whole_number(1, 2**62)


def add_to(actions: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = orders.add_action(actions, "chat", _run, "show a table's chat, or remove some of it")
    parser.add_argument("table", type=_ID, metavar="ID", help="as the list shows it")
    what = parser.add_mutually_exclusive_group()
    what.add_argument("--json", action="store_true", help="print the lines as JSON")
    what.add_argument(
        "--remove", type=_ID, default=None, metavar="LINE", help="remove the line of this number"
    )
    what.add_argument("--clear", action="store_true", default=False, help="remove every line")


def _run(args: argparse.Namespace, settings: Settings) -> None:
    with opened(settings.store_path) as db:
        reading.get(db, args.table)  # which refuses a table that there is not
        lines = chat.latest(db, args.table, -1)
    if args.remove or args.clear:
        _remove(settings, args.table, args.remove)
    elif args.json:
        timed = [line._asdict() | {"at": board_time(line.at).isoformat(timespec="seconds")} for line in lines]
        print(json.dumps(timed, indent=2))
    else:
        rows = [
            [str(line.id), f"{board_time(line.at):%Y-%m-%d %H:%M}", f"#{line.player}", line.name, line.text]
            for line in lines
        ]
        console.print_columns([["Line", "When", "Player", "Name", "Said"], *rows], left=(1, 3, 4))


def _remove(settings: Settings, table: int, line: int | None) -> None:
    with opened(settings.store_path, write=True) as db:
        gone = chat.remove(db, table, line)
    if line and not gone:
        raise Failure(f"Table {table} has no line {line}. `doubledealer tables chat {table}` shows them.")
    orders.done(settings, f"Removed {plural(gone, 'line')} of chat from table {table}.")
