"""Which games are worth a draft of tomorrow's paper."""

from door.store import feats, gazette
from tests.store.helpers import DAY, caller, finish, start


def test_a_feat_stands_out_until_a_greater_one_and_not_for_equalling_it(db):
    def game_with(name, weight):
        player = caller(db, name)
        game = start(db, player, "demented")
        finish(db, player, game)
        feats.keep(db, game.id, [feats.Feat("near miss", 0, weight, {})], DAY)
        return game.id

    games = [game_with("Ann", 34), game_with("Bob", 34)]
    assert [gazette.stands_out(db, game) for game in games] == [True, False]
    games.append(game_with("Cal", 35))
    assert [gazette.stands_out(db, game) for game in games] == [False, False, True]
