"""`doubledealer pin`: the sysop's own line at the top of the news."""

import argparse
import time

from ansi.cells import cells
from ansi.frame import WIDTH
from door.commands import console, orders
from door.commands.options import add_data, load_settings
from door.errors import Failure
from door.store import room

_COLUMNS = WIDTH - 9  # after a margin and "Sysop: "


def add_arguments(parser: argparse.ArgumentParser) -> None:
    orders.add_message(parser, "TEXT", f"up to {_COLUMNS} columns (default: show what is pinned)")
    parser.add_argument("--clear", action="store_true", help="take the line down")
    add_data(parser)


def run(args: argparse.Namespace) -> int:
    settings, text = load_settings(args), orders.message(args.message)
    if text and args.clear:
        raise Failure("Give a line or --clear, not both.")
    if (width := len(cells(text))) > _COLUMNS:
        raise Failure(f"That takes {width} columns, and the news has {_COLUMNS}. Nothing was changed.")
    if text or args.clear:
        with orders.standing_order(settings) as db:
            room.pin(db, text)
        orders.done(settings, f"Pinned: {text}" if text else "Nothing is pinned now.")
    else:
        with console.store_or_empty(settings.store_path) as db:
            console.say(room.orders(db, time.time()).pinned or "Nothing is pinned.")
    return 0
