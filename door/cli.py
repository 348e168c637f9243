"""The `doubledealer` command line."""

import argparse
import gc
import os
import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from random import Random, SystemRandom
from typing import NamedTuple

from door.clock import Clock
from door.errors import Failure
from door.version import VERSION


class Subject(NamedTuple):
    module: str  # in door.commands
    heading: str
    commands: dict[str, str]


SUBJECTS = (
    Subject("manual", "finding out", {"manual": "list the manual's pages, or read one"}),
    Subject(
        "calls",
        "taking calls",
        {
            "serve": "take calls by telnet, and by SSH, web or RLogin if asked",
            "door": "take one call from a BBS, for the caller in a drop file",
            "play": "play on this terminal",
        },
    ),
    Subject(
        "install",
        "the install",
        {
            "setup": "print the entry that installs the door in a BBS",
            "config": "print the settings file, with comments",
            "check": "show what a drop file says",
            "doctor": "look over the install, changing nothing",
        },
    ),
    Subject(
        "store",
        "the store",
        {
            "backup": "copy the store, even while callers play",
            "restore": "put a backup in the store's place, keeping what it replaces",
        },
    ),
    Subject(
        "players",
        "players and scores",
        {
            "players": "list, rename, merge, ban, silence or delete; reset a password",
            "scores": "print the score tables",
            "bulletins": "write the score bulletins now",
            "season": "list the seasons, begin one, or take the last back",
        },
    ),
    Subject("gazette", "the paper", {"gazette": "print the Gazette; list its boasts, or remove one"}),
    Subject(
        "league", "other boards", {"league": "show, found, join or leave a league; exchange its packets"}
    ),
    Subject(
        "room",
        "the room",
        {
            "who": "show who is on",
            "say": "send a line to everyone who is on",
            "kick": "end a call",
            "close": "see callers out, and turn others away",
            "open": "let callers in again",
            "pin": "pin a notice in the Gazette, and on the menu",
            "reload": "take up changed settings and art, with callers on",
            "bans": "list, add or remove bans on addresses",
            "tables": "list the tables where callers play each other, or close one",
            "waiting": "print a line for a board's logon, if a table waits on the caller",
        },
    ),
    Subject(
        "records",
        "game records",
        {
            "export": "write a player's finished games as records",
            "replay": "check and score a game record",
            "review": "show the costliest turns in a game record",
            "simulate": "play bots against each other",
            "opponents": "list the ladder of opponents",
        },
    ),
)
_SUBJECT_OF = {name: subject for subject in SUBJECTS for name in subject.commands}
_WIDTH = 79  # given a width, argparse need not import shutil and its compressors to find one


def main(
    argv: Sequence[str] | None = None, *, clock: Clock | None = None, shuffler: Random | None = None
) -> int:
    """Run one command and return its exit code."""
    gc.set_threshold(500_000, 3, 0)  # a collection stops every caller, and one of older objects for longest
    words = list(sys.argv[1:] if argv is None else argv)
    args = _parse(words)
    args.clock, args.shuffler = clock or Clock(), shuffler or SystemRandom()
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


def _parse(words: list[str]) -> argparse.Namespace:
    first = words[0] if words else ""
    if first not in _SUBJECT_OF:
        parser = _overview()
        if not (slip := _slip(first, words)):
            parser.parse_args(words)  # which deals with --help and --version
        parser.error(slip or "the command comes first")
    args, extra = _parser_of(first).parse_known_args(words[1:])
    if extra:  # with the usage of the action, if the command has several
        args.parser.error(f"unrecognized arguments: {' '.join(extra)}")
    return args


def _slip(first: str, words: list[str]) -> str:
    """What to say of a first word that is no command, unless argparse knows better."""
    from difflib import get_close_matches

    if first.startswith(("--data", "--config")):
        name = next((word for word in words if word in _SUBJECT_OF), "COMMAND")
        return f"the command comes first, as in `doubledealer {name} {first.partition('=')[0]} ...`"
    if not first or first.startswith("-"):
        return ""
    summaries = {name: subject.commands[name] for name, subject in _SUBJECT_OF.items()}
    word = first.lower()
    meant = get_close_matches(word, summaries, 1, 0.7)
    verb = word.removeprefix("un")
    meant += [name for name, text in summaries.items() if verb in text.replace(",", "").split()]
    lines = [f"  {name:<11}{summaries[name]}" for name in dict.fromkeys(meant[:3])]
    advice = "Did you mean:" if lines else "`doubledealer --help` lists them."
    return "\n".join([f"there is no command {first!r}. {advice}", *lines])


def _parser_of(name: str) -> argparse.ArgumentParser:
    """A door starts once a call, so only the command that is wanted is built and imported."""
    subject = _SUBJECT_OF[name]
    module = import_module(f"door.commands.{subject.module}")
    parser = argparse.ArgumentParser(
        prog=f"doubledealer {name}",
        description=subject.commands[name],
        formatter_class=partial(argparse.HelpFormatter, width=_WIDTH),
    )
    getattr(module, f"add_{name}")(parser)
    parser.set_defaults(run=getattr(module, f"run_{name}"), parser=parser)
    return parser


def _overview() -> argparse.ArgumentParser:
    lines = ["A card door and telnet server."]
    for subject in SUBJECTS:
        lines += ["", f"{subject.heading}:"]
        lines += [f"  {name:<11}{summary}" for name, summary in subject.commands.items()]
    parser = argparse.ArgumentParser(
        prog="doubledealer",
        description="\n".join(lines),
        epilog="`doubledealer COMMAND --help` tells of one command.",
        formatter_class=partial(argparse.RawDescriptionHelpFormatter, width=_WIDTH),
    )
    parser.add_argument("--version", action="version", version=f"doubledealer {VERSION}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True, help="one of the commands above")
    for name in _SUBJECT_OF:
        commands.add_parser(name)
    return parser
