"""What the commands that change something have in common: the sysop's words, and a line in the log."""

import argparse
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from sqlite3 import Connection

from door.commands import console
from door.commands.options import add_data
from door.errors import Failure
from door.log import log_once
from door.settings import Settings
from door.store import database
from door.text import printable

Action = Callable[[argparse.Namespace, Settings], None]

LONGEST_MESSAGE = 300


def done(settings: Settings, text: str, logged: str = "") -> None:
    """Tell the sysop what has been changed, and the log too: the same words, unless `logged` has others."""
    log_once(settings.data, f"sysop: {logged or text}")
    console.say(text)


def add_action(
    actions: "argparse._SubParsersAction[argparse.ArgumentParser]", name: str, action: Action, text: str
) -> argparse.ArgumentParser:
    """One of a command's actions, which its `run` finds in `args.action`."""
    # Without SUPPRESS, the action's own default would wipe a --data given before it.
    parser = actions.add_parser(name, help=text, description=text, argument_default=argparse.SUPPRESS)
    add_data(parser)
    parser.set_defaults(action=action)
    return parser


def add_message(parser: argparse.ArgumentParser, name: str, text: str, *, needed: bool = False) -> None:
    """In any number of words, so that it needs no quotes."""
    parser.add_argument("message", metavar=name, nargs="+" if needed else "*", help=text)


def message(words: list[str] | str, longest: int = LONGEST_MESSAGE) -> str:
    """The sysop's words on one line, fit for any caller's screen."""
    text = printable(words if isinstance(words, str) else " ".join(words))
    if len(text) > longest:
        raise Failure(
            f"That has {len(text)} characters, and there is room for {longest}. Nothing was changed."
        )
    return text


@contextmanager
def standing_order(settings: Settings) -> Iterator[Connection]:
    """The store, for an order that may be given before the first call has made one."""
    if settings.data.is_dir() and not settings.store_path.exists():
        database.connect(settings.store_path, write=True).close()
        print(f"{settings.store_path}: there was no store here yet, so this has made one.", file=sys.stderr)
    with database.opened(settings.store_path, write=True) as db:
        yield db
