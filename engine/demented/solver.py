"""The exact worth of every position in a round of Demented Dealer.

A position is two bit masks: the melds that no wrong card has spoiled (`alive`) and the boxes that are
`empty`. Its worth is the melds that perfect play can expect, as a whole number of 1/MELD parts, so that
nothing is rounded and equal boxes are exactly equal.

A worth is the mean, over the 13 ranks that may come next, of the worth of that rank's best box. The recursion
stays small: a round has 2,783 positions at most, and since renaming ranks, reordering rows and mirroring a
row change nothing, there are only 23 deals.
"""

from array import array
from bisect import bisect_left
from collections.abc import Hashable, Sequence
from functools import cache
from itertools import permutations, product
from typing import NamedTuple, TypeVar

from engine.demented.rules import BOXES, PAIRS, RANKS

# Each card to come divides a worth by 13 once, so every such division is exact.
MELD: int = len(RANKS) ** len(BOXES)

# The blue cards with their ranks numbered in order of appearance: K 7, K 2, 5 5 is 0 1, 0 2, 3 3.
Pattern = tuple[int, ...]

_Rank = TypeVar("_Rank", bound=Hashable)

_ALL_MELDS = (1 << len(PAIRS)) - 1
_ALL_BOXES = (1 << len(BOXES)) - 1
# For each box, the melds that it is part of.
_SERVES = [sum(1 << meld for meld, pair in enumerate(PAIRS) if box in pair) for box in range(len(BOXES))]


def _unions(masks: Sequence[int]) -> list[int]:
    """The union of every choice of these masks, indexed by the choice as a mask of its own."""
    unions = [0]
    for mask in masks:
        unions += [union | mask for union in unions]
    return unions


_MELDS_USING = _unions(_SERVES)
_BOXES_USED_BY = _unions([1 << near | 1 << far for near, far in PAIRS])


class Solution(NamedTuple):
    """One pattern, solved. Flat arrays cross between processes at once and cost the collector nothing."""

    pattern: Pattern
    keys: "array[int]"  # sorted
    worths: "array[int]"  # of the melds still to be made


def pattern_of(blue: Sequence[str]) -> Pattern:
    """The one of 23 patterns whose solution serves these blue cards."""
    return _arrange(_numbered(blue)).pattern


def solve(pattern: Pattern) -> Solution:
    """Work out every position that any play, good or bad, can reach."""
    matches = list(_matches(pattern).values())
    other_ranks = len(RANKS) - len(matches)
    # For each box: its bit, the melds that outlive a wrong card there, and those that outlive each right one.
    boxes = [
        (1 << box, ~serves, [(rank, ~serves | match) for rank, match in enumerate(matches) if match & serves])
        for box, serves in enumerate(_SERVES)
    ]
    solved: dict[int, int] = {}

    def worth(alive: int, empty: int) -> int:
        pending = alive & _MELDS_USING[empty]
        key = _key(pending, empty)
        if key not in solved:
            solved[key] = expect(pending, empty) if pending else 0
        return (alive ^ pending).bit_count() * MELD + solved[key]

    def expect(pending: int, empty: int) -> int:
        """The mean, over the next card's rank, of the worth of its best box."""
        needed = empty & _BOXES_USED_BY[pending]
        spare = empty ^ needed
        miss = worth(pending, empty ^ (spare & -spare)) if spare else 0
        hits = [0] * len(matches)
        for bit, after_miss, after_hits in boxes:
            if needed & bit:
                miss = max(miss, worth(pending & after_miss, empty ^ bit))
                for rank, after_hit in after_hits:
                    hits[rank] = max(hits[rank], worth(pending & after_hit, empty ^ bit))
        # In any box a right card does at least as well as a wrong one, so `miss` is a floor for every rank.
        return (other_ranks * miss + sum([max(hit, miss) for hit in hits])) // len(RANKS)

    worth(_ALL_MELDS, _ALL_BOXES)
    keys = sorted(solved)
    return Solution(pattern, array("I", keys), array("Q", [solved[key] for key in keys]))


class Field:
    """A round in play, read against its solution. Worths are of the whole round, finished melds included."""

    __slots__ = ("_alive", "_empty", "_matches", "_places", "_solution")

    def __init__(self, solution: Solution, blue: Sequence[str]) -> None:
        arranged = _arrange(_numbered(blue))
        if arranged.pattern != solution.pattern:
            raise ValueError(f"this is not the solution for the blue cards {' '.join(blue)}")
        self._solution = solution
        self._matches = _matches([blue[i] for i in arranged.blue])
        self._places = dict(zip(BOXES, arranged.places, strict=True))  # of the empty boxes only
        self._alive = _ALL_MELDS
        self._empty = _ALL_BOXES

    @property
    def melds(self) -> int:
        return (self._alive & ~_MELDS_USING[self._empty]).bit_count()

    def worth(self) -> int:
        """Before the next card is seen."""
        return self._look_up(self._alive, self._empty)

    def worths(self, card: str) -> dict[str, int]:
        """For each empty box, with this card in it."""
        alive, empty, match = self._alive, self._empty, self._matches.get(card, 0)
        if not alive & _MELDS_USING[empty]:  # nothing is left to play for, as in most rounds by the end
            return dict.fromkeys(self._places, alive.bit_count() * MELD)
        return {
            box: self._look_up(alive & (~_SERVES[place] | match), empty ^ 1 << place)
            for box, place in self._places.items()
        }

    def place(self, card: str, box: str) -> None:
        if box not in self._places:
            raise ValueError(f"{box!a} is not an empty box")
        place = self._places.pop(box)
        self._alive &= ~_SERVES[place] | self._matches.get(card, 0)
        self._empty ^= 1 << place

    def _look_up(self, alive: int, empty: int) -> int:
        pending = alive & _MELDS_USING[empty]
        if not pending:  # the solver looks no further once nothing more can be made
            return alive.bit_count() * MELD
        _, keys, worths = self._solution
        return (alive ^ pending).bit_count() * MELD + worths[bisect_left(keys, _key(pending, empty))]


def _key(pending: int, empty: int) -> int:
    """Boxes that no pending meld needs are all alike, so the key only counts them."""
    return pending << 13 | (empty & _BOXES_USED_BY[pending]) << 4 | empty.bit_count()


def _matches(blue: Sequence[_Rank]) -> dict[_Rank, int]:
    """For each rank on show, the melds that want it."""
    matches: dict[_Rank, int] = {}
    for meld, rank in enumerate(blue):
        matches[rank] = matches.get(rank, 0) | 1 << meld
    return matches


def _numbered(blue: Sequence[Hashable]) -> Pattern:
    numbers: dict[Hashable, int] = {}
    return tuple([numbers.setdefault(rank, len(numbers)) for rank in blue])


class _Arrangement(NamedTuple):
    pattern: Pattern
    blue: tuple[int, ...]  # where each of the pattern's blue cards lies in the real field
    places: tuple[int, ...]  # where each real green box lies in the pattern's field


@cache  # six cards can be numbered in only 203 ways
def _arrange(numbered: Pattern) -> _Arrangement:
    """Reordering the rows or mirroring one changes nothing, so the least of the 48 ways stands for all."""
    if len(numbered) != len(PAIRS):
        raise ValueError(f"a round has {len(PAIRS)} blue cards, not {len(numbered)}")
    ways = []
    for rows, steps in product(permutations(range(3)), product((1, -1), repeat=3)):
        blue = tuple(2 * row + side for row in rows for side in (0, 1)[:: steps[row]])
        green = [3 * row + column for row in rows for column in (0, 1, 2)[:: steps[row]]]
        places = tuple(map(green.index, range(len(BOXES))))
        ways.append(_Arrangement(_numbered([numbered[i] for i in blue]), blue, places))
    return min(ways)
