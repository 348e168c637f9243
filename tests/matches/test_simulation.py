import pytest

from door.store.events import Kind
from tests.matches.simulation import simulate

CALLERS = ("join", "move", "race", "hang_up", "killed", "rematch", "solo")
FAIRNESS = ("lose_line", "call_off", "mute", "pry", "follow_link", "play_slow")
MISHAPS = ("wrong_clock", "quiet_week", "restore", "copy_back")
SYSOP = ("ban", "pardon", "delete", "merge", "close")
ENDINGS = ("rated", "dallas played out", "demented played out")


@pytest.mark.soak
async def test_many_players_and_tables_through_wrong_clocks_copies_and_restores(tmp_path):
    happened = await simulate(tmp_path, 1, 1200)
    everything = (*Kind, *(f"to {deed}" for deed in (*CALLERS, *FAIRNESS, *SYSOP, *MISHAPS)), *ENDINGS)
    assert [each for each in everything if not happened[each]] == []
