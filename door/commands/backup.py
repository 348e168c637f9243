"""`doubledealer backup`: a copy of the store, taken while callers play."""

import argparse
import os
from pathlib import Path

from door.commands import console, orders
from door.commands.options import add_data, load_settings
from door.errors import Failure
from door.store.backup import back_up


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the copy to write")
    console.add_yes(parser)
    add_data(parser)


def run(args: argparse.Namespace) -> int:
    settings = load_settings(args)
    store = settings.store_path
    if os.path.exists(args.file):
        if not os.path.isfile(args.file):
            raise Failure(f"{args.file} is a folder or a device. Name a file for the copy.")
        console.confirm(args, f"{args.file} exists. Replace it?")
    back_up(store, args.file)
    orders.done(settings, f"Copied {store} to {args.file}")
    return 0
