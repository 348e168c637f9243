"""Hints, and the verdict on a round: was the player wrong, or only unlucky?"""

from collections.abc import Sequence
from typing import NamedTuple

from engine.demented.rules import BOXES, QUIT, Deal
from engine.demented.solver import MELD, Field, Solution


class Slip(NamedTuple):
    """A card that had a better box."""

    turn: int  # from 1
    card: str
    box: str
    better: str
    cost: float  # in expected melds


class Review(NamedTuple):
    given_up: float  # the cost of every slip together; exactly 0.0 for perfect play
    costliest: Slip | None  # the earliest, if several cost the same
    perfect_melds: int  # from as many of the same cards, without seeing ahead
    expected: float  # of these blue cards, before any card came up


def box_values(
    solution: Solution, blue: Sequence[str], green: Sequence[str | None], red: str
) -> dict[str, float]:
    """For each empty box, the melds to expect of the whole round if the red card goes there.

    Play from then on is taken to be perfect. Equally good boxes have exactly equal values.
    """
    field = Field(solution, blue)
    for box, card in zip(BOXES, green, strict=True):
        if card is not None:
            field.place(card, box)
    return {box: worth / MELD for box, worth in field.worths(red).items()}


def review(solution: Solution, deal: Deal, moves: Sequence[str]) -> Review:
    """Judge a finished or quit round, each card by what could be known when it was placed."""
    player, perfect = Field(solution, deal.blue), Field(solution, deal.blue)
    expected = player.worth()
    slips: list[Slip] = []
    given_up = 0
    can_meld = any(deal.cards.count(rank) > 1 for rank in deal.blue)  # or perfect play need not be followed
    for turn, (card, box) in enumerate(zip(deal.cards, moves, strict=False), 1):
        if box == QUIT:
            break
        worths = player.worths(card)
        player.place(card, box)
        if can_meld:
            # Until the first slip, perfect play has followed the player and the two fields are the same.
            perfect.place(card, _best(perfect.worths(card) if slips else worths, box))
        better = _best(worths, box)
        if cost := worths[better] - worths[box]:
            given_up += cost
            slips.append(Slip(turn, card, box, better, cost / MELD))
    costliest = max(slips, key=lambda slip: slip.cost, default=None)
    return Review(given_up / MELD, costliest, perfect.melds, expected / MELD)


def _best(worths: dict[str, int], choice: str) -> str:
    """The player's choice if no box is better, or else the first of the best."""
    best = max(worths, key=worths.__getitem__)
    return choice if worths.get(choice) == worths[best] else best
