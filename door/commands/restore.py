"""`doubledealer restore`: put a backup in the store's place."""

import argparse
from pathlib import Path
from sqlite3 import Connection

from door.commands import bulletins, console, orders
from door.commands.options import add_data, load_settings
from door.store.restore import restore


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a copy that `backup` wrote")
    console.add_yes(parser)
    add_data(parser)


def run(args: argparse.Namespace) -> int:
    settings = load_settings(args)
    store = settings.store_path

    def agree(backup: Connection) -> None:
        players, games, last = backup.execute(
            "SELECT (SELECT count(*) FROM players), count(*), max(ended) FROM games"
        ).fetchone()
        holds = f"players: {players}, games: {games}" + f", the last ended on {last}" * bool(last)
        console.confirm(args, f"{args.file} is sound ({holds}).\nReplace {store}, and end every call?")

    kept = restore(store, args.file, agree)
    orders.done(
        settings, f"Restored {store} from {args.file}." + f" What it replaced is in {kept}" * bool(kept)
    )
    bulletins.rewrite(settings)
    return 0
