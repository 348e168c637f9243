"""A bug of ours never destroys a game: it stays as it is, and its player or the sysop may end it."""

import pytest

from door.games.dallas.match import DallasState
from door.matches.match import Unreadable
from door.matches.state import State
from door.store import ratings
from door.store.tables import reading, seating
from door.store.tables.model import Need, Stage
from tests.matches.floor import DAY, HOUR, each_take_a_turn, take_turn
from tests.support import saves
from tests.support.staging import Staged, players

SECRET = "Seat 1 holds no oil200."
BUG = f"""
from door.matches.state import State
def after(state, events): raise ValueError({SECRET!r})
State.after = after
"""


@pytest.fixture
def two(floor):
    return floor.player("Ann"), floor.player("Bob")


def fails(*args):
    raise ValueError(SECRET)


async def test_a_fault_in_a_screen_that_follows_a_match_harms_nobody(floor, one, other, two, caplog):
    table, heard = await floor.table(one, *two), []
    (match, _), _ = [await floor.sit(one, table, each) for each in two]
    followed = await other.match(table)
    with followed.listeners.including(fails), followed.listeners.including(lambda: heard.append(1)):
        await take_turn(match, match.turn)
        assert (await other.match(table)).events == match.events

    assert heard and reading.get(floor.db, table).stage is Stage.PLAYING
    assert "ValueError" in caplog.text and SECRET not in caplog.text


async def test_a_table_outlasts_a_fault_in_replaying_it(floor, one, two, monkeypatch, caplog):
    table = await floor.table(one, *two)
    floor.now += 3 * DAY
    fresh = await floor.process()
    with monkeypatch.context() as patch:
        patch.setattr(DallasState, "_apply", fails)
        await fresh.scheduler.sweep()
        with pytest.raises(Unreadable):
            await floor.sit(fresh, table, two[0])
    assert floor.kinds(table) == ["deal", "fresh"] and f"table {table} cannot be replayed" in caplog.text
    assert SECRET not in caplog.text

    floor.now += HOUR
    match, seat = await floor.sit(fresh, table, two[0])
    await each_take_a_turn((match, seat), await floor.sit(fresh, table, two[1]))
    await match.give_up(seat)
    assert [row.name for row in ratings.top(floor.db, "dallas")] == ["Bob", "Ann"]


@pytest.mark.parametrize("game", ["dallas", "demented"])
async def test_no_time_runs_out_at_a_table_that_cannot_be_opened(floor, one, two, monkeypatch, game):
    table, fresh = await floor.table(one, *two, game=game), await floor.process()
    with monkeypatch.context() as patch:
        patch.setattr(State, "after", fails)
        for _ in range(7):
            floor.now += DAY
            await fresh.scheduler.sweep()
    floor.now += DAY
    await fresh.scheduler.sweep()
    match, _ = await floor.sit(fresh, table, two[0])
    assert not match.over and "missed" not in floor.kinds(table)


@pytest.mark.parametrize("damage", ["text = '{'", "text = '{}'", "kind = 'no such'"])
async def test_a_damaged_table_holds_up_no_other_and_the_sysop_can_end_it(floor, one, two, damage):
    damaged, sound = [await floor.table(one, *two) for _ in range(2)]
    floor.db.execute(f"UPDATE events SET {damage} WHERE game_id = ?", (damaged,))
    floor.now += 3 * DAY
    fresh = await floor.process()
    await fresh.scheduler.sweep()
    assert floor.missed(sound) and reading.get(floor.db, damaged).stage is Stage.PLAYING

    seating.close(floor.db, damaged, fresh.now(), floor.clock.today())
    await fresh.scheduler.sweep()
    match, seat = await floor.sit(fresh, damaged, two[0])
    assert match.table.called_off and match.table.seats[seat].need is Need.RESULT


def test_a_player_keeps_a_table_that_cannot_be_opened_or_ends_it(install):
    ann, bob = players(install, "Ann", "Bob")
    Staged(ann, bob, record=saves.dallas("", "")).settle()
    install.prelude = BUG
    caller = ann.at_table("cannot be opened").press("\r", "table.s number")
    assert install.query("SELECT stage FROM tables") == [("playing",)]
    caller.press("1", "Keep this game").press("e", "has been called off")
    assert install.query("SELECT stage, rated FROM tables") == [("over", 0)]


def test_a_save_outlasts_a_fault_in_replaying_it(install):
    saves.save_game(install, saves.demented("2 3 4 5 6 7", "A A A A K K K K Q", "12"))
    install.prelude = BUG
    install.door().press("1", "cannot be opened").press("\r", "Carry on your game")
    assert "cannot be replayed" in install.log and SECRET not in install.log

    install.prelude = ""
    install.door().press("1", "Which box")
    assert install.moves() == ["1", "2"]


def test_a_player_may_end_a_save_that_cannot_be_opened(install):
    saves.save_game(install, saves.demented("2 3 4 5 6 7", "A A A A K K K K Q", "12"))
    install.query("UPDATE events SET text = '{' WHERE number = 1")
    install.door().press("1", "Keep this game").press("e", "Seven rounds").press("1", "Press Enter to deal")
    assert install.query("SELECT given_up FROM seats") == [(1,)]
