"""Measures the Dallas ladder for docs/developers/bots.md: `python -m tests.bench.ladder`.

The games are those of `doubledealer simulate dallas --bots HIGHER,LOWER --seed S`.
"""

import argparse
from collections import Counter
from itertools import combinations, pairwise
from math import log10

from engine.dallas.ladder import LADDER, RUNGS
from engine.dallas.moves import Buy, Connect, Draw
from engine.simulation import play_dallas, rate_interval


def games(bots, count, seed):
    return (play_dallas(bots, f"{seed}/{number}") for number in range(1, count + 1))


def wins(higher, lower, count, seed):
    return sum(game.winner == 0 for game in games([higher.bot, lower.bot], count, seed))


def steps(args):
    """Each rung against the one below, and the Elo points between them."""
    for lower, higher in pairwise(LADDER):
        if count := (args.searching if higher.searches else args.games):
            won = wins(higher, lower, count, args.seed)
            low, high = rate_interval(won, count)
            gap = 400 * log10(won / (count - won)) if 0 < won < count else float("nan")
            yield f"{_line(higher, lower, won, count)} ({low:.1%}-{high:.1%}) {gap:+.0f}"


def pairs(args):
    """Each rung against every one further down."""
    for (i, lower), (j, higher) in combinations(enumerate(LADDER), 2):
        if j > i + 1 and (count := (args.searching if higher.searches else args.games) // 10):
            yield _line(higher, lower, wins(higher, lower, count, args.seed), count)


def habits(args):
    """Each rung against the yardstick: how often a round it does what."""
    for rung in RUNGS.values():
        count = (args.searching if rung.searches else args.games) // 4
        tally = Counter()
        for game in games([rung.bot, "yardstick"], count, args.seed):
            for round in game.rounds:
                tally.update(_doings(round.view(0)))
        if rounds := tally.pop("rounds", 0):
            yield f"{rung.bot:10} {count:5} " + " ".join(
                f"{key} {n / rounds:.2f}" for key, n in tally.items()
            )


def _line(higher, lower, won, count):
    return f"{higher.bot:10} {lower.bot:10} {count:5} {won / count:.1%}"


def _doings(view):
    own = [played for played in view.history if played.seat == view.seat]
    moves = Counter(type(played.move) for played in own)
    return {
        "rounds": 1,
        "steals": sum(bool(played.stolen) for played in own),
        "thefts": sum(bool(played.stolen) for played in view.history),
        "turns": moves[Draw],
        "buys": moves[Buy],
        "connects": moves[Connect],
        "out": int(not view.hand),
    }


def main():
    measures = {measure.__name__: measure for measure in (steps, habits, pairs)}
    parser = argparse.ArgumentParser(prog="python -m tests.bench.ladder", description=__doc__)
    parser.add_argument("--only", choices=measures)
    parser.add_argument("--games", type=int, default=2000, help="for a step")
    parser.add_argument("--searching", type=int, default=600, help="for a step where one bot searches")
    parser.add_argument("--seed", type=int, default=1978)
    args = parser.parse_args()
    for name in [args.only] if args.only else measures:
        print(measures[name].__doc__)
        for line in measures[name](args):
            print(f"  {line}", flush=True)


if __name__ == "__main__":
    main()
