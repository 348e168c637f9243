"""The tycoon counts cards, and tries its plans out before it picks one.

After the draw it lists a dozen or so ways to finish the turn. It then guesses at the hidden cards many
times over, and on each guess plays every plan out to the end of the round by rules of thumb. A plan is
scored by the chance of winning the whole game from there, so the tycoon takes risks when far behind and
none when a small round will do. After each heat the worse half of the plans drop out, which spends the
work on the close calls.

It wheels as the wildcatter does: a wheel turns on one blind card, and trials of it are mostly noise.
"""

from math import ceil, exp, log2, sqrt
from random import Random

from engine.dallas.bots import greenhorn, wildcatter
from engine.dallas.bots.guesswork import Guess, Memory
from engine.dallas.bots.options import Option, ways_to_finish
from engine.dallas.bots.position import Position
from engine.dallas.moves import Move
from engine.dallas.view import View

# Work is counted, never timed, so that a seed gives the same game on a busy machine as on an idle one.
WORK = 26_000  # a trial turn costs TURN_WORK, and 1 more for each card in the hand and the row
TURN_WORK = 2
GUESS_WORK = 20  # for each opponent
REACH = 200  # starts to a turn that are tried for a way to go out

HABIT = 0.1  # the wildcatter's plan is given about one standard error's start, lest noise beat it

ROUND_SCORE = 70  # about what a leader scores in a round, in units of $100K
ROUND_SWING = 40  # a lead of this much, with a round to go, makes the odds of winning e to 1


def plan(view: View, rng: Random, effort: float) -> list[Move]:
    if not view.drawn:
        return wildcatter.plan(view)
    options = ways_to_finish(view, ceil(REACH * effort))
    # Plans that end the round need no trials to tell them apart.
    if endings := [option for option in options if option.position.over]:
        best = max(endings, key=lambda option: _merit(option.position, view.seat))
        others = [option for option in options if not option.position.over]
        if winning_chance(best.position, view.seat) == 1:
            return best.moves
        options = [best, *others] if options[0].position.over else [*others, best]
    return _race(view, options, rng, WORK * effort).moves


def winning_chance(position: Position, seat: int) -> float:
    """An estimate for the whole game, if the round ended as the table stands."""
    lacks = position.lacks()
    least = min(lacks)
    if least <= 0 and lacks.count(least) == 1:
        return float(lacks[seat] == least)
    rounds_to_go = 0.6 + max(0, least) / ROUND_SCORE
    odds = [exp((least - lack) / (ROUND_SWING * sqrt(rounds_to_go))) for lack in lacks]
    return odds[seat] / sum(odds)


def _merit(position: Position, seat: int) -> tuple[float, int]:
    """Once the game is won or lost either way, it still plays for its score."""
    return winning_chance(position, seat), position.scores()[seat]


def _race(view: View, options: list[Option], rng: Random, work: float) -> Option:
    """Successive halving. Every plan still in the field is tried on the same guesses."""
    memory = Memory(view)
    field, totals = list(range(len(options))), [0.0] * len(options)
    heats = ceil(log2(len(options)))
    done = guesses = 0
    for heat in range(1, heats + 1):
        while done < work * heat / heats:
            guess = memory.guess(rng)
            guesses += 1
            done += GUESS_WORK * len(guess.hands)
            for index in field:
                position = guess.dealt_on(options[index].position)
                done += play_out(position, guess)
                totals[index] += winning_chance(position, view.seat)
        standings = [totals[0] + HABIT * sqrt(guesses), *totals[1:]]
        field = sorted(field, key=standings.__getitem__, reverse=True)[: ceil(len(field) / 2)]
    return options[field[0]]


def play_out(position: Position, guess: Guess) -> int:
    """Finish the round, and return the work that it took."""
    work = TURN_WORK
    while not position.over:
        work += TURN_WORK + position.hand.dallas_count + sum(map(len, position.row))
        (greenhorn if guess.rash[position.seat] else wildcatter).play_turn(position)
    return work
