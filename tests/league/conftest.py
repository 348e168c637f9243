from functools import cache

import pytest

from door.league import referee
from door.matches import dailies
from tests.league.boards import League
from tests.support.depth import THOROUGH

_house, _replay = cache(dailies.play_house), cache(dailies.replay)


@pytest.fixture
def league(tmp_path, monkeypatch):
    if not THOROUGH:  # or every board plays the same games through again
        monkeypatch.setattr(referee, "play_house", _house)
        monkeypatch.setattr(
            referee, "replay", lambda match, daily, moves: _replay(match, daily, tuple(moves))
        )
    return League(tmp_path)


@pytest.fixture
def board(league):
    """On the league's first day."""
    board = league.add("Copper Kettle")
    league.pass_days()
    return board
