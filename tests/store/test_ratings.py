"""What we rely on openskill for."""

import pytest

from door.store import ratings
from tests.store.helpers import DAY, caller


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_a_draw_between_equals_is_not_paid_as_a_win(db, seats):
    drawn = {caller(db, f"Player {number}").id: 1 for number in range(seats)}
    assert list(ratings.rate(db, "dallas", drawn, DAY).values()) == [(1500, 0)] * seats


def test_a_draw_costs_the_stronger_player(db):
    strong, weak = caller(db, "Ann").id, caller(db, "Bob").id
    won = ratings.rate(db, "dallas", {strong: 1, weak: 2}, DAY)
    drawn = ratings.rate(db, "dallas", {strong: 1, weak: 1}, DAY)
    assert drawn[strong][1] < 0 < drawn[weak][1] < won[strong][1]
