"""Two plans for one decision, played out side by side on the same guesses at the hidden cards."""

from collections.abc import Sequence
from math import sqrt
from random import Random
from statistics import fmean

from engine.dallas.after import after
from engine.dallas.bots import wildcatter
from engine.dallas.bots.guesswork import Guess, Memory
from engine.dallas.bots.notebook import Notebook
from engine.dallas.bots.options import signature
from engine.dallas.bots.position import UNIT, Position
from engine.dallas.bots.tycoon import GUESS_WORK, play_out, winning_chance
from engine.dallas.moves import Connect, Dealing, Discard, Move, Swap
from engine.dallas.view import View

WORK = 60_000  # counted as the tycoon counts
BATCH = 60  # guesses between looks at the figures
CLEAR_COST = 0.02  # in the chance of winning the game
CLEAR_ERRORS = 2.5  # standard errors by which the cost must exceed nothing


class Trial:
    """One plan, ready to be played out on any guess."""

    def __init__(self, view: View, plan: Sequence[Move]) -> None:
        last = plan[-1]
        for move in plan:
            if isinstance(move, Dealing):
                view = after(view, move)
        self.position = Notebook(view)
        self._opening = None if view.drawn else last
        if view.drawn:
            self.position.end_turn(
                (last.card.kind, last.card.value // UNIT) if isinstance(last, Discard) else None
            )

    def played_out(self, guess: Guess) -> tuple[Position, int]:
        """The end of the round, and the work that it took."""
        position = guess.dealt_on(self.position)
        match self._opening:
            case Connect(cash):
                position.connect(cash.value // UNIT)
            case Swap(card) if card:
                position.swap(card.kind)
        if self._opening:
            position.draw()
            wildcatter.finish_turn(position)
        return position, play_out(position, guess)


def compare(
    view: View, played: Sequence[Move], other: Sequence[Move], rng: Random, effort: float
) -> tuple[float, float] | None:
    """The chance of winning the game after each plan, if the other's is clearly the higher."""
    trials = Trial(view, played), Trial(view, other)
    alike = view.drawn and len({signature(trial.position, view.seat) for trial in trials}) == 1
    if alike or played == other:
        return None
    memory, done = Memory(view), 0
    chances: tuple[list[float], list[float]] = [], []
    while True:
        for _ in range(BATCH):
            guess = memory.guess(rng)
            done += GUESS_WORK * len(guess.hands)
            for trial, results in zip(trials, chances, strict=True):
                end, work = trial.played_out(guess)
                results.append(winning_chance(end, view.seat))
                done += work
        cost, error = _difference(*chances)
        if cost + error < CLEAR_COST or error < max(cost, CLEAR_COST) / 8 or done >= WORK * effort:
            break
    if cost < max(CLEAR_COST, CLEAR_ERRORS * error):
        return None
    return fmean(chances[0]), fmean(chances[1])


def _difference(first: Sequence[float], second: Sequence[float]) -> tuple[float, float]:
    """By how much the second's mean is higher, and the standard error of that."""
    gaps = [b - a for a, b in zip(first, second, strict=True)]
    mean = fmean(gaps)
    return mean, sqrt(fmean([(gap - mean) ** 2 for gap in gaps]) / (len(gaps) - 1))
