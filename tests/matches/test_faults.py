"""A table goes on fairly when processes die, clocks jump, or the table beside it is damaged."""

import asyncio
import os
import sys

import pytest

from door.games.dallas.match import DallasMatch
from door.matches.background import Background
from door.matches.tables import Tables
from door.matches.turn_clock import AWAY_SECONDS
from door.store import presence, sysop
from door.store.errors import Refused
from door.store.tables import attendance, reading, seating
from door.store.tables.model import Need, Offer, SeatState, Stage, Terms
from door.workers import detached
from tests.matches.floor import DAY, HOUR, take_turn
from tests.support.clocks import held_at
from tests.support.saves import BOOK


@pytest.fixture
def two(floor):
    return floor.player("Ann"), floor.player("Bob")


async def bots_to_play(floor, tables, host):
    """A table whose first cards are still to be dealt."""
    terms = Terms("dallas", others=(Offer(bot="yardstick"),))
    return await tables.write(
        seating.open_table, host, terms, tables.circumstances()._replace(most_tables=99)
    )


@pytest.mark.parametrize("first_back", ["sweep", "player", "command"])
async def test_a_killed_server_costs_no_live_turn_whoever_looks_first(floor, one, two, first_back):
    ids = [await floor.table(one, *two, live=True) for _ in range(3)]
    for table in ids:
        for player in two:
            presence.renew(floor.db, 1, floor.now)
            attendance.came(floor.db, 1, player, table, floor.now)
    await one.scheduler.sweep()

    floor.now += HOUR
    for table in ids:
        if first_back == "player":
            await floor.sit(one, table, two[0])
        elif first_back == "command":
            await one.scheduler.move_on(table)
    await one.scheduler.sweep()

    assert [(reading.get(floor.db, each).live, "missed" in floor.kinds(each)) for each in ids] == [
        (False, False)
    ] * 3


async def test_no_stand_in_plays_a_live_game_for_someone_who_never_saw_it_start(floor, one, two):
    host, guest = two
    table = await floor.table(one, host, guest, live=True)
    match, seat = await floor.sit(one, table, guest)
    await take_turn(match, seat)
    floor.pass_time(AWAY_SECONDS, [one])
    await one.scheduler.sweep()
    assert not match.clock.undecided and not match.clock.live


async def test_one_who_has_given_up_does_not_keep_a_table_live_by_looking_on(floor, one, two):
    cy = floor.player("Cy")
    table = await floor.table(one, *two, cy, live=True)
    async with one.visit(table, two[0], lambda: None) as match:
        async with one.visit(table, cy, lambda: None):
            await match.give_up(match.table.seat_of(cy.id).number)
        await one.idle()
        await floor.sit(one, table, cy)
    await one.idle()
    assert not match.clock.live


@pytest.mark.parametrize("game", ["dallas", "demented"])
async def test_a_clock_that_steps_back_and_is_put_right_costs_nothing(floor, one, two, game):
    table = await one.write(seating.open_table, two[0], Terms(game), one.circumstances())
    back = 400 * DAY
    floor.now -= back * (game == "demented")
    await one.write(seating.join, two[1], table, one.circumstances())
    (match, _), _ = [await floor.sit(one, table, each) for each in two]
    if game == "dallas":
        floor.now -= back
        await take_turn(match, match.turn)
    floor.now += back + HOUR
    await one.scheduler.sweep()
    assert "missed" not in floor.kinds(table)


async def test_deadlines_are_kept_however_many_tables_are_pacing_their_bots(floor, one, two, monkeypatch):
    monkeypatch.setattr("door.matches.scheduler.BOT_SECONDS", HOUR)
    late = await floor.table(one, *two)
    one.start()
    for number in range(21):
        player = floor.player(f"P{number}")
        match, seat = await floor.sit(one, await floor.table(one, player, bots=["yardstick"]), player)
        await take_turn(match, seat)
    await one.idle()
    floor.now += 3 * DAY
    await one.scheduler.sweep()
    assert floor.missed(late)


async def test_a_fault_at_one_table_puts_it_off_and_holds_up_no_other(floor, one, two, monkeypatch, caplog):
    faulty, sound = [await bots_to_play(floor, one, two[0]) for _ in range(2)]
    advance, secret = DallasMatch.advance, "The bot holds no oil200."

    async def fails(match):
        if match.table.id == faulty:
            raise ValueError(secret)
        return await advance(match)

    with monkeypatch.context() as patch:
        patch.setattr(DallasMatch, "advance", fails)
        await one.scheduler.sweep()
        await one.scheduler.sweep()
    assert floor.kinds(sound) and not floor.kinds(faulty) and len(caplog.records) == 1
    assert "ValueError" in caplog.text and secret not in caplog.text
    floor.now += HOUR
    await one.scheduler.sweep()
    assert floor.kinds(faulty)


async def test_sweeping_goes_on_after_a_fault_and_with_nothing_due(one, monkeypatch):
    monkeypatch.setattr("door.matches.scheduler.SWEEP_SECONDS", 0.001)
    tables, outcomes, done = Tables(one.resources, one.lease), [RuntimeError("a bug"), None], asyncio.Event()

    async def sweep():
        if not outcomes:
            done.set()
        elif fault := outcomes.pop(0):
            raise fault

    tables.scheduler.sweep = sweep
    tables.start()
    await asyncio.wait_for(done.wait(), 5)
    await tables.close()


async def test_work_for_a_table_that_a_restore_has_removed_is_not_tried_for_ever(one, caplog):
    chores = Background()
    chores.do("catch up", lambda: one.match(99))
    chores.do("move on", lambda: one.scheduler.move_on(99))
    await chores.idle()
    assert not caplog.records  # as there is for each try that will be repeated


async def test_the_bulletins_are_not_rewritten_for_each_move_of_the_last_caller(floor, one, two):
    scored = []
    one.resources.scored = lambda: scored.append(True)
    floor.push_async_callback(one.close)
    table = await floor.table(one, *two)
    (match, _), _ = [await floor.sit(one, table, each) for each in two]
    await match.give_up(1 - match.turn)
    await take_turn(match, match.turn)
    assert len(scored) == 1


async def test_giving_up_duels_is_no_way_round_the_limit_on_tables(floor, one, two):
    at = one.circumstances()._replace(most_tables=1)
    table = await one.write(seating.open_table, two[0], Terms("demented"), at)
    match, seat = await floor.sit(one, table, two[0])
    await match.give_up(seat)
    with pytest.raises(Refused, match="as many tables"):
        seating.open_table(floor.db, two[0], Terms("demented"), at)
    seating.join(floor.db, two[1], table, at)
    seating.open_table(floor.db, two[0], Terms("demented"), at)


async def test_a_rematch_that_lapsed_can_be_offered_again(floor, one, two):
    db, at, table = floor.db, one.circumstances(), await floor.table(one, *two)
    seating.call_off(db, table, at.today)
    seating.call_off(db, seating.rematch(db, two[0], table, at), at.today)
    assert reading.get(db, seating.rematch(db, two[0], table, at)).stage is Stage.FORMING


async def test_a_rematch_leaves_open_the_seats_of_players_since_merged_or_banned(floor, one, two):
    cy, di = floor.player("Cy"), floor.player("Di")
    db, at, table = floor.db, one.circumstances(), await floor.table(one, *two, cy, di)
    seating.call_off(db, table, at.today)
    sysop.merge(db, BOOK, cy.id, two[1].id, held_at(at.today))
    sysop.set_banned(db, BOOK, di.id, True, floor.clock)
    again = reading.get(db, seating.rematch(db, two[0], table, at))
    assert again.seat_of(two[1].id).state is SeatState.INVITED and again.open_seats == 2


async def test_a_merge_into_a_banned_player_gives_the_seats_up(floor, one, two):
    table, banned = await floor.table(one, *two), floor.player("Cy")
    sysop.set_banned(floor.db, BOOK, banned.id, True, floor.clock)
    sysop.merge(floor.db, BOOK, two[0].id, banned.id, floor.clock)
    await one.scheduler.sweep()
    assert reading.get(floor.db, table).seat_of(banned.id).given_up


async def test_the_host_is_reminded_while_any_seat_is_still_declined(floor, one, two):
    db, at, cy = floor.db, one.circumstances(), floor.player("Cy")
    table = seating.open_table(db, cy, Terms("dallas", others=tuple(Offer(each.id) for each in two)), at)
    for player in two:
        seating.leave(db, player, table, at.now, at.today)
    for seat, wants in ((1, [(table, Need.DECLINED)]), (2, [])):
        seating.change_seats(db, cy, table, {seat: Offer()}, at)
        assert reading.needs_of(db, cy.id) == wants


@pytest.mark.skipif(sys.platform == "win32", reason="it has no process groups")
def test_a_notify_that_hangs_is_stopped_with_what_it_started(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    detached.run(["sh", "-c", 'exec >"$0"; (sleep 5; echo still here) & wait', str(pipe)], "{}", 0.3)
    os.set_blocking(reader, True)
    with open(reader) as held:
        assert held.read() == ""
