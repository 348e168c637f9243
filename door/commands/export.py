"""`doubledealer export`: a player's finished games, one record a file."""

import argparse
import json
from contextlib import suppress
from pathlib import Path

from door.commands import console
from door.commands.options import add_data, load_settings
from door.errors import NO_STORE, Failure
from door.store import games, records, sysop
from door.store.database import opened
from door.store.games import Mode


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("player", metavar="PLAYER", help="a name, or the id that `players list` shows")
    parser.add_argument(
        "--out", type=Path, default=Path(), metavar="DIR", help="where the records go (default: here)"
    )
    add_data(parser)


def run(args: argparse.Namespace) -> int:
    settings = load_settings(args)
    damaged = []
    with opened(settings.store_path) as db:
        player = sysop.find(db, args.player)
        over = records.exportable(db, player.id, settings.today())
        if days := {game.daily for game in over if game.daily}:
            with opened(settings.store_path, write=True) as writer:
                games.reveal(writer, days)
        for game in over:
            try:
                record = records.record(db, game)
            except (ValueError, TypeError, LookupError):
                damaged.append(f"game {game.id}")
                continue
            # A caller chooses their own name, so it stays out of the file's.
            seat = f"-seat{game.seat}" * (game.mode is Mode.SHARED)
            path = args.out / f"{game.daily or game.ended}-{game.game}-{game.id}{seat}.json"
            _write(path, json.dumps(record).encode() + b"\n")
    count = len(over) - len(damaged)
    console.say(f"Exported {count} game{'' if count == 1 else 's'} of {player} to {args.out.absolute()}")
    if damaged:
        raise Failure(f"{settings.store_path}: damaged, and left out: {', '.join(damaged)}.", NO_STORE)
    return 0


def _write(path: Path, content: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and not _is_earlier_export(path.read_bytes(), content):
            raise Failure(f"{path} holds something else and was left alone. Choose another --out.")
        path.write_bytes(content)
    except OSError as error:
        raise Failure(f"{path}: cannot write the record: {error.strerror}") from error


def _is_earlier_export(found: bytes, content: bytes) -> bool:
    """It may have been cut short, or list players who have since been renamed, merged or deleted."""
    with suppress(ValueError, TypeError, RecursionError):
        return bool(json.loads(found) | {"seats": None} == json.loads(content) | {"seats": None})
    return content.startswith(found)
