"""The Week: points for the Dailies, the house's point, the best five days and the champion."""

from datetime import date, timedelta

import pytest

from door.lobby import bulletins, today
from door.rankings import honours, score_tables
from door.store import dailies, games, standings, sysop, weeks
from door.store.dailies import Outcome
from tests.store.helpers import caller, demented, finish, lines, start
from tests.store.test_history import steps
from tests.support.clocks import held_at
from tests.support.saves import BOOK, add

MONDAY = date(2026, 3, 9)
NEXT_MONDAY = MONDAY + timedelta(7)
A, C, F = 0.1, 0.7, 5.0  # inaccuracies


def house_makes(db, money, game="demented", day=MONDAY):
    dailies.note_house(db, dailies.deal(db, BOOK, game, day), Outcome(money, (money,), True, 1, 0.0))


def week(db, *fields):
    return lines(db, "week", "points", *fields, span="week", today=MONDAY)


@pytest.mark.parametrize(("inaccuracy", "points"), [(0, 5), (A, 5), (0.3, 4), (C, 3), (2, 2), (F, 1)])
def test_demented_dealer_earns_by_its_grade(db, inaccuracy, points):
    demented(db, caller(db, "Ann"), 1000, inaccuracy, MONDAY, daily=True)
    assert week(db) == [(1, "Ann", points)]


@pytest.mark.parametrize(("money", "points"), [(11, 5), (7, 3), (5, 3), (4, 1)])
def test_dallas_earns_by_its_place(db, money, points):
    ann = caller(db, "Ann")
    game = start(db, ann, "dallas", MONDAY, daily=True)
    end = games.Progress([], None, {1: 10, 2: 5}, {0: games.Result(money, won=money > 10)})
    games.save(db, BOOK, ann, game.id, 1, end, MONDAY)
    assert week(db) == [(1, "Ann", points)]


@pytest.mark.parametrize("house_first", [True, False])
def test_the_houses_money_earns_one_more_whoever_finishes_first(db, house_first):
    if house_first:
        house_makes(db, 1000)
    for name, money in [("Ann", 1000), ("Bob", 999)]:
        demented(db, caller(db, name), money, A, MONDAY, daily=True)
    assert dailies.awaiting_house(db) == ([] if house_first else [("demented", MONDAY)])
    house_makes(db, 1000)
    house_makes(db, 0)  # a second process changes nothing
    assert week(db) == [(1, "Ann", 6), (2, "Bob", 5)] and not dailies.awaiting_house(db)


def test_a_try_that_is_hinted_ended_early_or_left_earns_nothing(db):
    house_makes(db, 0)
    for name in BOOK.games:
        hinted, quit, left = (caller(db, who) for who in ("Ann", "Bob", "Cy"))
        tries = [start(db, player, name, MONDAY, daily=True) for player in (hinted, quit, left)]
        games.mark_hinted(db, BOOK, hinted, tries[0].id, MONDAY)
        finish(db, hinted, tries[0], 9, MONDAY, won=True, inaccuracy=0)
        finish(db, quit, tries[1], 9, MONDAY, given_up=True)
        add(db, left, tries[2].id, MONDAY, moves=["1"], score=9)
    assert week(db) == []


def test_the_best_five_days_from_monday_to_sunday_count_and_accuracy_breaks_a_tie(db):
    ann, bob = caller(db, "Ann"), caller(db, "Bob")
    for number, inaccuracy in enumerate([A, F, A, C, F, A, C, A, A], -1):
        demented(db, ann, 1, inaccuracy, MONDAY + timedelta(number), daily=True)
    for number, inaccuracy in enumerate([0, 0, 0, C, C]):
        demented(db, bob, 1, inaccuracy, MONDAY + timedelta(number), daily=True)
    assert week(db, "games", "inaccuracy") == [(1, "Bob", 21, 5, 0.28), (2, "Ann", 21, 5, 0.34)]
    assert weeks.best_before(db, ann.id, NEXT_MONDAY) == 21 and weeks.best_before(db, ann.id, MONDAY) == 5


def test_the_champion_is_in_the_hall_of_fame_and_wears_the_mark_for_a_week(db):
    ann, bob = caller(db, "Ann"), caller(db, "Bob")
    demented(db, ann, 1, A, MONDAY, daily=True)
    demented(db, bob, 1, C, MONDAY, daily=True)

    def marked(days):
        return [honours.of(db, BOOK, each.id, MONDAY + timedelta(days)).champion for each in (ann, bob)]

    assert [marked(days) for days in (6, 7, 13, 14)] == [[0, 0], [1, 0], [1, 0], [0, 0]]
    assert score_tables.hall_of_fame(db, BOOK, NEXT_MONDAY - timedelta(1)) == []
    (honour,) = score_tables.hall_of_fame(db, BOOK, NEXT_MONDAY)
    assert honour.hall_cells() == [["9 Mar 2026", "The Week", "Ann", "5 points"]]
    assert b"The Week: from 9 Mar 2026" in bulletins.contents(db, BOOK, "", MONDAY)["dd-week.txt"]

    sysop.set_banned(db, BOOK, ann.id, True, held_at(NEXT_MONDAY))
    house_makes(db, 0)
    assert marked(7) == [0, 1] and week(db) == [(1, "Bob", 4)]
    sysop.set_banned(db, BOOK, ann.id, False, held_at(NEXT_MONDAY))
    assert week(db) == [(1, "Ann", 6), (2, "Bob", 4)]


def test_a_merge_keeps_the_first_try_of_each_day(db):
    ann, bob = caller(db, "Ann"), caller(db, "Bob")
    demented(db, ann, 1, C, MONDAY, daily=True)
    demented(db, bob, 1, A, MONDAY, daily=True)
    demented(db, bob, 1, A, MONDAY + timedelta(1), daily=True)
    sysop.merge(db, BOOK, bob.id, ann.id, held_at(NEXT_MONDAY))
    assert week(db) == [(1, "Ann", 8)]
    standings.rebuild(db, BOOK, ann.id)
    assert week(db) == [(1, "Ann", 8)]


def test_the_menu_costs_the_same_at_ten_times_the_history(db):
    db.execute("BEGIN")
    ann, costs = caller(db, "Ann"), []
    for days in (range(20), range(20, 200)):
        for day in (MONDAY - timedelta(back) for back in days):
            house_makes(db, 0, day=day)
            demented(db, ann, 1, A, day, daily=True)
        costs.append([steps(db, today.read, ann.id, MONDAY), steps(db, honours.of, BOOK, ann.id, MONDAY)])
    assert costs[1] == pytest.approx(costs[0], rel=0.1)
