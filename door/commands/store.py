"""Copies of the store: `backup` and `restore`."""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path
from sqlite3 import Connection

from door.commands import console, options
from door.errors import Failure
from door.store.backup import back_up
from door.store.restore import restore


def add_backup(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the copy to write")
    console.add_yes(parser)
    options.add_data(parser)


def run_backup(args: Namespace) -> int:
    site = console.site_in_any_case(args)
    if os.path.exists(args.file):
        if not os.path.isfile(args.file):
            raise Failure(f"{args.file} is a folder or a device. Name a file for the copy.")
        console.confirm(args, f"{args.file} exists. Replace it?")
    back_up(site.store_path, args.file)
    console.say(site.done(f"Copied {site.store_path} to {args.file}"))
    return 0


def add_restore(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a copy that `backup` wrote")
    console.add_yes(parser)
    options.add_data(parser)


def run_restore(args: Namespace) -> int:
    site = console.site(args)
    store = site.store_path

    def agree(backup: Connection) -> None:
        players, games, last = backup.execute(
            "SELECT (SELECT count(*) FROM players), count(*), max(ended) FROM games"
        ).fetchone()
        holds = f"players: {players}, games: {games}" + (f", the last ended on {last}" if last else "")
        console.confirm(args, f"{args.file} is sound ({holds}).\nReplace {store}, and end every call?")

    kept = restore(store, args.file, agree)
    aside = f" What it replaced is in {kept}" if kept else ""
    console.say(site.done(f"Restored {store} from {args.file}.{aside}"))
    console.rewrite_bulletins(site)
    return 0
