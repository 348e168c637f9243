"""The sysop's terminal, for the commands that work on the store."""

import argparse
import os
import sqlite3
import sys
from collections.abc import Collection, Sequence
from contextlib import AbstractContextManager, closing
from pathlib import Path

from door.errors import Failure
from door.store import database, schema


def add_yes(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-y", "--yes", action="store_true", help="do not ask first")


def confirm(args: argparse.Namespace, question: str) -> None:
    """Return only if the sysop agrees."""
    if args.yes:
        return
    if not (sys.stdin and sys.stdin.isatty()):
        raise Failure(f"{question}\nThere is no terminal to ask on, so nothing was changed. Add --yes.")
    print(f"{question} [y/N] ", end="", file=sys.stderr, flush=True)
    if sys.stdin.buffer.readline().strip().lower() not in (b"y", b"yes"):
        raise Failure("Nothing was changed.")


def store_or_empty(path: Path) -> AbstractContextManager[sqlite3.Connection]:
    """The store, to read. Before the first call there is none, and every list is empty."""
    try:
        os.stat(path)
    except FileNotFoundError:
        print(f"{path}: there is no store here yet.", file=sys.stderr)
        empty = sqlite3.connect(":memory:")
        schema.migrate(empty, 0)
        return closing(empty)
    except OSError:
        pass  # opening it will say why
    return database.opened(path)


def say(text: str = "") -> None:
    print(_showable(text))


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


def _showable(text: str) -> str:
    encoding = sys.stdout.encoding or "ascii"
    return text.encode(encoding, "replace").decode(encoding)


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    return max(wcswidth(text), 0)
