"""Demented Dealer: a solitaire of seven rounds, alone or as a duel on the same cards."""

from pathlib import Path

from door.games.demented.scoring import SCORING
from door.matches.kind import GameKind

KIND = GameKind(
    SCORING,
    blurb="Seven rounds of melds, for up to a million each",
    folder=Path(__file__).parent,
    match="door.games.demented.match:DementedMatch",
    screens="door.games.demented.flow:PlayingDemented",
    seats=range(2, 9),
    duel=True,
    whole_game="seven rounds",
    stories="door.games.demented.stories:KINDS",
    pictures={"meld": (24, 5)},
)
