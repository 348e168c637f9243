"""The released store's unfinished games carry on as they would have."""

from contextlib import closing
from random import Random

import pytest

from door.catalog import GAMES
from door.matches import records, solo
from door.matches.resources import Resources
from door.settings import Settings
from door.store import careers, games, players
from door.store.threads import Store
from door.workers.bot_pool import BotPool
from engine.dallas import bots
from tests.released.readings import PLAYERS, READ, TODAY
from tests.support.clocks import held_at

SAVES = {save["id"]: (number, save) for number, player in PLAYERS.items() for save in player["saves"]}


@pytest.fixture
async def resources(path):
    with closing(await Store.open(path)) as store:
        yield Resources(store, BotPool(), lambda: Settings(path.parent), held_at(TODAY), Random(1), GAMES)


def sign_in(db, player):
    number, name, alias = db.execute(
        "SELECT number, name_key, alias_key FROM callers WHERE player = ?", (player,)
    ).fetchone()
    return players.sign_in_caller(db, "local", number, name, alias, TODAY)


async def resume(resources, game_id):
    """As the menu would find it."""
    number, save = SAVES[game_id]
    player = await resources.store.write(sign_in, number)
    status = await resources.store.read(games.status, player, TODAY)
    kept = status.saved(save["game"], games.Mode.DAILY if save["daily"] else games.Mode.RANKED)
    assert (kept.id, kept.score, kept.round, kept.hinted) == (
        game_id,
        save["score"],
        save["round"],
        save["hinted"],
    )
    return await solo.resume(GAMES[kept.game], resources, player, kept)


async def stored(resources, match):
    return await resources.store.read(records.record, match.saved, GAMES)


async def test_every_save_is_where_it_was_left_and_takes_a_further_step(resources):
    for game_id, (_, save) in SAVES.items():
        match = await resume(resources, game_id)
        assert await stored(resources, match) == save["record"]
        if match.between_rounds():
            await match.next_round(0)
        elif save["game"] == "demented":
            await match.play(0, match.view(0).moves()[0])
        else:
            await match.play(0, bots.plan("wildcatter", match.view(0), Random(0))[0])
        assert await stored(resources, match) != save["record"]


@pytest.mark.parametrize("game_id", READ["played on"], ids=lambda id: SAVES[int(id)][1]["level"])
async def test_from_mid_turn_the_bots_reply_as_the_released_ones_did(resources, game_id):
    match, played_on = await resume(resources, int(game_id)), READ["played on"][game_id]
    before = SAVES[int(game_id)][1]["record"]["rounds"][-1]["moves"]
    for seat, move in played_on:
        if seat == 0:
            await match.play(0, move)
            while match.bot_to_move:
                await match.advance()
    assert (await stored(resources, match))["rounds"][-1]["moves"] == before + [move for _, move in played_on]


async def test_a_move_saved_mid_turn_can_be_taken_back(resources):
    (game_id,) = (id for id in map(int, READ["played on"]) if SAVES[id][1]["level"] == "greenhorn")
    match = await resume(resources, game_id)
    await match.play(0, READ["played on"][str(game_id)][0][1])
    await match.take_back(0)
    assert await stored(resources, match) == SAVES[game_id][1]["record"]


async def test_a_hinted_game_of_dallas_is_not_lost_twice(resources):
    ((game_id, player),) = ((id, number) for id, (number, save) in SAVES.items() if save["hinted"])
    await (await resume(resources, game_id)).give_up(0)
    own = await resources.store.read(careers.of, player, "dallas")
    assert (own.games, own.points) == tuple(
        PLAYERS[player]["page"][key] for key in ("dallas_games", "points")
    )


async def test_the_days_deal_is_the_same_for_those_who_come_after_the_upgrade(resources):
    tries = [save for _, save in SAVES.values() if save["daily"]]
    assert len(tries) == 2
    player = await resources.store.write(players.sign_in_caller, "local", 99, "Latecomer", None, TODAY)
    for save in tries:
        seats = [save["level"]] * save["opponents"]
        match = await solo.start(GAMES[save["game"]], resources, player, games.Mode.DAILY, seats)
        dealt = (await stored(resources, match))["rounds"][0]
        assert dealt | {"moves": []} == save["record"]["rounds"][0] | {"moves": []}
