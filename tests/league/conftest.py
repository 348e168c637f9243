import pytest

from tests.league.boards import League


@pytest.fixture
def league(tmp_path):
    return League(tmp_path)


@pytest.fixture
def board(league):
    """On the league's first day."""
    board = league.add("Copper Kettle")
    league.pass_days()
    return board
