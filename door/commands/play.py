"""`doubledealer play`: the games on this terminal."""

import argparse
import getpass
import locale
import os
import sys

from door.calls.signals import Stop
from door.commands import options
from door.launch import Terminal, take_call
from door.lines import channels
from door.lines.line import Way
from door.lobby.entry import Caller
from door.log import LOG_NAME, start_log

_BOARD = "console"  # so that nobody at this keyboard is taken for one of the board's callers


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--name", help="the player (default: your login name)")
    parser.add_argument("--plain", action="store_true", help="plain scrolling text, with no escape codes")
    options.add_encoding(parser)
    options.add_data(parser)


def run(args: argparse.Namespace) -> int:
    stop = Stop()
    settings = options.load_settings(args)
    # Nobody is waiting for this line, so there is no call to end for idleness.
    settings = settings._replace(limits=settings.limits._replace(idle_seconds=0))
    start_log(settings.data)
    caller = Caller(_BOARD, None, args.name or _login_name(), None, None)
    encoding = args.encoding if args.encoding not in (None, "auto") else _local_encoding()
    terminal = Terminal(encoding, ansi=not args.plain and os.environ.get("TERM") != "dumb", way=Way.CONSOLE)
    with channels.stdio() as channel:
        exit_code = take_call(settings, channel, caller, terminal, stop, lambda: options.load_settings(args))
    stop.ignore()
    if exit_code:
        print(f"The log is {settings.data / LOG_NAME}", file=sys.stderr)
    return exit_code


def _login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError, ImportError):
        return "Player"


def _local_encoding() -> str:
    if sys.platform == "win32":
        return "utf-8"
    # Not getpreferredencoding, which says UTF-8 even under LC_ALL=C.
    return "utf-8" if locale.getencoding().lower().replace("-", "") == "utf8" else "ascii"
