"""Checks that the Dallas review is right, for docs/developers/review.md: `python -m tests.bench.review`.

Each turn shown for a greenhorn is played out both ways on fresh guesses, and not to the round's end as in
the review, but to the game's. So the check counts games won, and rests on no estimate of the chances.
"""

import argparse
from random import Random
from statistics import fmean, median
from time import process_time

from engine.dallas import review
from engine.dallas.bots import wildcatter
from engine.dallas.bots.guesswork import Memory
from engine.dallas.bots.trials import Trial
from engine.simulation import play_dallas
from tests.engine.bots.positions import dealt, true_position


def reviews(bot, count, seed):
    """For each game against a wildcatter: its turns, those shown, and the seconds that the review took."""
    for number in range(1, count + 1):
        decisions = review.decisions(play_dallas([bot, "wildcatter"], f"{seed}/{number}"), 0)
        start = process_time()
        review.course([decision for decision in decisions if decision.view.drawn])
        mistakes = review.costliest(map(review.glance, decisions))
        yield _turns(decisions), mistakes, process_time() - start


def games_won(mistake, trials, rng):
    """After the moves played and after the better ones, with the same cards to come."""
    view = mistake.decision.view
    memory, both = Memory(view), (Trial(view, mistake.decision.played), Trial(view, mistake.better))
    won = [0, 0]
    for _ in range(trials):
        guess, rounds = memory.guess(rng), []
        for side, trial in enumerate(both):
            won[side] += _winner(trial.played_out(guess)[0], view, rounds, rng) == view.seat
    return won


def _winner(position, view, rounds, rng):
    lacks, number = position.lacks(), 0
    while min(lacks) > 0 or lacks.count(min(lacks)) > 1:
        if number == len(rounds):
            rounds.append(true_position(dealt(view.players, rng, (view.dealer + 1 + number) % view.players)))
        position = rounds[number].copy()
        position.needs = lacks
        while not position.over:
            wildcatter.play_turn(position)
        lacks, number = position.lacks(), number + 1
    return lacks.index(min(lacks))


def _turns(decisions):
    return len({(decision.place.round, decision.turn) for decision in decisions})


def _report(bot, results):
    turns = sum(turns for turns, _, _ in results)
    shown = [it for _, mistakes, _ in results for it in mistakes]
    seconds = [seconds for _, _, seconds in results]
    print(
        f"{bot}: {len(shown)} of {turns} turns shown; "
        f"CPU a game: median {median(seconds):.1f} s, most {max(seconds):.1f} s",
        flush=True,
    )
    return shown


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench.review", description=__doc__)
    parser.add_argument("--games", type=int, default=20, help="for each bot")
    parser.add_argument("--trials", type=int, default=1000, help="for each turn shown")
    parser.add_argument("--seed", type=int, default=1978)
    args = parser.parse_args()
    shown = _report("greenhorn", list(reviews("greenhorn", args.games, args.seed)))
    _report("tycoon", list(reviews("tycoon", args.games, args.seed)))
    rng = Random(f"{args.seed} check")
    gains = [
        (better - played) / args.trials
        for played, better in (games_won(it, args.trials, rng) for it in shown)
    ]
    right = sum(gain > 0 for gain in gains)
    print(
        f"the better moves won more games in {right} of {len(shown)} turns ({right / len(shown):.0%}); "
        f"mean gain {fmean(gains):.1%}, where the review said {fmean(it.cost for it in shown):.1%}"
    )


if __name__ == "__main__":
    main()
