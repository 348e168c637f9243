import json
from contextlib import closing

import pytest

from door.rankings import score_tables
from door.store import database, events, games, players, standings
from door.store.errors import DayClosed, Refused, Stale
from door.store.events import Event, Kind
from tests.store.helpers import (
    DAY,
    NEXT_DAY,
    caller,
    career,
    closed_lines,
    daily_seed,
    dallas,
    demented,
    finish,
    lines,
    moves,
    start,
)
from tests.support.saves import BOOK, add


@pytest.fixture
def ann(db):
    return caller(db, "Ann")


def test_a_saved_game_comes_back_as_it_was_left(db, ann):
    game = start(db, ann, "dallas", level="tycoon", opponents=3)
    add(db, ann, game.id, DAY, moves=["draw"])
    add(db, ann, game.id, DAY, moves=["add jr 2", "end"], deal="{}", score=-5)
    saved = games.status(db, ann, NEXT_DAY).saved("dallas", games.Mode.RANKED)
    assert saved == game._replace(round=2, score=-5)
    assert saved.bots == ("tycoon",) * 3
    assert moves(db, saved) == [["draw", "add jr 2", "end"], []]
    assert json.loads(events.since(db, saved.id)[0].text) == {"blue": []}


def test_a_retry_doubles_nothing(db, ann):
    game = start(db, ann, "dallas")
    add(db, ann, game.id, DAY, after=1, moves=["a", "b"], deal="{}")
    with pytest.raises(Stale):
        add(db, ann, game.id, DAY, after=1, moves=["a", "b"], deal="{}")
    ending = {"after": 3, "moves": ["c"], "result": games.Result(1, won=True)}
    assert add(db, ann, game.id, DAY, **ending).points == 3
    with pytest.raises(ValueError, match="is over"):
        add(db, ann, game.id, DAY, **ending)
    assert moves(db, game) == [["a", "b"], ["c"]]
    assert lines(db, "points", "points", "games") == [(1, "Ann", 3, 1)]


@pytest.mark.parametrize("after", [0, 1, 2, 4])
def test_what_does_not_follow_is_refused(db, ann, after):
    game = start(db, ann)
    add(db, ann, game.id, DAY, moves=["a"], deal="{}")
    with pytest.raises(Stale):
        add(db, ann, game.id, DAY, after=after, moves=["other"])
    assert moves(db, game) == [["a"], []]


def test_nobody_writes_to_anothers_game_or_a_finished_one(db, ann):
    game = start(db, ann)
    with pytest.raises(ValueError, match="has no game"):
        add(db, caller(db, "Bob"), game.id, DAY, moves=["a"])
    finish(db, ann, game)
    with pytest.raises(ValueError, match="is over"):
        add(db, ann, game.id, DAY, moves=["more"])
    with pytest.raises(ValueError, match="is over"):
        games.save(db, BOOK, ann, game.id, 2, games.Progress([Event(Kind.TAKE_BACK)]), DAY)


def test_one_saved_game_of_each_kind_beside_the_daily_deal(db, ann):
    started = [
        start(db, ann, game, daily=daily) for game in ("demented", "dallas") for daily in (False, True)
    ]
    now = games.status(db, ann, DAY)
    assert sorted(now.games.values()) == started
    assert len({game.seed for game in started}) == 4
    with pytest.raises(Refused, match="saved game"):
        start(db, ann)


def test_games_per_day_spares_the_daily_deal(db, ann):
    demented(db, ann, 0, daily=True, per_day=2)
    demented(db, ann, 0, per_day=2)
    assert games.status(db, ann, DAY, 2).games_left == 1
    dallas(db, ann, True, per_day=2)
    with pytest.raises(Refused, match="tomorrow"):
        start(db, ann, per_day=2)
    start(db, ann, "dallas", daily=True, per_day=2)
    start(db, ann, day=NEXT_DAY, per_day=2)
    assert games.status(db, ann, DAY).games_left is None


def test_a_hint_unranks_demented_dealer(db, ann):
    for daily in (False, True):
        game = start(db, ann, daily=daily)
        games.mark_hinted(db, BOOK, ann, game.id, DAY)
        add(db, ann, game.id, DAY, score=5)
        assert finish(db, ann, game, 1000) == standings.Earned()
    assert lines(db, "money") == closed_lines(db, "daily-demented") == []


def test_the_first_hint_in_dallas_is_one_loss(db, ann):
    game = start(db, ann, "dallas")
    games.mark_hinted(db, BOOK, ann, game.id, DAY)
    assert lines(db, "points", "points", "wins", "losses") == [(1, "Ann", -1, 0, 1)]
    games.mark_hinted(db, BOOK, ann, game.id, DAY)
    finish(db, ann, game, won=True)
    assert lines(db, "points", "points", "wins", "losses") == [(1, "Ann", -1, 0, 1)]


def test_a_hinted_daily_dallas_stays_a_loss_at_the_score_it_had(db, ann):
    game = start(db, ann, "dallas", daily=True)
    add(db, ann, game.id, DAY, score=7)
    games.mark_hinted(db, BOOK, ann, game.id, DAY)
    add(db, ann, game.id, DAY, score=50)
    finish(db, ann, game, 99, won=True)
    assert lines(db, "daily-dallas", "wins", "money", span="day") == [(1, "Ann", 0, 7)]


def test_the_daily_seed_is_shared_but_depends_on_the_install(db, ann, tmp_path):
    seed = daily_seed(db, "demented", DAY)
    assert start(db, ann, daily=True).seed == start(db, caller(db, "Bob"), daily=True).seed == seed
    assert daily_seed(db, "demented", NEXT_DAY) != seed
    with closing(database.connect(tmp_path / "other.db", write=True)) as other:
        assert daily_seed(other, "demented", DAY) != seed


def test_the_daily_try_is_spent_at_the_deal(db, ann):
    start(db, ann, daily=True)
    with pytest.raises(Refused, match="had your try"):
        start(db, ann, daily=True)
    start(db, ann, day=NEXT_DAY, daily=True)


def test_a_new_account_may_play_the_daily_deal_at_once(db):
    zed = players.register(db, "Zed", "hash", DAY)
    assert start(db, zed, daily=True).daily == DAY
    start(db, zed, day=NEXT_DAY, daily=True)


def test_midnight_closes_an_unfinished_try(db, ann):
    for name in ("demented", "dallas"):
        game = start(db, ann, name, daily=True)
        add(db, ann, game.id, DAY, moves=["a"], score=6000)
        assert score_tables.table(db, BOOK.contests[f"daily-{name}"], "day", DAY, ann.id)[-2:] == ([], None)
        assert games.status(db, ann, NEXT_DAY).games == {}
        with pytest.raises(DayClosed):
            add(db, ann, game.id, NEXT_DAY, moves=["b"])
        closed = closed_lines(db, f"daily-{name}", "money", "wins")
        assert closed == [(1, "Ann", 6000, 0)]
    assert career(db, ann.id, "dallas", DAY).games == 0
    assert career(db, ann.id, "demented", NEXT_DAY).best_money == 6000
    assert career(db, ann.id, "dallas", NEXT_DAY)[:2] == (1, 0)
    assert len(games.latest(db, ann.id, NEXT_DAY, 5)) == 2
