"""The sysop's terminal, and what the commands that look after an install have in common."""

import argparse
import json
import sys
from collections.abc import Callable, Collection, Sequence

from door.admin.install import Install
from door.catalog import scorebook
from door.commands import options
from door.errors import Failure
from door.log import set_log_style
from door.settings import Settings

Action = Callable[[argparse.Namespace, Install], None]


def install(args: argparse.Namespace) -> Install:
    return Install(options.load_settings(args), args.clock)


def install_in_any_case(args: argparse.Namespace) -> Install:
    """For what may be urgent: a mistake in the settings is reported, and stops nothing."""
    try:
        return install(args)
    except Failure as mistake:
        print(f"{mistake}\nGoing on without the settings.", file=sys.stderr)
        set_log_style("", sys.maxsize)  # the default could cut short a log that is allowed more
        return Install(Settings(options.data_folder(args)), args.clock)


def add_action(
    actions: "argparse._SubParsersAction[argparse.ArgumentParser]", name: str, action: Action, text: str
) -> argparse.ArgumentParser:
    """One of a command's actions, which its `run` finds in `args.action`."""
    # Without SUPPRESS, the action's own default would wipe a --data given before it.
    parser = actions.add_parser(name, help=text, description=text, argument_default=argparse.SUPPRESS)
    options.add_data(parser)
    parser.set_defaults(action=action, parser=parser)
    return parser


def add_message(parser: argparse.ArgumentParser, name: str, text: str, *, needed: bool = False) -> None:
    """In any number of words, so that it needs no quotes."""
    parser.add_argument("message", metavar=name, nargs="+" if needed else "*", help=text)


def add_yes(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-y", "--yes", action="store_true", help="do not ask first")


def can_ask() -> bool:
    return bool(sys.stdin and sys.stdin.isatty())


def confirm(args: argparse.Namespace, question: str) -> None:
    """Return only if the sysop agrees."""
    if args.yes:
        return
    if not can_ask():
        raise Failure(f"{question}\nThere is no terminal to ask on, so nothing was changed. Add --yes.")
    print(f"{question} [y/N] ", end="", file=sys.stderr, flush=True)
    if sys.stdin.buffer.readline().strip().lower() not in (b"y", b"yes"):
        raise Failure("Nothing was changed.")


def say(text: str = "") -> None:
    print(_showable(text))


def print_json(facts: object) -> None:
    print(json.dumps(facts, indent=2))


def print_columns(rows: Sequence[Sequence[str]], left: Collection[int]) -> None:
    """Print rows in straight columns: those numbered in `left` aligned left, the rest right."""
    rows = [[_showable(cell) for cell in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = []
        for number, cell in enumerate(row):
            gap = " " * (widths[number] - _width(cell))
            cells.append(cell + gap if number in left else gap + cell)
        print("  ".join(cells).rstrip())


def rewrite_bulletins(install: Install, opening: str = "That is done, but the") -> None:
    """For any command that may have outdated them."""
    if not (folder := install.settings.games.bulletins):
        return
    from door.lobby import bulletins  # the Gazette and its drawing come with it

    install.set_clock()
    try:
        while bulletins.rewrite(folder, scorebook(), install.settings, install.clock):
            pass
    except OSError as error:
        raise Failure(f"{opening} bulletins in {folder} were not rewritten: {error}") from None


def _showable(text: str) -> str:
    encoding = sys.stdout.encoding or "ascii"
    return text.encode(encoding, "replace").decode(encoding)


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    return max(wcswidth(text), 0)
