"""`doubledealer simulate`: play bots against each other, and say how they did."""

import argparse
import json
import os
import secrets
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from tqdm import tqdm

from door.commands.options import whole_number
from door.errors import BAD_USAGE, Failure
from engine.dallas import bots as dallas_bots
from engine.dallas.game import PLAYERS
from engine.demented import bots as demented_bots
from engine.money import dollars
from engine.records import to_record
from engine.simulation import MAX_ROUNDS, mean_interval, play_dallas, play_demented, rate_interval

BOTS = {"demented": demented_bots.BOTS, "dallas": dallas_bots.BOTS}


class Result(NamedTuple):
    """Of one deal of the cards: a game of Dallas, or a game of Demented Dealer for each bot."""

    records: dict[str, str]  # text by file name
    winner: int | None = None
    melds: Sequence[Sequence[int]] = ()  # by bot, then by round
    money: Sequence[int] = ()  # by bot


def add_arguments(parser: argparse.ArgumentParser) -> None:
    known = "; ".join(f"{game}: {', '.join(bots)}" for game, bots in BOTS.items())
    parser.add_argument("game", choices=BOTS, help="the game to play")
    parser.add_argument("--bots", required=True, metavar="A[,B...]", help=f"one for each seat ({known})")
    parser.add_argument(
        "--games", required=True, type=whole_number(1), metavar="N", help="how many games to play"
    )
    parser.add_argument("--seed", type=int, metavar="S", help="repeat a run (default: a new seed, printed)")
    parser.add_argument("--records", type=Path, metavar="DIR", help="write each game's record here")
    parser.add_argument(
        "--jobs", type=whole_number(1), metavar="N", help="processes to use (default: one a core)"
    )
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")


def run(args: argparse.Namespace) -> int:
    bots = _bots(args.game, args.bots)
    seed = secrets.randbelow(10**9) if args.seed is None else args.seed
    play = partial(_dallas if args.game == "dallas" else _demented, bots, seed, args.records is not None)
    results = []
    with _spread(play, args.games, args.jobs or os.cpu_count() or 1) as played:
        for result in tqdm(played, total=args.games, unit="game"):
            for name, text in result.records.items():
                _write(args.records / name, text)
            results.append(result._replace(records={}))
    figures, lines = (_dallas_report if args.game == "dallas" else _demented_report)(bots, results)
    if args.json:
        print(json.dumps({"game": args.game, "bots": bots, "games": args.games, "seed": seed, **figures}))
    else:
        print(f"{args.games:,} game{'s' * (args.games > 1)}, seed {seed}", *lines, sep="\n")
    return 0


def _bots(game: str, names: str) -> list[str]:
    bots = [name.strip() for name in names.split(",")]
    for bot in bots:
        if bot not in BOTS[game]:
            raise Failure(f"--bots: {game} has no bot {bot!r}; it has {', '.join(BOTS[game])}", BAD_USAGE)
    if game == "dallas" and len(bots) not in PLAYERS:
        raise Failure("--bots: Dallas needs 2 to 4 bots, as in tycoon,wildcatter", BAD_USAGE)
    return bots


@contextmanager
def _spread(play: Callable[[int], Result], games: int, jobs: int) -> Iterator[Iterator[Result]]:
    """The results of games 1 to `games`, in order. Leaving the block for any reason ends the workers."""
    numbers, jobs = range(1, games + 1), min(jobs, games)
    if jobs == 1:
        yield map(play, numbers)
        return
    # Ctrl-C reaches the workers too, and is for this process alone to act on. On POSIX they inherit
    # the deafness, which covers their start-up; on Windows they need the initializer.
    deaf = (signal.SIGINT, signal.SIG_IGN)
    handler = signal.signal(*deaf)
    with get_context("spawn").Pool(jobs, signal.signal, deaf) as pool:
        signal.signal(signal.SIGINT, handler)
        yield pool.imap(play, numbers, chunksize=min(20, 1 + games // (jobs * 100)))


def _dallas(bots: Sequence[str], seed: int, keep: bool, number: int) -> Result:
    game = play_dallas(bots, f"{seed}/{number}")
    return Result({f"dallas-{number:05}.json": json.dumps(to_record(game))} if keep else {}, game.winner)


def _demented(bots: Sequence[str], seed: int, keep: bool, number: int) -> Result:
    games = [play_demented(bot, f"{seed}/{number}") for bot in bots]
    names = [f"demented-{number:05}-{seat}-{bot}.json" for seat, bot in enumerate(bots)]
    return Result(
        {name: json.dumps(to_record(game)) for name, game in zip(names, games, strict=True) if keep},
        melds=[[len(round.melds) for round in game.rounds] for game in games],
        money=[game.totals[0] for game in games],
    )


def _write(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text + "\n", encoding="ascii")
    except OSError as error:
        raise Failure(f"cannot write records in {path.parent}: {error.strerror}") from None


def _dallas_report(bots: Sequence[str], results: Sequence[Result]) -> tuple[dict[str, Any], list[str]]:
    games = len(results)
    wins = [sum(result.winner == seat for result in results) for seat in range(len(bots))]
    intervals = [rate_interval(won, games) for won in wins]
    unfinished = games - sum(wins)
    lines = ["seat  bot            wins    rate  95% interval"]
    for seat, (bot, won, (low, high)) in enumerate(zip(bots, wins, intervals, strict=True)):
        lines.append(f"{seat:4}  {bot:10}  {won:7,}  {won / games:6.1%}  {low:.1%} to {high:.1%}")
    if unfinished:
        lines.append(f"{unfinished:,} had no winner after {MAX_ROUNDS} rounds.")
    rates = [won / games for won in wins]
    return {"wins": wins, "unfinished": unfinished, "rates": rates, "intervals": intervals}, lines


def _demented_report(bots: Sequence[str], results: Sequence[Result]) -> tuple[dict[str, Any], list[str]]:
    seats = range(len(bots))
    rounds = [[melds for result in results for melds in result.melds[seat]] for seat in seats]
    resources, intervals = list(map(fmean, rounds)), list(map(mean_interval, rounds))
    money = [round(fmean(result.money[seat] for result in results)) for seat in seats]
    lines = ["bot      melds a round  95% interval      money a game"]
    for bot, mean, (low, high), won in zip(bots, resources, intervals, money, strict=True):
        lines.append(f"{bot:7}  {mean:13.4f}  {low:.4f} to {high:.4f}  {dollars(won):>12}")
    return {"melds": resources, "intervals": intervals, "money": money}, lines
