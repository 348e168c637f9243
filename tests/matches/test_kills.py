import pytest

from tests.matches.kills import Game


@pytest.mark.soak
def test_every_move_that_was_shown_is_there_once_however_processes_are_killed(install):
    game = Game(install, seed=1, target_keys="T").play(chance=0.7, most_kills=8)

    game.check_the_record()
    assert game.tally["kills"] >= 8
    assert game.tally["screens checked"] > game.tally["kills"]
