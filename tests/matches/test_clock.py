"""Deadlines, absences and the closed door, under a clock that the test turns."""

import pytest

from door.matches.turn_clock import AWAY_SECONDS, BANK_SECONDS, TURN_SECONDS
from door.store import room
from door.store.errors import Refused
from door.store.tables import reading, seating
from door.store.tables.model import Need, Stage, Terms
from tests.matches.floor import DAY, HOUR, take_turn


class Pair:
    """Two players at a table, who can come and go. `first` is the seat that plays first."""

    def __init__(self, floor, tables):
        self.floor, self.tables, self.visits = floor, tables, {}

    async def start(self, played=False, **terms):
        """Once both have `played` a turn, a missed one no longer calls the game off."""
        people = [self.floor.player("Ann"), self.floor.player("Bob")]
        self.id = await self.floor.table(self.tables, *people, **terms)
        self.match = await self.tables.match(self.id)
        self.people = {self.match.table.seat_of(each.id).number: each for each in people}
        self.first, self.second = self.match.turn, 1 - self.match.turn
        for seat in self.people:
            await self.come(seat)
        for seat in (self.first, self.second) if played else ():
            await take_turn(self.match, seat)
        return self

    async def come(self, seat, tables=None):
        self.visits[seat] = (tables or self.tables).visit(self.id, self.people[seat], lambda: None)
        await self.visits[seat].__aenter__()

    async def go(self, seat):
        await self.visits.pop(seat).__aexit__(None, None, None)
        await self.tables.idle()

    async def wait(self, seconds):
        self.floor.pass_time(seconds, [self.tables])
        for _ in range(3):
            await self.tables.scheduler.sweep()
            await self.tables.idle()

    @property
    def missed(self):
        return self.floor.missed(self.id)


@pytest.fixture
async def pair(floor, one):
    pair = Pair(floor, one)
    yield pair
    for seat in list(pair.visits):
        await pair.go(seat)


async def test_a_slow_turn_has_three_days_and_then_the_stand_in_finishes_it(pair):
    await pair.start(played=True)
    await pair.match.play(pair.first, "draw")
    place = (0, len(pair.match.view(pair.first).history))
    await pair.wait(3 * DAY - 1)
    assert pair.missed == 0
    await pair.wait(1)
    assert pair.missed == 1 and pair.match.stood_in == (place,)


async def test_a_board_that_was_down_for_a_month_costs_one_turn(pair):
    await pair.start(played=True)
    await pair.wait(30 * DAY)
    assert pair.missed == 1


async def test_a_clock_that_steps_back_costs_nothing(pair):
    await pair.start(live=True)
    await pair.wait(-DAY)
    await take_turn(pair.match, pair.first)
    await pair.wait(TURN_SECONDS)
    assert pair.missed == 0 and pair.match.clock.bank(pair.first) == BANK_SECONDS


async def test_three_missed_turns_in_a_row_give_the_game_up(pair):
    match = (await pair.start(played=True)).match
    for turns in range(1, 7):
        while match.waits_on(pair.second):
            await take_turn(match, pair.second)
        assert not match.gave_up
        await (take_turn(match, pair.first) if turns == 3 else pair.wait(3 * DAY))
    assert (match.gave_up, pair.missed) == ((pair.first,), 5)


async def test_the_bank_is_for_the_whole_game(pair):
    match = (await pair.start(live=True)).match
    await pair.wait(TURN_SECONDS + 100)
    await take_turn(match, pair.first)
    while match.waits_on(pair.second):
        await take_turn(match, pair.second)
    await pair.wait(TURN_SECONDS + 19)
    assert pair.missed == 0
    await pair.wait(1)
    assert pair.missed == 1


async def test_a_player_who_goes_is_waited_for_with_their_clock_stopped(pair):
    await pair.start(live=True)
    await pair.wait(30)
    await pair.go(pair.first)
    await pair.wait(AWAY_SECONDS - 1)
    await pair.come(pair.first)
    assert pair.match.clock.deadline - pair.tables.now() == TURN_SECONDS + BANK_SECONDS - 30
    await pair.go(pair.first)
    with pytest.raises(Refused):
        await pair.match.stop_waiting(pair.second, stand_in=True)
    await pair.wait(1)
    assert pair.match.clock.undecided and pair.missed == 0


@pytest.mark.parametrize("stand_in", [True, False])
async def test_then_those_present_choose_and_the_absent_player_loses_no_game(pair, stand_in):
    match = (await pair.start(live=True)).match
    await pair.go(pair.first)
    await pair.wait(AWAY_SECONDS)
    await match.stop_waiting(pair.second, stand_in=stand_in)
    for _ in range(4):
        await pair.wait(1)
        await take_turn(match, pair.second)

    assert match.clock.live == reading.get(pair.floor.db, pair.id).live == stand_in
    assert bool(match.stood_in) == stand_in and not match.gave_up
    await pair.come(pair.first)
    assert not match.clock.covered


async def test_a_lost_line_stops_the_clock_until_it_is_back(pair):
    await pair.start(live=True)
    for alive, seconds in ((False, AWAY_SECONDS - 1), (True, TURN_SECONDS)):
        pair.tables.attendance.set_line(pair.people[pair.first], pair.id, alive=alive)
        await pair.tables.idle()
        await pair.wait(seconds)
        assert (pair.match.clock.paused, pair.match.table.seats[pair.first].here) == (not alive, alive)
    assert pair.match.clock.deadline - pair.tables.now() == BANK_SECONDS


async def test_a_table_that_everyone_has_left_is_slow(pair):
    await pair.start(live=True)
    for seat in (pair.first, pair.second):
        await pair.go(seat)
    await pair.wait(2 * DAY)
    assert not pair.match.clock.live and pair.missed == 0


async def test_a_killed_process_counts_as_gone_from_when_it_was_last_heard_of(pair, other):
    await pair.start(live=True)
    await pair.go(pair.first)
    await pair.come(pair.first, other)
    await pair.wait(AWAY_SECONDS - 1)
    assert pair.match.clock.paused and not pair.match.table.seats[pair.first].here and pair.missed == 0


async def test_a_machine_that_was_suspended_costs_no_live_turn(pair, floor):
    await pair.start(live=True)
    floor.now += HOUR
    await pair.tables.scheduler.sweep()  # which takes its own callers for gone
    await pair.tables.lease.renew(lambda db, process: None)
    await pair.tables.idle()
    await pair.wait(0)
    assert pair.missed == 0 and all(seat.here for seat in pair.match.table.seats)


async def test_a_player_who_is_first_to_look_is_held_to_the_deadline(pair, floor):
    await pair.start(played=True)
    await pair.go(pair.first)
    floor.now += 3 * DAY
    await pair.come(pair.first)
    assert pair.missed == 1


@pytest.mark.parametrize(("game", "days"), [("dallas", 7), ("demented", 3)])
async def test_entry_closes_on_time_though_nobody_has_looked(floor, one, game, days):
    table = await one.write(seating.open_table, floor.player("Ann"), Terms(game), one.circumstances())
    floor.now += days * DAY
    with pytest.raises(Refused, match="has closed"):
        await one.write(seating.join, floor.player("Bob"), table, one.circumstances())


async def test_clocks_stand_still_while_the_door_is_closed(pair, floor):
    await pair.start(played=True)
    room.close(floor.db, floor.now, HOUR, "")
    await pair.wait(10 * DAY)
    room.reopen(floor.db, floor.now)
    await pair.wait(3 * DAY - HOUR - 1)
    assert pair.missed == 0
    await pair.wait(1)
    assert pair.missed == 1


async def test_an_unstarted_table_lapses_after_a_week(floor, one):
    ann = floor.player("Ann")
    table = await one.write(seating.open_table, ann, Terms("dallas"), one.circumstances())
    for seconds, stage in ((7 * DAY - 1, Stage.FORMING), (1, Stage.OVER)):
        floor.now += seconds
        await one.scheduler.sweep()
        assert reading.get(floor.db, table).stage is stage
    assert reading.needs_of(floor.db, ann.id) == [(table, Need.RESULT)]
    assert reading.listing(floor.db, None).tables == []
