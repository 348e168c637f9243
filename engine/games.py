"""The one table through which commands that read or make records find a game."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple

from engine.dallas import bots as dallas_bots
from engine.dallas import reports as dallas
from engine.dallas.game import PLAYERS
from engine.dallas.ladder import LADDER, Rung
from engine.demented import bots as demented_bots
from engine.demented import reports as demented
from engine.records import Place
from engine.reports import Progress, Report, Trial


class Kit(NamedTuple):
    name: str
    seats: Collection[int]  # how many a game may have; with one, any number of bots play side by side
    bots: Collection[str]
    costliest: Callable[[Any, int, Collection[Place], Progress], list[Report]]
    trial: Callable[[Sequence[str], str], Trial]
    summary: Callable[[Sequence[str], Sequence[Any]], Report]
    ladder: Sequence[Rung] = ()

    @property
    def solitaire(self) -> bool:
        return max(self.seats) == 1


GAMES = {
    "demented": Kit(
        "Demented Dealer", [1], demented_bots.BOTS, demented.costliest, demented.trial, demented.summary
    ),
    "dallas": Kit(
        "Dallas", PLAYERS, dallas_bots.BOTS, dallas.costliest, dallas.trial, dallas.summary, LADDER
    ),
}
