"""How long a boast is kept."""

from door.store import boasts
from tests.matches.floor import DAY, Floor


async def test_boasts_go_after_30_days_but_not_for_a_wrong_clock(tmp_path):
    async def left():
        floor.note_time()
        await tables.scheduler.sweep()
        return [boast.text for boast in boasts.every(floor.db)]

    async with Floor(tmp_path) as floor:
        tables = await floor.process()
        floor.note_time()
        boasts.add(floor.db, floor.player("Ann"), floor.clock.today(), "1", "First")

        floor.error = 365 * DAY
        floor.note_time()
        boasts.add(floor.db, floor.player("Bob"), floor.clock.today(), "2", "Second")
        assert await left() == ["First", "Second"]

        floor.error = 0
        floor.note_time()
        floor.pass_time(30 * DAY, [tables])
        assert await left() == ["First", "Second"]
        floor.pass_time(DAY, [tables])
        assert await left() == []
