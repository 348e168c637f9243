"""`doubledealer close`: warn the callers, see them out, and turn others away until `open`."""

import argparse
import time

from door.commands import orders
from door.commands.options import add_data, load_settings, whole_number
from door.presence import order_text
from door.store import room

_WEEK = 7 * 24 * 60


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--in",
        dest="minutes",
        type=whole_number(0, _WEEK),
        default=0,
        metavar="MINUTES",
        help="how long a warning to give (default: close now)",
    )
    orders.add_message(parser, "MESSAGE", "what callers are told")
    add_data(parser)


def run(args: argparse.Namespace) -> int:
    settings, text = load_settings(args), orders.message(args.message)
    with orders.standing_order(settings) as db:
        now = time.time()
        closure = room.close(db, now, args.minutes * 60, text)
    orders.done(
        settings, order_text.closing(closure, now) if closure.began > now else order_text.closed(closure)
    )
    print("`doubledealer open` lets callers in again.")
    return 0
