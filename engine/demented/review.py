"""The review of a game of Demented Dealer: the placements that gave up most money."""

from collections.abc import Callable
from typing import NamedTuple

from engine.demented.coach import box_values
from engine.demented.rules import QUIT, Game, View
from engine.demented.solver import Pattern, Solution, pattern_of

SHOWN = 3


class Misplacement(NamedTuple):
    view: View  # with the card in the red box
    box: str
    better: str
    melds: float  # to expect of the round with the card where it went, and perfect play from there
    better_melds: float

    @property
    def turn(self) -> int:
        return 1 + sum(card is not None for card in self.view.green)

    @property
    def cost(self) -> float:
        """In dollars to expect."""
        return (self.better_melds - self.melds) * self.view.stake


def costliest(game: Game, solved: Callable[[Pattern], Solution]) -> list[Misplacement]:
    """Costliest first. An empty list means perfect play."""
    again, found = Game(), []
    for round in game.rounds:
        again.deal(round.deal)
        solution = solved(pattern_of(round.deal.blue))
        for box in round.moves:
            view = again.view()
            if box != QUIT and view.red:
                values = box_values(solution, view.blue, view.green, view.red)
                better = max(values, key=values.__getitem__)
                if values[better] > values[box]:
                    found.append(Misplacement(view, box, better, values[box], values[better]))
            again.play(box)
    return sorted(found, key=lambda it: -it.cost)[:SHOWN]
