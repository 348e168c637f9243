"""The `doubledealer` command line."""

import argparse
import gc
import os
import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module

from door.errors import Failure

VERSION = "3.0.0"

COMMANDS = {
    "serve": "take calls by telnet, and by SSH, web or RLogin if asked",
    "door": "take one call from a BBS, for the caller in a drop file",
    "play": "play on this terminal",
    "setup": "print the entry that installs the door in a BBS",
    "config": "print the settings file, with comments",
    "check": "show what a drop file says",
    "scores": "print the score tables",
    "bulletins": "write the score bulletins now",
    "season": "crown the leaders, and begin fresh season tables",
    "players": "list, rename, merge, ban, silence or delete players, or reset a password",
    "who": "show who is on",
    "say": "send a line to everyone who is on",
    "kick": "end a call",
    "close": "see callers out, and turn others away",
    "open": "let callers in again",
    "pin": "pin a line in the news",
    "reload": "take up changed settings and art, with callers on",
    "bans": "list, add or remove bans on addresses",
    "tables": "list the tables where callers play each other, or close one",
    "waiting": "print a line for the board's logon, if a table waits on the caller",
    "export": "write a player's finished games as records",
    "backup": "copy the store, even while callers play",
    "restore": "put a backup in the store's place, keeping what it replaces",
    "replay": "check and score a game record",
    "review": "show the costliest turns in a game record",
    "simulate": "play bots against each other",
    "opponents": "list the ladder of Dallas opponents",
}


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command and return its exit code."""
    gc.set_threshold(100_000)  # starting up makes many objects and no garbage
    words = list(sys.argv[1:] if argv is None else argv)
    # With a width given, argparse need not import shutil and its compressors to find one.
    layout = partial(argparse.HelpFormatter, width=79)
    about = "A card door and telnet server."
    parser = argparse.ArgumentParser(prog="doubledealer", description=about, formatter_class=layout)
    parser.add_argument("--version", action="version", version=f"doubledealer {VERSION}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    # A door starts once a call, so only the command that was asked for is built and imported.
    wanted = [name for name in words[:1] if name in COMMANDS]
    for name in wanted or COMMANDS:
        command = commands.add_parser(
            name, help=COMMANDS[name], description=COMMANDS[name], formatter_class=layout
        )
        if wanted:
            module = import_module(f"door.commands.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    args = parser.parse_args(words)
    try:
        return int(args.run(args))
    except Failure as failure:
        print(failure, file=sys.stderr)
        return failure.exit_code
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # `| head` has seen enough; keep the interpreter from flushing into the closed pipe.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
