"""`doubledealer config`: the settings in force, as a file to edit."""

import argparse
import os
import sys
from pathlib import Path

from door.commands.options import add_data, data_folder, load_settings
from door.errors import BAD_USAGE, Failure
from door.settings import settings_path
from door.settings.writer import as_toml


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data(parser)


def run(args: argparse.Namespace) -> int:
    path = settings_path(data_folder(args), args.config)
    if _is_stdout(path):
        if path.stat().st_size:
            raise Failure(f"{path}: appending would give every table twice; print to another file", BAD_USAGE)
        # The shell emptied it before we started, so the loss can only be owned up to.
        note = f"{path} now holds the defaults: `>` empties a file before it can be read."
    elif path.exists():
        note = f"Settings are read from {path}"
    else:
        note = f"These are the defaults. To change them, save this as {path}"
    # The file must be UTF-8 whatever the console is, and ASCII is both.
    ascii_only = (sys.stdout.encoding or "").lower() != "utf-8"
    print(as_toml(load_settings(args), ascii_only), end="", flush=True)
    print(note, file=sys.stderr)
    return 0


def _is_stdout(path: Path) -> bool:
    try:
        return path.is_file() and os.path.samestat(path.stat(), os.fstat(sys.stdout.fileno()))
    except OSError:
        return False
