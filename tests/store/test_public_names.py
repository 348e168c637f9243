"""A player's name as it leaves the board."""

import pytest

from door.store import public_names
from tests.store.helpers import caller


@pytest.mark.parametrize(
    ("real", "public"),
    [
        ("Tess Terwilliger", "Tess T."),
        ("Tess Terwilliger-Featherstonehaugh", "Tess T."),
        ("Tessalonica Terwilliger-Smyth Jones", "Tessalonica T."),  # it is cut at a space
        ("Tess Großgrößenstraße-Terwilliger", "Tess G."),
        ("Tess Ter\u00adwilliger", "Tess T."),
    ],
)
def test_a_real_name_is_cut_however_it_was_stored(db, real, public):
    player = caller(db, real).id
    assert public_names.of(db, player) == public_names.label(db, player) == public


@pytest.mark.parametrize("alias", ["Tess Ter", "The Remarkably Long Alias of T"])
def test_an_alias_is_left_whole(db, alias):
    assert public_names.of(db, caller(db, "Tess Terwilliger", alias=alias).id) == alias
