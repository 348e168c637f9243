"""`doubledealer bulletins`: write the score bulletins now."""

import argparse

from door.commands import console, orders
from door.commands.options import add_data, load_settings
from door.errors import BAD_SETTINGS, Failure
from door.lobby.bulletins import files
from door.settings import Settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data(parser)


def run(args: argparse.Namespace) -> int:
    settings = load_settings(args)
    if not settings.games.bulletins:
        raise Failure("There is nowhere to write them: set games.bulletins to a folder.", BAD_SETTINGS)
    rewrite(settings, "The")
    orders.done(settings, f"The bulletins in {settings.games.bulletins} are up to date.")
    return 0


def rewrite(settings: Settings, opening: str = "That is done, but the") -> None:
    """For any command that may have outdated them."""
    if not (folder := settings.games.bulletins):
        return
    try:
        while True:  # until a look changes nothing: ours may have covered a call's newer figures
            with console.store_or_empty(settings.store_path) as db:
                contents = files.contents(db, settings.board.name, settings.today())
            if not (files.write_changed(folder, contents) and settings.store_path.exists()):
                return
    except OSError as error:
        raise Failure(f"{opening} bulletins in {folder} were not rewritten: {error}") from None
