"""Game records: `export`, `replay`, `review`, `simulate` and `opponents`."""

import json
import os
import secrets
import signal
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from tqdm import tqdm

from door import catalog
from door.commands import console, options
from door.errors import BAD_USAGE, NO_STORE, Failure
from door.league import closing
from door.store import dailies, sysop, timekeeping
from door.store.games import Mode
from door.text import plural
from engine.errors import BadRecord
from engine.games import GAMES, Kit
from engine.money import dollars
from engine.records import Game, Outcome, from_record, stand_ins
from engine.reports import Trial

STDIN = "-"
MAX_MEGABYTES = 32  # a long game is a few dozen kilobytes
MAX_DIGITS = 100


def add_export(parser: ArgumentParser) -> None:
    parser.add_argument("player", metavar="PLAYER", help="a name, or the id that `players list` shows")
    parser.add_argument(
        "--out", type=Path, default=Path(), metavar="DIR", help="where the records go (default: here)"
    )
    options.add_data(parser)


def run_export(args: Namespace) -> int:
    from door.matches import records  # it brings asyncio, which the other commands here do without

    install = console.install(args)
    damaged = []
    with install.reading() as db:
        player = sysop.find(db, args.player)
        trusted = install.clock.local(timekeeping.trusted(db, install.now())).date()
        over = records.exportable(db, player.id, trusted)
        held_back = (
            len(records.exportable(db, player.id, install.today())) - len(over)
            if trusted < install.today()
            else 0
        )
        sealed = [game for game in over if closing.is_sealed(db, game.seed, install.now())]
        over = [game for game in over if game not in sealed]
        if days := {game.daily for game in over if game.daily}:
            with install.writing() as writer:
                dailies.reveal(writer, days)
        for game in over:
            try:
                record = records.record(db, game, catalog.GAMES)
            except (ValueError, TypeError, LookupError):
                damaged.append(f"game {game.id}")
                continue
            # A caller chooses their own name, so it stays out of the file's.
            seat = f"-seat{game.seat}" if game.mode is Mode.SHARED else ""
            path = args.out / f"{game.daily or game.ended}-{game.game}-{game.id}{seat}.json"
            _write_export(path, json.dumps(record).encode() + b"\n")
    count = len(over) - len(damaged)
    console.say(f"Exported {plural(count, 'game')} of {player} to {args.out.absolute()}")
    if held_back:
        console.say(f"Daily Deals held back for a day, in case the clock is wrong: {held_back}.")
    if sealed:
        console.say(f"Dailies held back until no board in the league can play them: {len(sealed)}.")
    if damaged:
        raise Failure(f"{install.store_path}: damaged, and left out: {', '.join(damaged)}.", NO_STORE)
    return 0


def _write_export(path: Path, content: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and not _is_earlier_export(path.read_bytes(), content):
            raise Failure(f"{path} holds something else and was left alone. Choose another --out.")
        path.write_bytes(content)
    except OSError as error:
        raise Failure(f"{path}: cannot write the record: {error.strerror}") from error


def _is_earlier_export(found: bytes, content: bytes) -> bool:
    """It may have been cut short, or list players who have since been renamed, merged or deleted."""
    with suppress(ValueError, TypeError, RecursionError):
        return bool(json.loads(found) | {"seats": None} == json.loads(content) | {"seats": None})
    return content.startswith(found)


def _add_record(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help=f"the record, or {STDIN} for standard input")


@contextmanager
def _reading(path: str) -> Iterator[Any]:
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
        cause = f"not JSON: line {error.lineno}, column {error.colno}: {_json_fault(error)}"
    except RecursionError:
        cause = "nested too deeply to be a game record"
    except BadRecord as error:
        cause = str(error)
    raise Failure(f"{'standard input' if path == STDIN else path}: {cause}")


def _json_fault(error: json.JSONDecodeError) -> str:
    """Python says only what it expected."""
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos : error.pos + 3]
    if before.endswith(",") and after.startswith(("}", "]")):
        return "there is a comma too many before this"
    if after.startswith(("//", "/*", "#")):
        return "a record cannot have comments"
    if after == "```":
        return "take out the lines of ```"
    return error.msg.removesuffix(" at")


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


def add_replay(parser: ArgumentParser) -> None:
    _add_record(parser)
    parser.add_argument("--json", action="store_true", help="print the scores, totals and winner as JSON")


def run_replay(args: Namespace) -> int:
    with _reading(args.file) as record:
        game = from_record(record)
        outcome = Outcome.of(game, record)
    if args.json:
        print(json.dumps(outcome._asdict()))
    else:
        print(*_score_sheet(GAMES[record["game"]], game), "", _result(game, outcome.winner), sep="\n")
    return 0


def _score_sheet(kit: Kit, game: Game) -> list[str]:
    columns = ["Won"] if kit.solitaire else [f"Seat {seat}" for seat in range(len(game.totals))]
    rows = [
        ["Round", *columns],
        *([str(number), *map(dollars, scores)] for number, scores in enumerate(game.scores, 1)),
        ["Total", *map(dollars, game.totals)],
    ]
    return [
        kit.name,
        "",
        *(f"{label:<5}" + "".join(f"{cell:>15}" for cell in cells) for label, *cells in rows),
    ]


def _result(game: Game, winner: int | None) -> str:
    if winner is not None:
        return (
            f"Seat {winner} wins." if winner == game.winner else f"Seat {winner} wins, on the table's places."
        )
    if game.winner is not None:
        return "Nobody wins: no seat is alone in first place."
    if game.quit:
        return f"The game was quit in round {len(game.rounds)}."
    if game.over:
        return "The game is over."
    if not game.between_rounds:
        return f"The game is unfinished: round {len(game.rounds)} is in play and not yet scored."
    return f"The game is unfinished: round {len(game.rounds) + 1} is still to be dealt."


def add_review(parser: ArgumentParser) -> None:
    _add_record(parser)
    seats = options.whole_number(0, max(max(kit.seats) for kit in GAMES.values()) - 1)
    parser.add_argument(
        "--seat", type=seats, metavar="N", help="whose turns (default: the record's own, or 0)"
    )
    parser.add_argument("--json", action="store_true", help="print the review as JSON")


def run_review(args: Namespace) -> int:
    with _reading(args.file) as record:
        game, stood_in = from_record(record), stand_ins(record)
    if args.seat is None:
        own = record.get("seat")  # in a duel's record it is the duel's, and the game has only seat 0
        args.seat = own if type(own) is int and 0 <= own < len(game.totals) else 0
    if args.seat >= (seats := len(game.totals)):
        has = f"seats 0 to {seats - 1}" if seats > 1 else "only seat 0"
        raise Failure(f"--seat: there is no seat {args.seat}; this game has {has}", BAD_USAGE)
    kit = GAMES[record["game"]]
    turns = kit.costliest(game, args.seat, stood_in, partial(tqdm, unit="choice", leave=False, disable=None))
    if args.json:
        figures = [turn.figures for turn in turns]
        print(json.dumps({"game": record["game"], "seat": args.seat, "turns": figures}))
        return 0
    title = kit.name if kit.solitaire else f"{kit.name}, seat {args.seat}"
    print(f"{title}: {'what cost most' if turns else 'nothing was clearly wrong.'}")
    for turn in turns:
        print("", *turn.lines, sep="\n")
    return 0


def add_simulate(parser: ArgumentParser) -> None:
    known = "; ".join(f"{game}: {', '.join(kit.bots)}" for game, kit in GAMES.items())
    parser.add_argument("game", choices=GAMES, help="the game to play")
    parser.add_argument("--bots", required=True, metavar="A[,B...]", help=f"one for each seat ({known})")
    parser.add_argument(
        "--games", required=True, type=options.whole_number(1), metavar="N", help="how many games to play"
    )
    parser.add_argument("--seed", type=int, metavar="S", help="repeat a run (default: a new seed, printed)")
    parser.add_argument("--records", type=Path, metavar="DIR", help="write each game's record here")
    parser.add_argument(
        "--jobs", type=options.whole_number(1), metavar="N", help="processes to use (default: one a core)"
    )
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")


def run_simulate(args: Namespace) -> int:
    bots = _bots(args.game, args.bots)
    seed = secrets.randbelow(10**9) if args.seed is None else args.seed
    play = partial(_trial, args.game, bots, seed, args.records is not None)
    tallies = []
    with _spread(play, args.games, args.jobs or os.cpu_count() or 1) as trials:
        for number, trial in enumerate(tqdm(trials, total=args.games, unit="game"), 1):
            for ending, record in trial.records.items():
                _write_simulated(args.records / f"{args.game}-{number:05}{ending}.json", json.dumps(record))
            tallies.append(trial.tally)
    figures, lines = GAMES[args.game].summary(bots, tallies)
    if args.json:
        print(json.dumps({"game": args.game, "bots": bots, "games": args.games, "seed": seed, **figures}))
    else:
        print(f"{args.games:,} game{'s' if args.games > 1 else ''}, seed {seed}", *lines, sep="\n")
    return 0


def _bots(game: str, names: str) -> list[str]:
    kit, bots = GAMES[game], [name.strip() for name in names.split(",")]
    for bot in bots:
        if bot not in kit.bots:
            raise Failure(f"--bots: {game} has no bot {bot!r}; it has {', '.join(kit.bots)}", BAD_USAGE)
    if not kit.solitaire and len(bots) not in kit.seats:
        example = ",".join(list(kit.bots)[: min(kit.seats)])
        needs = f"{min(kit.seats)} to {max(kit.seats)} bots, as in {example}"
        raise Failure(f"--bots: {kit.name} needs {needs}", BAD_USAGE)
    return bots


def _trial(game: str, bots: Sequence[str], seed: int, keep: bool, number: int) -> Trial:
    trial = GAMES[game].trial(bots, f"{seed}/{number}")
    return trial if keep else trial._replace(records={})


@contextmanager
def _spread(play: Callable[[int], Trial], games: int, jobs: int) -> Iterator[Iterator[Trial]]:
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


def _write_simulated(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text + "\n", encoding="ascii")
    except OSError as error:
        raise Failure(f"cannot write records in {path.parent}: {error.strerror}") from None


def add_opponents(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the list as JSON")


def run_opponents(args: Namespace) -> int:
    keys, line = ("bot", "name", "rating", "points", "style"), "{:10}  {:8}  {:>6}  {:>6}  {}"
    rungs = [{key: getattr(rung, key) for key in keys} for kit in GAMES.values() for rung in kit.ladder]
    if args.json:
        print(json.dumps(rungs))
    else:
        print(line.format(*keys), *(line.format(*rung.values()) for rung in rungs), sep="\n")
    return 0
