"""The solver, against published figures and a brute force that shares none of its ideas."""

import gc
import pickle
from fractions import Fraction
from functools import cache
from itertools import product
from math import perm
from random import Random

import pytest

from engine.demented.coach import box_values
from engine.demented.rules import BOXES, RANKS, melds
from engine.demented.solver import MELD, Field, pattern_of, solve
from tests.support.depth import many

solved = cache(solve)

# One set of blue cards for each way that six cards can be equal or not.
SHAPES = [
    tuple(RANKS[i] for i in shape)
    for shape in product(*map(range, range(1, 7)))
    if all(shape[i] <= max(shape[:i]) + 1 for i in range(1, 6))
]


def field(blue):
    return Field(solved(pattern_of(blue)), blue)


def put(green, box, card):
    return (*green[:box], card, *green[box + 1 :])


def brute_force(blue, green, red):
    """Try every rank in every box, and count melds as the rules do."""

    def by_box(green, card):
        return {BOXES[i]: expected(put(green, i, card)) for i in range(9) if green[i] is None}

    @cache
    def expected(green):
        if None not in green:
            return len(melds(blue, green))
        return Fraction(sum(max(by_box(green, card).values()) for card in RANKS), len(RANKS))

    return by_box(green, red)


def likely_card(blue, box, rng):
    """Mostly one that the box's row wants, so that melds are still in reach late in the round."""
    row = blue[box // 3 * 2 :][:2]
    wanted = row[0] if box % 3 == 0 else row[1] if box % 3 == 2 else rng.choice(row)
    return wanted if rng.random() < 0.75 else rng.choice(RANKS)


def test_any_deal_is_worth_exactly_the_published_fraction():
    total = sum(perm(13, len(set(blue))) * field(blue).worth() for blue in SHAPES)
    melds_a_round = Fraction(total, 13**6 * MELD)
    assert melds_a_round == Fraction(2292856011914502, 13**14)
    assert round(melds_a_round * 1_666_000) == 970_163


@pytest.mark.parametrize(
    ("blue", "figure"),
    [("A23456", 0.638469), ("AA2345", 0.596344), ("A2A345", 0.593089), ("AAAAAA", 0.175655)],
)
def test_particular_deals_are_worth_the_published_figures(blue, figure):
    assert round(field(blue).worth() / MELD, 6) == figure


@pytest.mark.parametrize(
    ("empty", "shapes"), [(1, SHAPES), (2, SHAPES), (3, SHAPES[:: many(3, 1)]), (4, SHAPES[:: many(48, 12)])]
)
def test_late_positions_agree_with_brute_force(empty, shapes):
    rng = Random(empty)
    for blue in shapes:
        unfilled = rng.sample(range(9), empty)
        green = tuple(None if box in unfilled else likely_card(blue, box, rng) for box in range(9))
        red = likely_card(blue, unfilled[0], rng)
        right = {box: float(value) for box, value in brute_force(blue, green, red).items()}
        assert box_values(solved(pattern_of(blue)), blue, green, red) == right, (blue, green, red)


def test_every_position_on_the_way_is_worth_the_mean_of_its_best_boxes():
    """Brute force checks the last turns; this carries its verdict back to the first."""
    rng = Random(1)
    for blue in SHAPES * 3:
        position = field(blue)
        for box in rng.sample(range(9), 9):
            assert 13 * position.worth() == sum(max(position.worths(card).values()) for card in RANKS)
            card = likely_card(blue, box, rng)
            promised = position.worths(card)[BOXES[box]]
            position.place(card, BOXES[box])
            assert position.worth() == promised


def test_23_patterns_serve_all_203_shapes():
    assert (len(SHAPES), len({pattern_of(blue) for blue in SHAPES})) == (203, 23)


def test_ranks_row_order_and_mirroring_do_not_change_the_pattern():
    assert pattern_of("A2A345") == pattern_of(["9", "10", "K", "7", "7", "Q"])
    assert pattern_of("A2A345") != pattern_of("AA2345")


def test_a_table_crosses_between_processes_small_and_as_a_few_objects():
    table = solved(pattern_of("A23456"))
    sent = pickle.dumps(table)
    received = pickle.loads(sent)
    assert received == table
    assert len(sent) < 40_000
    assert len(gc.get_referents(received, *received)) < 20


def test_a_table_for_other_blue_cards_is_refused():
    with pytest.raises(ValueError, match="not the solution for the blue cards A A 2 3 4 5"):
        Field(solved(pattern_of("A23456")), "AA2345")


def test_a_round_has_six_blue_cards():
    with pytest.raises(ValueError, match="6 blue cards, not 5"):
        pattern_of("A2345")
