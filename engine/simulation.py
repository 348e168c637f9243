"""Whole games between bots, and the 95% intervals of what they measure.

The cards and each bot draw on separate streams, so one seed deals the same cards whoever plays them.
"""

from collections.abc import Sequence
from math import sqrt
from random import Random
from statistics import NormalDist, fmean, stdev

from engine.dallas import bots as dallas_bots
from engine.dallas import game as dallas
from engine.dallas.deal import Deal, cut
from engine.demented import bots as demented_bots
from engine.demented import rules as demented

MAX_ROUNDS = 50

_Z = NormalDist().inv_cdf(0.975)


def play_dallas(bots: Sequence[str], seed: str) -> dallas.Game:
    """Seat i is the i-th bot. The game is left with no winner after MAX_ROUNDS."""
    cards = Random(f"{seed} cards")
    whims = [Random(f"{seed} seat {seat}") for seat in range(len(bots))]
    game = dallas.Game(len(bots))
    while not game.over and len(game.rounds) < MAX_ROUNDS:
        dealer = cut(game.players, cards).dealer if game.next_dealer is None else game.next_dealer
        game.deal(Deal.shuffled(dealer, cards))
        while not game.between_rounds:
            seat = game.turn
            for move in dallas_bots.plan(bots[seat], game.view(seat), whims[seat]):
                game.play(move)
    return game


def play_demented(bot: str, seed: str) -> demented.Game:
    cards, whims = Random(f"{seed} cards"), Random(f"{seed} seat 0")
    game = demented.Game()
    while not game.over:
        game.deal(demented.Deal.shuffled(cards))
        while not game.between_rounds:
            game.play(demented_bots.choose(bot, game.view(), whims))
    return game


def rate_interval(wins: int, games: int) -> tuple[float, float]:
    """Wilson's interval, which stays honest for few games and for rates near 0 or 1."""
    centre = (wins + _Z**2 / 2) / (games + _Z**2)
    reach = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
    return max(0.0, centre - reach), min(1.0, centre + reach)


def mean_interval(counts: Sequence[int]) -> tuple[float, float]:
    """The normal interval for the mean of two or more counts."""
    mean, reach = fmean(counts), _Z * stdev(counts) / sqrt(len(counts))
    return max(0.0, mean - reach), mean + reach
