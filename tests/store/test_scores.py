import random
from datetime import date, timedelta

import pytest

from door.catalog import GAMES
from door.gazette import reporting
from door.rankings import score_tables
from door.store import games, players, scores, standings, sysop
from door.store.errors import Refused
from tests.store.helpers import DAY, NEXT_DAY, caller, dallas, demented, finish, lines, own_page, start
from tests.support.clocks import held_at
from tests.support.saves import BOOK


@pytest.fixture
def three(db):
    return [caller(db, name) for name in ("Ann", "Bob", "Cy")]


def headlines(db, today):
    """Every story that is found for today's Gazette, whether or not there is room for it."""
    found = reporting.stories(reporting.Sources(db, GAMES, today - timedelta(1), True))
    return {
        (each.kind.key, each.who, each.facts.get("feat", each.facts.get("money")))
        for each in found
        if each.who
    }


def test_money_is_a_players_best_game_and_ties_share_a_place(db, three):
    ann, bob, cy = three
    for player, money in [(ann, 10), (bob, 50), (ann, 50), (ann, 20), (cy, 0)]:
        demented(db, player, money)
    assert lines(db, "money", "money", "games") == [(1, "Ann", 50, 3), (1, "Bob", 50, 1), (3, "Cy", 0, 1)]


def test_accuracy_ties_go_to_whoever_did_it_more_often(db, three):
    ann, bob, cy = three
    for player, given_up in [(ann, 0.0), (ann, 0.5), (bob, 2.0), (bob, 1e-12), (bob, -1e-12), (cy, 0.25)]:
        demented(db, player, 0, given_up)
    demented(db, caller(db, "Quitter"), 1000)
    shown = [
        score_tables.cells(BOOK.contests["accuracy"], row)
        for row in score_tables.table(db, BOOK.contests["accuracy"], "all", DAY).rows
    ]
    assert shown == [
        ["1", "Bob", "A+ 0.000", "2"],
        ["2", "Ann", "A+ 0.000", "1"],
        ["3", "Cy", "B  0.250", "1"],
    ]


def test_dallas_counts_by_the_opponents_strength(db, three):
    ann, bob, cy = three
    assert dallas(db, ann, True, level="tycoon", opponents=3).points == 18
    assert dallas(db, ann, False, level="tycoon", opponents=3).points == -1
    dallas(db, bob, True, level="greenhorn", opponents=2)
    dallas(db, bob, True, level="wildcatter")
    finish(db, cy, start(db, cy, "dallas"), given_up=True)
    expected = [(1, "Ann", 17, 1, 1), (2, "Bob", 5, 2, 0), (3, "Cy", -1, 0, 1)]
    assert lines(db, "points", "points", "wins", "losses") == expected


def test_the_daily_deal_counts_only_in_its_own_tables(db, three):
    for player, money, given_up, won in zip(three, (5, 5, 9), (None, 3.0, 4.0), (1, 0, 0), strict=True):
        demented(db, player, money, given_up, daily=True)
        dallas(db, player, won, money, daily=True)
    assert lines(db, "daily-demented", span="day") == [(1, "Cy"), (2, "Bob"), (3, "Ann")]
    assert lines(db, "daily-dallas", span="day") == [(1, "Ann"), (2, "Cy"), (3, "Bob")]
    assert lines(db, "money") == lines(db, "accuracy") == lines(db, "points") == []


def test_a_player_off_the_top_still_gets_their_own_row(db, monkeypatch):
    for number, given_up in enumerate([0.1, 0.2, 0.2, 0.2, 0.3]):
        demented(db, caller(db, f"P{number}"), 0, given_up)
    demented(db, caller(db, "P3"), 0, 0.2)

    def places():
        return [
            score_tables.table(db, BOOK.contests["accuracy"], "all", DAY, who, limit=1).own.place
            for who in range(1, 6)
        ]

    assert places() == [1, 3, 3, 2, 5]
    monkeypatch.setattr(scores, "LAST_PLACE", 3)
    assert places() == [1, 3, 3, 2, None]


def test_finishing_says_what_it_earned(db, three):
    ann, bob, _ = three
    assert demented(db, ann, 100, 1.0) == standings.Earned()
    assert demented(db, bob, 10, 2.0) == standings.Earned()
    assert demented(db, bob, 100, 0.5) == standings.Earned(0, ("money", "accuracy"), ("accuracy",))
    assert demented(db, bob, 100, 0.5) == standings.Earned()


def test_a_month_closes_by_itself(db, three):
    ann, bob, cy = three
    eve, new_year = date(2025, 12, 31), date(2026, 1, 1)
    demented(db, cy, 1, day=date(2025, 10, 9))
    demented(db, ann, 500, day=eve)
    demented(db, bob, 500, day=eve)
    dallas(db, ann, False, day=eve)
    assert [each.period for each in score_tables.hall_of_fame(db, BOOK, eve)] == ["2025-10"]

    demented(db, cy, 20, day=new_year)
    assert lines(db, "money", span="month", today=new_year) == [(1, "Cy")]
    assert lines(db, "money", today=new_year) == [(1, "Ann"), (1, "Bob"), (3, "Cy")]
    assert [line for each in score_tables.hall_of_fame(db, BOOK, new_year) for line in each.hall_cells()] == [
        ["Dec 2025", "Demented Dealer", "Ann", "$500"],
        ["Dec 2025", "Demented Dealer", "Bob", "$500"],
        ["Oct 2025", "Demented Dealer", "Cy", "$1"],
    ]
    assert ("hall-of-fame", "Cy", "$1") in headlines(db, date(2025, 11, 1))
    assert "hall-of-fame" not in [kind for kind, _, _ in headlines(db, date(2025, 11, 2))]


def test_the_gazette_tells_of_yesterday(db, three):
    ann, bob, cy = three
    demented(db, bob, 500, day=DAY - timedelta(40))
    demented(db, ann, 1000)
    dallas(db, cy, True, 20_000_000, daily=True)
    assert ("holder", "Bob", "$500") in headlines(db, DAY)
    assert {("record", "Ann", "$1,000"), ("daily", "Cy", 20_000_000)} <= headlines(db, NEXT_DAY)
    assert headlines(db, DAY + timedelta(days=21)) == {("holder", "Ann", "$1,000")}


def test_a_players_own_page(db):
    ann = caller(db, "Ann")
    demented(db, ann, 700, 1.5, day=DAY - timedelta(days=5))
    demented(db, ann, 300, 0.5, day=DAY - timedelta(days=1))
    hinted = start(db, ann, "demented")
    games.mark_hinted(db, BOOK, ann, hinted.id, DAY)
    finish(db, ann, hinted, 9999, inaccuracy=0.0)
    for won in (True, True, True, False, True):
        dallas(db, ann, won, 5)
    dallas(db, ann, True, 8, daily=True)
    page = own_page(db, ann.id, NEXT_DAY)
    assert tuple(page.values())[:-1] == (2, 700, 0.5, 6, 5, 11, 8, 2, 3, 2)
    assert [game.won for game in page["recent"]] == [True, True, False, True, True]
    assert own_page(db, ann.id, NEXT_DAY + timedelta(days=1))["days_in_a_row"] == 0


def test_a_ban_is_undone_exactly_and_a_delete_leaves_nothing(db, three):
    ann, bob, _ = three
    demented(db, ann, 9, 0.5)
    dallas(db, ann, True, daily=True)
    start(db, ann, daily=True)
    demented(db, bob, 5)
    before = score_tables.every_table(db, BOOK, DAY), headlines(db, NEXT_DAY)
    sysop.set_banned(db, BOOK, ann.id, True, held_at(DAY))
    assert {row.name for table in score_tables.every_table(db, BOOK, DAY) for row in table.rows} == {"Bob"}
    sysop.set_banned(db, BOOK, ann.id, False, held_at(DAY))
    assert (score_tables.every_table(db, BOOK, DAY), headlines(db, NEXT_DAY)) == before

    for player in three:
        sysop.delete(db, player.id, held_at(DAY))
    for table in ("callers", "games", "seats", "events", "careers", "results", "standings"):
        assert db.execute(f"SELECT * FROM {table}").fetchall() == []


def test_merged_players_stand_as_if_one_had_played_it_all(db, three):
    ann, bob, cy = three
    rng = random.Random(1)
    for days in sorted(rng.choices(range(40), k=60)):
        day, won = DAY + timedelta(days=days), rng.random() < 0.5
        money, given_up = rng.choice([0, 1000, 5000]), rng.choice([None, 0.0, 0.5])
        for player in (rng.choice([ann, bob]), cy):
            demented(db, player, money, given_up, day)
            dallas(db, player, won, money, day)
    sysop.merge(db, BOOK, bob.id, ann.id, held_at(day))

    def standings(player):
        return [row[1:] for row in db.execute("SELECT * FROM standings WHERE player = ?", (player.id,))]

    assert standings(ann) == standings(cy) != []
    assert own_page(db, ann.id, day) | {"recent": []} == own_page(db, cy.id, day) | {"recent": []}


def test_a_merge_keeps_both_ways_in_the_first_try_and_the_newer_save(db):
    zed, ann = players.register(db, "Zed", "hash", DAY), caller(db, "Ann", 1, "Ace")
    demented(db, ann, 10, day=NEXT_DAY, daily=True)
    demented(db, zed, 99, day=NEXT_DAY, daily=True)
    start(db, zed)
    newer = start(db, ann)
    with pytest.raises(Refused):
        sysop.merge(db, BOOK, zed.id, zed.id, held_at(NEXT_DAY))
    sysop.merge(db, BOOK, ann.id, zed.id, held_at(NEXT_DAY))
    merged = caller(db, "Ann", 1, "Ace")
    assert (merged.id, merged.name) == (zed.id, "Zed")
    assert players.look_up(db, "zed").account == (zed.id, "hash")
    assert games.status(db, merged, NEXT_DAY).saved("demented", games.Mode.RANKED) == newer
    assert lines(db, "daily-demented", "money", span="day", today=NEXT_DAY) == [(1, "Zed", 10)]


def test_opening_the_tables_takes_no_more_work_with_more_games(db, monkeypatch):
    monkeypatch.setattr(scores, "LAST_PLACE", 20)
    last = caller(db, "Last")
    demented(db, last, 0, 99.0)

    def steps_with(numbers):
        for number in numbers:
            player = caller(db, f"P{number}")
            demented(db, player, number, number / 100)
            demented(db, player, number, daily=True)
            dallas(db, player, True)
        steps = []
        db.set_progress_handler(lambda: steps.append(1), 10)
        score_tables.every_table(db, BOOK, DAY, last.id)
        db.set_progress_handler(None, 0)
        return len(steps)

    few = steps_with(range(1, 30))
    assert steps_with(range(30, 300)) < few * 1.1
