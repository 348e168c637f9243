from tests.tables.simulation import simulate


async def test_many_players_and_tables_under_a_clock_that_jumps_about(tmp_path):
    happened = await simulate(tmp_path, 1, 900)
    for kind in ("moves", "take back", "missed", "stand-in", "give up", "went", "rated", "dallas played out"):
        assert happened[kind], kind
