"""`doubledealer replay`: check a game record against the rules, and score it."""

import argparse
import json

from door.commands.record_file import add_record, reading
from engine.demented import rules as demented
from engine.money import dollars
from engine.records import Game, Outcome, from_record


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_record(parser)
    parser.add_argument("--json", action="store_true", help="print the scores, totals and winner as JSON")


def run(args: argparse.Namespace) -> int:
    with reading(args.file) as record:
        game = from_record(record)
    if args.json:
        print(json.dumps(Outcome.of(game)._asdict()))
    else:
        print(*_score_sheet(game), "", _result(game), sep="\n")
    return 0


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
