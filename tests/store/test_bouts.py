"""The record against each bot."""

from door.store import bouts, games, sysop
from tests.store.helpers import DAY, DEAL, caller
from tests.support.saves import add


def play(db, player, bots, won, **options):
    game = games.start(db, player, "dallas", DEAL, DAY, bots=bots, **options)
    add(db, player, game.id, DAY, moves=["quit"], result=games.Result(0, won))


def test_a_game_counts_once_for_each_kind_of_bot_and_only_if_it_is_ranked(db):
    ann = caller(db, "Ann")
    play(db, ann, ["miser", "tycoon", "miser"], True)
    play(db, ann, ["miser"], False)
    play(db, ann, ["miser"], True, mode=games.Mode.PRACTICE)
    play(db, ann, ["wildcatter"] * 2, True, mode=games.Mode.DAILY)
    assert bouts.of(db, ann.id) == {"miser": (1, 1), "tycoon": (1, 0)}


def test_merged_players_records_add_up(db):
    ann, bob = caller(db, "Ann"), caller(db, "Bob")
    play(db, ann, ["miser"], True)
    play(db, bob, ["miser", "sooner"], False)
    sysop.merge(db, bob.id, ann.id, DAY)
    assert (bouts.of(db, ann.id), bouts.of(db, bob.id)) == ({"miser": (1, 1), "sooner": (0, 1)}, {})
