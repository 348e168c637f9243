"""The game record that a command is given."""

import argparse
import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from door.errors import Failure
from engine.errors import BadRecord

STDIN = "-"
MAX_MEGABYTES = 32  # a long game is a few dozen kilobytes
MAX_DIGITS = 100


def add_record(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help=f"the record, or {STDIN} for standard input")


@contextmanager
def reading(path: str) -> Iterator[Any]:
    """The record as JSON. What the engine finds wrong with it ends the command."""
    try:
        yield _load(path)
    except BadRecord as error:
        raise Failure(str(error)) from None


def _load(path: str) -> object:
    try:
        # Given bytes, json tells UTF-8, UTF-16 and UTF-32 apart, with or without a byte order mark.
        return json.loads(_read(path), parse_int=_whole_number)
    except OSError as error:
        cause = error.strerror or str(error)
    except UnicodeDecodeError as error:
        cause = f"not JSON: byte {error.start + 1} is not {error.encoding.upper()} text"
    except json.JSONDecodeError as error:
        cause = f"not JSON: line {error.lineno}, column {error.colno}: {error.msg.removesuffix(' at')}"
    except RecursionError:
        cause = "nested too deeply to be a game record"
    except BadRecord as error:
        cause = str(error)
    raise Failure(f"{'standard input' if path == STDIN else path}: {cause}")


def _read(path: str) -> bytes:
    limit = MAX_MEGABYTES << 20
    if path != STDIN:
        with open(path, "rb") as file:
            data = file.read(limit + 1)
    else:
        data = sys.stdin.buffer.read(limit + 1) if sys.stdin else b""
    if len(data) > limit:
        raise BadRecord(f"over {MAX_MEGABYTES} MB, too large to be a game record")
    if not data.strip():
        raise BadRecord("empty, so there is no game in it")
    return data


def _whole_number(digits: str) -> int:
    """Python refuses thousands of digits. Past a hundred, more of them change no record's result."""
    return int(digits[:MAX_DIGITS])
