"""The best and the most careless player of Demented Dealer, for `simulate` to measure."""

from functools import cache
from random import Random

from engine.demented.coach import box_values
from engine.demented.rules import View
from engine.demented.solver import pattern_of, solve
from engine.errors import IllegalMove

BOTS = ("perfect", "random")

solved = cache(solve)


def choose(bot: str, view: View, rng: Random) -> str:
    """The box for the red card."""
    if bot not in BOTS:
        raise ValueError(f"{bot!a} is not a Demented Dealer bot: choose {' or '.join(BOTS)}")
    if view.red is None:
        raise IllegalMove("The round is over.")
    return rng.choice(view.moves()) if bot == "random" else best_box(view)


def best_box(view: View) -> str:
    """For the red card, by what can be known now. Of equals, the first."""
    assert view.red
    values = box_values(solved(pattern_of(view.blue)), view.blue, view.green, view.red)
    return max(values, key=values.__getitem__)
