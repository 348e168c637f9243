"""`doubledealer say`: a line for everyone who is on."""

import argparse
import time

from door.commands import orders
from door.commands.options import add_data, load_settings
from door.errors import Failure
from door.store import presence, room
from door.store.database import opened
from door.ui.theme import plural


def add_arguments(parser: argparse.ArgumentParser) -> None:
    orders.add_message(parser, "TEXT", f"up to {orders.LONGEST_MESSAGE} characters", needed=True)
    add_data(parser)


def run(args: argparse.Namespace) -> int:
    settings, text = load_settings(args), orders.message(args.message)
    if not text:
        raise Failure("There is nothing to say.")
    with opened(settings.store_path, write=True) as db:
        room.announce(db, time.time(), text)
        hearers = presence.count(db, time.time())
    orders.done(settings, f"Said to {plural(hearers, 'caller')}: {text}")
    return 0
