"""`doubledealer replay`: check a game record against the rules, and score it."""

import argparse
import json
import sys

from door.errors import Failure
from engine.demented import rules as demented
from engine.errors import BadRecord
from engine.money import dollars
from engine.records import Game, Outcome, from_record

STDIN = "-"
MAX_MEGABYTES = 32  # a long game is a few dozen kilobytes
MAX_DIGITS = 100


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help=f"the record, or {STDIN} for standard input")
    parser.add_argument("--json", action="store_true", help="print the scores, totals and winner as JSON")


def run(args: argparse.Namespace) -> int:
    try:
        game = from_record(_load(args.file))
    except BadRecord as error:
        raise Failure(str(error)) from None
    if args.json:
        print(json.dumps(Outcome.of(game)._asdict()))
    else:
        print(*_score_sheet(game), "", _result(game), sep="\n")
    return 0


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
        raise BadRecord("empty, so there is no game to replay")
    return data


def _whole_number(digits: str) -> int:
    """Python refuses thousands of digits. Past a hundred, more of them change no record's result."""
    return int(digits[:MAX_DIGITS])


def _score_sheet(game: Game) -> list[str]:
    if isinstance(game, demented.Game):
        title, columns = "Demented Dealer", ["Won"]
    else:
        title, columns = "Dallas", [f"Seat {seat}" for seat in range(game.players)]
    rows = [
        ["Round", *columns],
        *([str(number), *map(dollars, scores)] for number, scores in enumerate(game.scores, 1)),
        ["Total", *map(dollars, game.totals)],
    ]
    return [title, "", *(f"{label:<5}" + "".join(f"{cell:>15}" for cell in cells) for label, *cells in rows)]


def _result(game: Game) -> str:
    if game.winner is not None:
        return f"Seat {game.winner} wins."
    if game.quit:
        return f"The game was quit in round {len(game.rounds)}."
    if game.over:
        return "The game is over."
    if not game.between_rounds:
        return f"The game is unfinished: round {len(game.rounds)} is in play and not yet scored."
    return f"The game is unfinished: round {len(game.rounds) + 1} is still to be dealt."
