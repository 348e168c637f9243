"""`doubledealer open`: let callers in again, or call off a closing."""

import argparse
import time

from door.commands import orders
from door.commands.options import add_data, load_settings
from door.store import room


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data(parser)


def run(args: argparse.Namespace) -> int:
    settings = load_settings(args)
    with orders.standing_order(settings) as db:
        was_closed = room.reopen(db, time.time())
    if was_closed:
        orders.done(settings, "Double Dealer is open.")
    else:
        print("Double Dealer is open already.")
    return 0
