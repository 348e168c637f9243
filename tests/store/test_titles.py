"""Titles, and the points for games of each length."""

import pytest

from door.rankings import honours
from door.store import games, standings, sysop, titles
from tests.store.helpers import DAY, caller, dallas, finish, start
from tests.support.clocks import held_at
from tests.support.saves import BOOK


def title(db, player):
    return honours.of(db, BOOK, player.id, DAY).title


def test_the_highest_rung_beaten_gives_the_title_and_a_merge_keeps_it(db):
    ann, bob = caller(db, "Ann"), caller(db, "Bob")
    assert dallas(db, ann, True, level="sooner", opponents=2).beaten == ("sooner",)
    assert dallas(db, ann, True, level="sooner").beaten == ()
    dallas(db, ann, True, level="tenderfoot")
    dallas(db, bob, True, level="tycoon")
    assert (title(db, ann), title(db, bob)) == ("Driller", "Oil Baron")

    sysop.merge(db, BOOK, bob.id, ann.id, held_at(DAY))
    assert titles.beaten(db, ann.id, "dallas") == {"tenderfoot", "sooner", "tycoon"}


def test_no_other_game_earns_one(db):
    ann = caller(db, "Ann")
    dallas(db, ann, False)
    dallas(db, ann, True, daily=True)
    dallas(db, ann, True, mode=games.Mode.PRACTICE)
    dallas(db, ann, True, target=10_000_000)
    hinted = start(db, ann, "dallas")
    games.mark_hinted(db, BOOK, ann, hinted.id, DAY)
    finish(db, ann, hinted, won=True)
    assert title(db, ann) == ""
    standings.rebuild(db, BOOK, ann.id)
    assert title(db, ann) == ""


@pytest.mark.parametrize(
    ("level", "target", "points"),
    [
        ("tenderfoot", None, (1, -1)),
        ("tenderfoot", 10_000_000, (0, 0)),
        ("wildcatter", 10_000_000, (1, -1)),
        ("wildcatter", 5_000_000, (0, 0)),
        ("tycoon", 5_000_000, (1, -1)),
    ],
)
def test_a_shorter_game_earns_in_proportion_and_costs_only_what_it_could_earn(db, level, target, points):
    ann = caller(db, "Ann")
    assert tuple(dallas(db, ann, won, level=level, target=target).points for won in (True, False)) == points
