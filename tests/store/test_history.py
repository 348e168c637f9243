"""What is added up as results come equals what the ledger says, and costs the same however long that is."""

import json
from datetime import timedelta
from random import Random

import pytest

from door.catalog import GAMES
from door.cli import main
from door.gazette import issue
from door.rankings import score_tables
from door.store import careers, games, seasons, standings, sysop
from door.store.errors import DayClosed, Refused
from tests.store.helpers import DAY, NEXT_DAY, caller, dallas, demented, finish, lines, own_page, start
from tests.support.clocks import held_at
from tests.support.saves import BOOK, add


def derived(db, player, today):
    """Everything that is worked out from a player's results."""
    rows = db.execute("SELECT * FROM standings WHERE player = ?", (player,)).fetchall()
    rows += db.execute("SELECT * FROM streaks WHERE player = ?", (player,))
    return rows, [careers.of(db, player, game).on(str(today)) for game in ("demented", "dallas")]


def play(db, rng, players, days):
    """Ordinary games, and Daily Deals that are finished, left or hinted; now and then a season begins."""
    for day in (DAY + timedelta(days=number) for number in range(days)):
        if rng.random() < 0.2:
            seasons.begin(db, str(day), day)
        for player in players:
            tries = [start(db, player, game, day, daily=True) for game in BOOK.games if rng.random() < 0.7]
            for _ in range(rng.randrange(3)):
                demented(db, player, rng.randrange(3) * 1000, rng.choice([None, 0.0, 0.5]), day)
                dallas(db, player, rng.random() < 0.7, rng.randrange(9) * 1000, day)
            for game in tries:
                add(db, player, game.id, day, moves=["1"], score=rng.randrange(9) * 1000)
                if rng.random() < 0.2:
                    games.mark_hinted(db, BOOK, player, game.id, day)
                if rng.random() < 0.5:
                    finish(db, player, game, 5000, day, won=bool(game.bots) and rng.random() < 0.7)
    return day


@pytest.mark.parametrize("seed", range(4))
def test_running_totals_equal_a_recount_and_so_does_a_merge(db, seed):
    db.execute("BEGIN")
    ann, bob = caller(db, "Ann"), caller(db, "Bob")
    today = play(db, Random(seed), [ann, bob], 25)
    running = derived(db, ann.id, today)
    standings.rebuild(db, BOOK, ann.id)
    assert derived(db, ann.id, today) == running

    counted = sysop.count_as_one(db, BOOK, bob.id, ann.id)
    if seed % 2:
        dallas(db, bob, True, day=today)  # while the sysop's command was counting
    sysop.merge(db, BOOK, bob.id, ann.id, held_at(today), counted)
    merged = derived(db, ann.id, today)
    standings.rebuild(db, BOOK, ann.id)
    assert derived(db, ann.id, today) == merged != running


def steps(db, query, *args):
    """The work that SQLite does for this, in instructions of its own, which no other load can disturb."""
    counted = []
    db.set_progress_handler(lambda: counted.append(1), 1)
    query(db, *args)
    db.set_progress_handler(None, 0)
    return len(counted)


def test_no_screen_costs_more_for_a_longer_history(db):
    db.execute("BEGIN")
    ann, costs = caller(db, "Ann"), []
    for months in (range(5), range(5, 50)):
        for month in months:
            for _ in range(4):
                demented(db, ann, 1000, 0.5, DAY - timedelta(days=31 * month + 2))
                dallas(db, ann, True, day=DAY - timedelta(days=31 * month + 2))
        costs.append(
            [
                steps(db, own_page, ann.id, DAY),
                steps(db, games.status, ann, DAY, 5),
                steps(db, score_tables.every_table, BOOK, DAY, ann.id),
                steps(db, score_tables.hall_of_fame, BOOK, DAY, 6),
                steps(db, issue.for_day, GAMES, held_at(DAY), DAY),
            ]
        )
    assert costs[1] == pytest.approx(costs[0], rel=0.1)


def test_a_long_history_is_deleted_in_steps(db, path, monkeypatch):
    monkeypatch.setattr(sysop, "GAMES_A_STEP", 2)
    monkeypatch.setattr("door.admin.players._OUR_TURN", 0)
    ann, bob = caller(db, "Ann"), caller(db, "Bob")
    for player in [ann] * 5 + [bob]:
        demented(db, player, 1000)
    assert sysop.delete_some_games(db, ann.id) and sysop.find(db, "Ann").games == 3
    assert main(["players", "delete", "Ann", "--yes", "--data", str(path.parent)]) == 0
    assert db.execute("SELECT count(*) FROM games").fetchone() == (1,)
    assert lines(db, "money") == [(1, "Bob")]


def test_a_clock_that_steps_back_reopens_no_daily_deal_that_was_exported(db, path, tmp_path):
    ann, bob, cy = (caller(db, name) for name in ("Ann", "Bob", "Cy"))
    demented(db, ann, 1000, daily=True)
    deal = json.dumps({"blue": list("234567"), "cards": list("AAAAAAAAA")})  # one that can be replayed
    db.execute("UPDATE events SET text = iif(kind = 'deal', ?, 'quit')", (deal,))
    left = start(db, bob, daily=True)
    assert (
        main(
            ["export", "Ann", "--out", str(tmp_path / "out"), "--data", str(path.parent)],
            clock=held_at(NEXT_DAY),
        )
        == 0
    )

    with pytest.raises(DayClosed):
        finish(db, bob, left, 9000, DAY)
    with pytest.raises(Refused, match="closed"):
        start(db, cy, day=DAY, daily=True)
    demented(db, cy, 1000, day=DAY)
    demented(db, cy, 1000, day=NEXT_DAY, daily=True)


def test_a_try_that_a_clock_step_reopens_counts_once(db):
    ann = caller(db, "Ann")
    left = start(db, ann, "dallas", daily=True)
    dallas(db, ann, True, day=NEXT_DAY)
    finish(db, ann, left, 9000, DAY, won=True)
    own = own_page(db, ann.id, NEXT_DAY)
    assert (own["dallas_games"], own["wins"], own["win_streak"]) == (2, 2, 2)


def test_a_long_streak_costs_the_own_page_nothing(db):
    db.execute("BEGIN")
    ann, costs = caller(db, "Ann"), []
    for days in (range(10), range(10, 300)):
        for back in days:
            demented(db, ann, 1000, day=DAY - timedelta(back))
        costs.append(steps(db, own_page, ann.id, DAY))
    assert own_page(db, ann.id, DAY)["days_in_a_row"] == 300
    assert costs[1] == pytest.approx(costs[0], rel=0.1)


@pytest.mark.parametrize("seed", range(3))
def test_a_season_that_is_taken_back_leaves_the_tables_as_if_it_had_never_begun(db, seed):
    db.execute("BEGIN")
    ann = caller(db, "Ann")
    today = play(db, Random(seed), [ann], 25)
    begun = seasons.every(db)
    assert len(begun) > 2
    while len(begun) > 1:
        undone, resumed = seasons.undo(db, BOOK)
        assert undone.name == begun.pop().name
        assert resumed == (begun[-1]._replace(ended=None) if len(begun) > 1 else None)
        folded = derived(db, ann.id, today)
        standings.rebuild(db, BOOK, ann.id)
        assert derived(db, ann.id, today) == folded
    assert seasons.every(db) == []
    with pytest.raises(Refused, match="No season"):
        seasons.undo(db, BOOK)
