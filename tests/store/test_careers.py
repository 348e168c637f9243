"""The record against each bot, and the days played in a row."""

from datetime import timedelta
from itertools import count, takewhile
from random import Random

import pytest

from door.store import careers, games, standings, sysop
from tests.store.helpers import DAY, DEAL, NEXT_DAY, caller, demented, finish, start
from tests.support.clocks import held_at
from tests.support.saves import BOOK, add


def play(db, player, bots, won, **options):
    game = games.start(db, BOOK, player, "dallas", DEAL, DAY, bots=bots, **options)
    add(db, player, game.id, DAY, moves=["quit"], result=games.Result(0, won))


def test_a_game_counts_once_for_each_kind_of_bot_and_only_if_it_is_ranked(db):
    ann = caller(db, "Ann")
    play(db, ann, ["miser", "tycoon", "miser"], True)
    play(db, ann, ["miser"], False)
    play(db, ann, ["miser"], True, mode=games.Mode.PRACTICE)
    play(db, ann, ["wildcatter"] * 2, True, mode=games.Mode.DAILY)
    assert careers.against_bots(db, ann.id) == {"miser": (1, 1), "tycoon": (1, 0)}


def test_merged_players_records_add_up(db):
    ann, bob = caller(db, "Ann"), caller(db, "Bob")
    play(db, ann, ["miser"], True)
    play(db, bob, ["miser", "sooner"], False)
    sysop.merge(db, BOOK, bob.id, ann.id, held_at(DAY))
    assert (careers.against_bots(db, ann.id), careers.against_bots(db, bob.id)) == (
        {"miser": (1, 1), "sooner": (0, 1)},
        {},
    )


@pytest.mark.parametrize("seed", range(5))
def test_days_in_a_row_are_those_counted_back_in_whatever_order_they_came(db, seed):
    ann, played = caller(db, "Ann"), Random(seed).choices(range(30), k=40)
    for number in played:
        demented(db, ann, 0, day=DAY + timedelta(number))

    def counted_back(today):
        last = today if today in played else today - 1
        return len(list(takewhile(played.__contains__, count(last, -1))))

    def kept():
        return [careers.days_in_a_row(db, ann.id, DAY + timedelta(today)) for today in range(33)]

    assert kept() == list(map(counted_back, range(33)))
    standings.rebuild(db, BOOK, ann.id)
    assert kept() == list(map(counted_back, range(33)))


def test_a_game_counts_for_the_day_it_began_and_the_day_it_ended(db):
    ann = caller(db, "Ann")
    finish(db, ann, start(db, ann), day=NEXT_DAY)
    assert careers.days_in_a_row(db, ann.id, NEXT_DAY) == 2


def test_a_game_with_no_move_of_the_players_starts_no_streak(db):
    ann = caller(db, "Ann")
    add(db, ann, start(db, ann).id, DAY, moves=["quit"], result=games.Result(0, given_up=True))
    game = start(db, ann, "dallas")
    assert careers.days_in_a_row(db, ann.id, DAY) == 0
    standings.rebuild(db, BOOK, ann.id)
    assert careers.days_in_a_row(db, ann.id, DAY) == 0
    add(db, ann, game.id, DAY, moves=["draw"])
    assert careers.days_in_a_row(db, ann.id, DAY) == 1
