"""A system clock that is wrong for up to a day, under a running process or under doors that come and go."""

from datetime import timedelta

import pytest

from door.store import careers, dailies, games, league, players, room, seasons, timekeeping, tokens
from door.store.room import AddressBan
from door.store.tables import chat, reading, seating
from door.store.tables.model import Stage, Terms
from tests.matches.floor import DAY, HOUR, Floor, take_turn
from tests.store import helpers
from tests.support.depth import many
from tests.support.saves import BOOK

YEAR = 365 * DAY
ERRORS = [7 * DAY, 80 * YEAR + HOUR, -90, -7 * DAY, *many([], [YEAR, -HOUR, -DAY, -50 * YEAR])]


@pytest.fixture(params=["server", "doors"])
async def board(request, tmp_path):
    async with Floor(tmp_path) as floor:
        floor.clock.timezone = "UTC"  # where it is eight in the morning
        yield await Board(floor, request.param).start()


@pytest.fixture
async def doors(tmp_path):
    async with Floor(tmp_path) as floor:
        floor.clock.timezone = "UTC"
        yield await Board(floor, "doors").start()


class Board:
    """Ann and Bob have a slow game, a duel and a forming table, and each has an hour left."""

    def __init__(self, floor, way):
        self.floor, self.db, self.clock, self.way, self.log = floor, floor.db, floor.clock, way, []

    async def start(self):
        self.tables = tables = await self.floor.process()
        await self.wait(0)
        self.ann, self.bob = self.floor.player("Ann"), self.floor.player("Bob")
        self.forming = await tables.write(
            seating.open_table, self.ann, Terms("dallas"), tables.circumstances()
        )
        await self.wait(4 * DAY, steadily=True)
        self.game = await self.floor.table(tables, self.ann, self.bob)
        self.duel = await self.floor.table(tables, self.ann, self.bob, game="demented")
        await self.wait(3 * DAY - HOUR, steadily=True)
        return self

    async def wait(self, seconds, steadily=False):
        """And then there is a call. `steadily`, there has been one every few hours."""
        steps = -(-seconds // (6 * HOUR)) if steadily else 1
        for _ in range(steps):
            self.floor.now += seconds / steps
            self.log += self.floor.note_time(afresh=self.way == "doors")
            for _ in range(3):
                await self.tables.scheduler.sweep()

    async def set_clock(self, error):
        self.floor.error = error
        await self.wait(0)

    def hours_left(self):
        dues = (reading.get(self.db, each).due for each in (self.game, self.duel, self.forming))
        return [due and round((due - self.tables.now()) / HOUR, 2) for due in dues]

    def missed(self):
        return [self.floor.missed(each) for each in (self.game, self.duel)]

    async def move(self):
        match = await self.tables.match(self.game)
        seat = match.table.seats[match.turn]
        async with self.tables.visit(self.game, self.ann if seat.name == "Ann" else self.bob, lambda: None):
            await take_turn(match, seat.number)
        await self.tables.idle()


@pytest.mark.parametrize("error", ERRORS)
async def test_tables_keep_their_time_through_a_wrong_clock(board, error):
    await board.set_clock(error)
    assert board.hours_left() == [1, 1, 1] and len(board.log) == 1
    await board.move()
    await board.wait(HOUR // 2)
    await board.set_clock(0)
    assert board.hours_left() == [71.5, 0.5, 0.5] and board.missed() == [0, 0] and len(board.log) == 2
    assert board.clock.now() == board.floor.now


@pytest.mark.parametrize("error", [90, HOUR, DAY])
async def test_a_running_process_sees_the_smallest_leap_and_a_live_turn_keeps_its_time(tmp_path, error):
    async with Floor(tmp_path) as floor:
        tables, people = await floor.process(), (floor.player("Ann"), floor.player("Bob"))
        floor.note_time()
        table = await floor.table(tables, *people, live=True)
        for player in people:
            await floor.sit(tables, table, player)
        await tables.scheduler.sweep()
        left = reading.get(floor.db, table).due - tables.now()
        for floor.error in (error, 0):
            assert timekeeping.has_jumped(floor.clock) and floor.note_time()
            assert reading.get(floor.db, table).due - tables.now() == left, "even before it has looked"
            await tables.scheduler.sweep()
        assert set(floor.kinds(table)) == {"deal", "came"}


@pytest.mark.parametrize("error", ERRORS)
async def test_a_timed_ban_holds_while_the_clock_is_wrong(board, error):
    db, clock = board.db, board.clock

    def ban(reason, seconds):
        room.ban(db, clock.now(), AddressBan(reason, seconds and clock.now() + seconds, reason))

    def in_force():
        return {each.reason for each in room.orders(db, clock.now()).bans}

    for reason, seconds in (
        ("over", -1),
        ("short", HOUR),
        ("long", 2 * DAY),
        ("lifted", HOUR),
        ("ever", None),
    ):
        ban(reason, seconds)
    await board.set_clock(error)
    ban("meanwhile", HOUR)
    assert room.unban(db, clock.now(), "lifted")
    assert in_force() == {"short", "long", "ever", "meanwhile"}
    await board.wait(2 * HOUR)
    assert in_force() == {"long", "ever"}
    await board.wait(2 * DAY, steadily=True)
    assert error < 0 or in_force() == {"ever"}


@pytest.mark.parametrize("error", ERRORS)
async def test_what_is_done_under_a_wrong_clock_is_dated_rightly_afterwards(board, error):
    db, clock, today = board.db, board.clock, board.clock.today()
    helpers.demented(db, board.ann, 100, day=today - timedelta(1))
    token = tokens.issue(db, board.bob, clock.now())
    room.ban(db, clock.now(), AddressBan("192.0.2.1/32", clock.now() + DAY, "before"))
    chat.say(db, board.ann, board.game, "Before", clock.now())
    await board.set_clock(error)

    helpers.demented(db, board.ann, 500, day=clock.today())
    newcomer = players.register(db, "Cy", "hash", clock.today())
    room.ban(db, clock.now(), AddressBan("192.0.2.2/32", clock.now() + DAY, "meanwhile"))
    chat.say(db, board.ann, board.game, "Meanwhile", clock.now())
    seasons.begin(db, "Spring", clock.today())
    assert tokens.sign_in(db, token, 0, clock.now())
    await board.set_clock(0)

    assert helpers.lines(db, "money", "money", span="day", today=today) == [(1, "Ann", 500)]
    assert careers.days_in_a_row(db, board.ann.id, today) == 2
    assert players.take_lease(db, newcomer.id).registered == today
    assert [ban.expires - clock.now() for ban in room.orders(db, clock.now()).bans] == [DAY, DAY]
    assert [line.text for line in chat.latest(db, board.game)] == ["Before", "Meanwhile"]
    assert board.floor.in_the_future() == []


async def test_a_daily_deal_played_early_gives_away_no_cards_and_spends_no_try(board):
    db, today = board.db, board.clock.today()
    later = today + timedelta(7)
    seed = helpers.daily_seed(db, "demented", today)
    await board.set_clock(7 * DAY)
    helpers.demented(db, board.ann, 500, day=later, daily=True)
    early = helpers.start(db, board.bob, "dallas", later, daily=True)
    await board.set_clock(0)
    assert helpers.daily_seed(db, "dallas", later) != early.seed
    assert helpers.daily_seed(db, "demented", today) == seed
    assert games.status(db, board.ann, later).games == games.status(db, board.bob, later).games == {}
    assert helpers.lines(db, "daily-demented", span="day", today=later) == []
    assert board.floor.in_the_future() == []


async def test_a_league_joined_under_a_wrong_clock_begins_tomorrow(board):
    db, clock, tomorrow = board.db, board.clock, board.clock.today() + timedelta(1)
    await board.set_clock(YEAR)
    league.join(db, "Prairie", bytes(32), clock.today() + timedelta(1), "0" * 16)
    league.wait(db, "ddaaaaaa.ddl", 1, clock.now(), "it is still arriving")
    league.refuse(db, league.Trouble(clock.now(), "ddbbbbbb.ddl", "it is for another league"))
    await board.set_clock(0)
    assert (
        helpers.daily_seed(db, "dallas", tomorrow)
        == dailies.from_secret(BOOK, bytes(32), "dallas", tomorrow).seed
    )
    assert board.floor.in_the_future() == ["league.first_day"]


async def test_doors_cannot_tell_a_day_too_many_but_give_it_back(doors):
    await doors.move()
    today = doors.clock.today()
    await doors.set_clock(DAY)
    dailies.reveal(doors.db, [today])
    seed = helpers.daily_seed(doors.db, "dallas", today)
    helpers.demented(doors.db, doors.ann, 500, day=doors.clock.today())
    await doors.set_clock(0)
    assert doors.hours_left()[0] == 72 and doors.floor.in_the_future() == []
    assert not games.status(doors.db, doors.bob, today).why_not("dallas", games.Mode.DAILY)
    assert helpers.daily_seed(doors.db, "dallas", today) != seed


async def test_a_quiet_week_is_put_off_by_a_day_and_costs_a_turn_begun_since_nothing(doors):
    await doors.move()
    await doors.wait(7 * DAY)
    assert doors.clock.now() == doors.floor.now
    assert timekeeping.trusted(doors.db, doors.clock.now()) == doors.floor.now - 7 * DAY
    table = await doors.floor.table(doors.tables, doors.ann, doors.bob)
    await doors.wait(DAY - 1)
    assert doors.missed()[0] == 0
    await doors.wait(1)
    assert doors.missed()[0] == 1 and timekeeping.trusted(doors.db, doors.clock.now()) == doors.floor.now
    await doors.wait(2 * DAY, steadily=True)
    assert not doors.floor.missed(table)


async def test_a_board_with_one_call_a_week_gets_everything_done(doors):
    room.ban(doors.db, doors.clock.now(), AddressBan("192.0.2.1/32", doors.clock.now() + DAY, ""))
    chat.say(doors.db, doors.ann, doors.game, "Hello?", doors.clock.now())
    for _ in range(12):
        await doors.wait(7 * DAY)
    assert reading.unfinished(doors.db) == []
    assert doors.db.execute("SELECT 1 FROM address_bans UNION SELECT 1 FROM chat").fetchall() == []


async def test_a_closed_week_does_not_count_once_it_is_believed(doors):
    room.close(doors.db, doors.clock.now(), 0, "")
    await doors.wait(7 * DAY)
    room.reopen(doors.db, doors.clock.now())
    await doors.move()
    await doors.wait(DAY)
    assert doors.hours_left()[0] == 48


@pytest.mark.parametrize("error", [YEAR, -YEAR])
async def test_a_closing_under_a_wrong_clock_holds_when_it_is_put_right(board, error):
    await board.set_clock(error)
    room.close(board.db, board.clock.now(), 0, "")
    await board.wait(2 * HOUR)
    await board.set_clock(0)
    assert room.closure(board.db).began == board.floor.now - 2 * HOUR
    room.reopen(board.db, board.clock.now())
    await board.wait(0)
    assert board.hours_left() == [1, 1, 1]


async def test_a_clock_that_stays_behind_is_believed_after_a_day_and_rewrites_no_history(board):
    await board.move()
    today = board.clock.today()
    helpers.demented(board.db, board.ann, 500, day=today)
    await board.set_clock(-YEAR)
    assert "365 days behind" in timekeeping.finding(board.db, board.clock)
    await board.wait(DAY, steadily=True)
    assert board.clock.now() == board.floor.now - YEAR and board.hours_left()[0] == 48
    assert timekeeping.finding(board.db, board.clock) is None
    assert helpers.lines(board.db, "money", "money", span="day", today=today) == [(1, "Ann", 500)]


async def test_a_restore_gives_every_table_its_whole_time(doors):
    doors.floor.now += 30 * DAY
    doors.clock.calibration = None
    timekeeping.restored(doors.db, None, doors.clock, BOOK)
    await doors.wait(0)
    assert doors.hours_left() == [72, 72, 168] and doors.log == []
    assert reading.get(doors.db, doors.forming).stage is Stage.FORMING


async def test_a_duel_whose_clock_starts_afresh_can_still_be_joined(doors):
    tables = doors.tables
    duel = await tables.write(seating.open_table, doors.ann, Terms("demented"), tables.circumstances())
    await doors.wait(7 * DAY)
    doors.clock.calibration = None
    timekeeping.restored(doors.db, None, doors.clock, BOOK)
    await doors.wait(DAY)
    await tables.write(seating.join, doors.bob, duel, tables.circumstances())
    assert doors.floor.kinds(duel).count("join") == 2


@pytest.mark.parametrize(
    "steps",  # each is the clock's error, and the quiet spell before the next call
    [
        [(DAY, 0), (DAY, 13 * HOUR)],
        [(20 * HOUR, 0), (40 * HOUR, 0)],
        [(DAY, 0), (8 * DAY, 0)],
        [(7 * DAY, 0), (7 * DAY + 20 * HOUR, 0)],
        [(47 * HOUR, 0), (DAY, 0)],
    ],
)
async def test_a_clock_that_is_put_right_is_recognised_after_a_second_gap(doors, steps):
    await doors.move()
    for doors.floor.error, quiet in steps:
        await doors.wait(quiet)
        helpers.demented(doors.db, doors.ann, 500, day=doors.clock.today())
    await doors.set_clock(0)
    assert "come back" in doors.log[-1] and doors.clock.now() == doors.floor.now
    assert doors.floor.in_the_future() == [] and doors.missed()[0] == 0
