from door.store.events import Kind
from tests.matches.simulation import simulate

CALLERS = ("join", "move", "race", "hang_up", "killed", "clock_steps_back", "rematch")
SYSOP = ("ban", "pardon", "delete", "merge", "close")
ENDINGS = ("rated", "dallas played out", "demented played out")


async def test_many_players_and_tables_under_a_clock_that_jumps_about(tmp_path):
    happened = await simulate(tmp_path, 1, 1200)
    everything = (*Kind, *(f"to {deed}" for deed in (*CALLERS, *SYSOP)), *ENDINGS)
    assert [each for each in everything if not happened[each]] == []
