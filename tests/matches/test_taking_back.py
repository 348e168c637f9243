"""Taking back is limited, and costs whoever catches up no more than the moves did."""

import json

import pytest

from door.games.dallas.match import MOST_TAKE_BACKS, DallasState
from door.matches.state import Setup
from door.store.errors import Refused
from door.store.events import Event, Kind
from door.store.games import Mode
from engine.dallas.round import Round
from tests.support.saves import dallas
from tests.support.staging import Staged, events_of, moves, players

FORM = "form oil200 oil300 oil500"
STACKED = dallas(
    "oil200 oil300 oil500 land200 land300 land500 estate200 cattle500 cattle800 cattle1000", "jr"
)


@pytest.fixture
async def match(floor, one):
    """Seat 0 has drawn, and can form Oil."""
    two = floor.player("Ann"), floor.player("Bob")
    table = await floor.table(one, *two)
    floor.db.execute("UPDATE events SET text = ?", (json.dumps(STACKED["rounds"][0]),))
    fresh = await floor.process()
    (match, _), _ = [await floor.sit(fresh, table, each) for each in two]
    await match.play(0, "draw")
    return match


async def test_take_backs_are_limited_in_a_turn_and_not_in_the_next(match):
    for _ in range(MOST_TAKE_BACKS):
        await match.play(0, FORM)
        await match.take_back(0)
    await match.play(0, FORM)
    with pytest.raises(Refused, match="That move stands"):
        await match.take_back(0)

    await match.play(0, "discard estate200")
    await match.play(1, "draw", "form cattle500 cattle800 cattle1000")
    await match.take_back(1)
    assert [each.owner for each in match.view(1).investments] == [0]


async def test_several_moves_are_taken_back_one_at_a_time(match):
    views = []
    for move in (FORM, "form land200 land300 land500"):
        views.append(match.view(0))
        await match.play(0, move)
    for view in reversed(views):
        await match.take_back(0)
        assert match.view(0) == view


def test_catching_up_plays_each_stored_move_once(monkeypatch):
    # As a store from before the limit may hold.
    history = [*events_of(STACKED), moves("draw"), *[moves(FORM), Event(Kind.TAKE_BACK)] * 300]
    played, play = [], Round.play
    monkeypatch.setattr(Round, "play", lambda round, move: played.append(move) or play(round, move))

    state = DallasState(Setup((None, None), "", Mode.RANKED)).after(history)
    assert len(played) == 1 + 300 and len(state.taken_back) == MOST_TAKE_BACKS
    assert state.record()["rounds"][0]["moves"] == ["draw"]


def test_the_other_player_hears_once_of_a_move_taken_back_many_times(install):
    ann, bob = players(install, "Ann", "Bob")
    table = Staged(ann, bob, record=STACKED).happen(moves("draw"))
    table.happen(*[moves(FORM), Event(Kind.TAKE_BACK)] * 100, moves("discard estate200")).settle()
    caller = bob.at_table("While you were away")
    assert caller.text.count("Taken back") == 1
    caller.press("\r", "Trading row")


@pytest.mark.parametrize("between", ["\n", "\r", "\x0b", "\x85", "\u2028"])
async def test_one_move_is_one_move(floor, match, between):
    with pytest.raises(Refused, match="one line"):
        await match.play(0, f"discard estate200{between}draw")
    with pytest.raises(Refused, match="not a move"):
        await match.play(0, " quit ")
    assert floor.kinds(match.table.id) == ["deal", "moves"]
