"""The Dallas bots and the hint. Each is a pure function of a seat's view and a source of randomness.

Each bot's module opens with its strategy, and docs/developers/bots.md shows how the parts fit together.
"""

from random import Random
from typing import NamedTuple

from engine.dallas.bots import temper, tycoon, wildcatter, yardstick
from engine.dallas.bots.reasons import reason
from engine.dallas.ladder import RUNGS
from engine.dallas.moves import Move
from engine.dallas.view import View

BOTS = tuple(RUNGS)


class Advice(NamedTuple):
    move: Move
    reason: str


def plan(bot: str, view: View, rng: Random, effort: float = 1.0) -> list[Move]:
    """The seat's next moves, up to the first that turns up a hidden card or ends the turn or the round.

    An `effort` below 1 cuts the tycoon's work in proportion.
    """
    if view.over or view.turn != view.seat:
        raise ValueError(f"it is not the turn of seat {view.seat}")
    if bot in temper.TEMPERS:
        return temper.plan(view, rng, temper.TEMPERS[bot])
    match bot:
        case "wildcatter":
            return wildcatter.plan(view)
        case "tycoon":
            return tycoon.plan(view, rng, effort)
        case "yardstick":
            return yardstick.plan(view)
    raise ValueError(f"there is no bot called {bot!r}")


def advise(view: View, rng: Random, effort: float = 1.0) -> Advice:
    """The tycoon's next move, at any point of a turn, and why."""
    moves = plan("tycoon", view, rng, effort)
    return Advice(moves[0], reason(view, moves))
