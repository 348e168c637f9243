"""Two plans for one decision, played out side by side on the same guesses at the hidden cards."""

from collections.abc import Sequence
from math import sqrt
from random import Random
from statistics import fmean
from typing import NamedTuple

from engine.dallas.after import after
from engine.dallas.bots import wildcatter
from engine.dallas.bots.guesswork import Guess, Memory
from engine.dallas.bots.notebook import Notebook
from engine.dallas.bots.options import signature
from engine.dallas.bots.position import UNIT, Position
from engine.dallas.bots.tycoon import GUESS_WORK, play_out, winning_chance
from engine.dallas.moves import Connect, Dealing, Discard, Move, Swap
from engine.dallas.view import View

BATCH = 30  # guesses between looks at the figures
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


class Comparison(NamedTuple):
    chance: float  # of winning the game, after the moves played
    other_chance: float
    error: float  # the standard error of the difference

    @property
    def cost(self) -> float:
        return self.other_chance - self.chance

    @property
    def is_clear(self) -> bool:
        return self.cost >= max(CLEAR_COST, CLEAR_ERRORS * self.error)


def compare(
    view: View, played: Sequence[Move], other: Sequence[Move], rng: Random, work: float, to_beat: float = 0
) -> Comparison | None:
    """None for plans as good as the same. It stops early once the cost is known, or is under `to_beat`."""
    trials = Trial(view, played), Trial(view, other)
    alike = view.drawn and len({signature(trial.position, view.seat) for trial in trials}) == 1
    if alike or played == other:
        return None
    memory, done = Memory(view), 0
    chances: tuple[list[float], list[float]] = [], []
    while True:
        for _ in range(BATCH):
            done += _try(trials, memory.guess(rng), view.seat, chances)
        cost, error = _difference(*chances)
        hopeless = cost + 1.5 * error < max(CLEAR_COST, to_beat)
        if hopeless or error < max(cost, CLEAR_COST) / 6 or done >= work:
            return Comparison(fmean(chances[0]), fmean(chances[1]), error)


def chance_after(view: View, plan: Sequence[Move], rng: Random, work: float) -> float:
    """Of winning the game."""
    trial, memory, done = Trial(view, plan), Memory(view), 0
    chances: list[float] = []
    while done < work and len(chances) < 2 * BATCH:
        done += _try([trial], memory.guess(rng), view.seat, [chances])
    return fmean(chances)


def _try(trials: Sequence[Trial], guess: Guess, seat: int, chances: Sequence[list[float]]) -> int:
    """Adds a chance for each trial, and returns the work done, counted as the tycoon counts it."""
    done = GUESS_WORK * len(guess.hands)
    for trial, results in zip(trials, chances, strict=True):
        end, work = trial.played_out(guess)
        results.append(winning_chance(end, seat))
        done += work
    return done


def _difference(first: Sequence[float], second: Sequence[float]) -> tuple[float, float]:
    """By how much the second's mean is higher, and the standard error of that."""
    gaps = [b - a for a, b in zip(first, second, strict=True)]
    mean = fmean(gaps)
    return mean, sqrt(fmean([(gap - mean) ** 2 for gap in gaps]) / (len(gaps) - 1))
