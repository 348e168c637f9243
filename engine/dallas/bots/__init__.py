"""The Dallas bots and the hint. Each is a pure function of a seat's view and a source of randomness."""

from random import Random
from typing import NamedTuple

from engine.dallas.bots import yardstick
from engine.dallas.moves import Move
from engine.dallas.view import View

LEVELS = ("greenhorn", "wildcatter", "tycoon")
BOTS = (*LEVELS, "yardstick")


class Advice(NamedTuple):
    move: Move
    reason: str


def plan(bot: str, view: View, rng: Random, effort: float = 1.0) -> list[Move]:
    """The seat's next moves, up to the first that turns up a hidden card or ends the turn or the round."""
    if bot not in BOTS:
        raise ValueError(f"there is no bot called {bot!r}")
    return yardstick.plan(view)


def advise(view: View, rng: Random, effort: float = 1.0) -> Advice:
    """The tycoon's next move, and why."""
    return Advice(plan("tycoon", view, rng, effort)[0], "It is what a steady player would do.")
