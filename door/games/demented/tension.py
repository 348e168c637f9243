"""The melds that lack one card, which anyone can see on the field: no hint is given away here."""

from collections.abc import Sequence

from door.text import listed
from engine.demented.rules import BOXES, PAIRS, RANKS, View
from engine.money import dollars


def wanted(blue: Sequence[str], green: Sequence[str | None]) -> tuple[tuple[str, str], ...]:
    """For each meld that lacks one card: the empty box, and the rank that it needs."""
    needs: tuple[tuple[str, str], ...] = ()
    for rank, (near, far) in zip(blue, PAIRS, strict=True):
        if green[near] == rank and green[far] is None:
            needs += ((BOXES[far], rank),)
        elif green[far] == rank and green[near] is None:
            needs += ((BOXES[near], rank),)
    return needs


def words(view: View) -> tuple[str, ...]:
    """What there is to hope for, in a line or two."""
    needs = wanted(view.blue, view.green)
    return _words(needs, view.red, view.green.count(None) - 1, view.stake) if needs and view.red else ()


def _words(needs: tuple[tuple[str, str], ...], red: str, to_come: int, stake: int) -> tuple[str, ...]:
    if boxes := sorted({box for box, rank in needs if rank == red}):
        return (f"Box {listed(boxes, 'or')} makes a meld!",)
    if not to_come:
        return ("So close.",)
    ranks = sorted({rank for _, rank in needs}, key=RANKS.index)
    chance = 1 - (1 - len(ranks) / len(RANKS)) ** to_come
    return f"One more {listed(ranks, 'or')} wins {dollars(stake)}", f"{chance:.0%} chance of drawing it"
