"""`doubledealer reload`: have every door and server read its settings and art again."""

import argparse
import time

from door.commands import orders
from door.commands.options import add_data, load_settings
from door.errors import Failure
from door.store import room
from door.store.database import opened
from door.ui import art

_NEEDS_RESTART = (
    "A server keeps the addresses, ports, nodes and certificate that it started with until restarted."
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data(parser)


def run(args: argparse.Namespace) -> int:
    try:
        settings = load_settings(args)
        art.check(settings.games.art)
    except Failure as failure:
        raise Failure(f"{failure}\nNothing was reloaded.", failure.exit_code) from None
    with opened(settings.store_path, write=True) as db:
        room.reload(db, time.time())
    orders.done(settings, "Reloaded the settings and the art.")
    print(_NEEDS_RESTART)
    return 0
