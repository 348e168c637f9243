"""The parts that take turns or keep a count, with nobody on a real line."""

import asyncio
import logging
import time
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from door.calls import journal
from door.clock import DAY, Clock
from door.presence import call_list, timekeeper
from door.presence.room import Room
from door.store import lease, presence, room, timekeeping
from door.store.threads import Store
from door.ui import notices
from tests.support.saves import BOOK


class Guest:
    name, player, doing = "Guest", None, "at the menu"

    def __init__(self):
        line = SimpleNamespace(way="telnet", address="192.0.2.1")
        self.call = SimpleNamespace(line=line, who=journal.Who(), time_limits=SimpleNamespace(idle_for=0))


@pytest.fixture
async def store(tmp_path):
    store = await Store.open(tmp_path / "doubledealer.db")
    yield store
    store.close()


async def lists(store, doings):
    async with asyncio.timeout(30):
        while [call.doing for call in await store.read(presence.everyone, time.time())] != doings:
            await asyncio.sleep(0.01)


async def test_the_list_is_true_however_its_changes_fall_into_batches(store, monkeypatch):
    monkeypatch.setattr(call_list, "_BATCH", 3)
    monkeypatch.setattr(call_list, "_GATHER_SECONDS", 0)
    held = lease.Lease(store, Clock())
    ours, guests = call_list.CallList(store, Clock(), held, lambda: None), [Guest() for _ in range(20)]
    ours.open()
    for guest in guests:
        ours.add(guest)
    for guest in guests[:13]:
        ours.remove(guest)
    for guest in guests[15:]:
        guest.doing = "playing"
        ours.update(guest)
    await lists(store, ["at the menu"] * 2 + ["playing"] * 5)

    await store.write(presence.sign_off, held.process, [])  # as when another takes it for dead
    ours.remove(guests[13])
    await lists(store, ["at the menu"] + ["playing"] * 5)
    await ours.close()
    await lists(store, [])


@pytest.mark.parametrize("asked_first", [False, True])
async def test_a_roll_call_is_answered_at_once_even_by_a_door_that_is_just_starting(
    store, monkeypatch, asked_first
):
    monkeypatch.setattr(call_list, "_GATHER_SECONDS", 60)
    ours = Room(store, Clock())
    if asked_first:
        await store.write(room.call_the_roll, time.time() + 60)  # however slow this machine is
    await ours.open(lambda: None)
    ours.show(Guest())
    if not asked_first:
        await store.write(room.call_the_roll, time.time())
        ours.read_orders_again()
    await lists(store, ["at the menu"])
    await ours.close()


async def test_a_quiet_process_keeps_saying_that_it_lives(store, monkeypatch):
    monkeypatch.setattr(lease, "RENEW_SECONDS", 0.01)
    monkeypatch.setattr(call_list, "_GATHER_SECONDS", 0)
    ours, beats = call_list.CallList(store, Clock(), lease.Lease(store, Clock()), lambda: None), set()
    ours.open()
    ours.add(Guest())
    async with asyncio.timeout(30):
        while len(beats) < 3:
            beats.update(await store.read(lambda db: db.execute("SELECT seen FROM processes").fetchall()))
    await ours.close()


async def test_a_ban_is_in_force_again_when_another_process_finds_the_clock_put_right(store, monkeypatch):
    system, steady = [1_800_000_000.0], time.monotonic
    clock = Clock("", lambda: system[0] + steady(), steady)
    ours = Room(store, clock)
    keeper = timekeeper.Timekeeper(store, clock, BOOK, ours.read_orders_again)
    await store.write(room.ban, clock.now(), room.AddressBan("192.0.2.1/32", clock.now() + DAY, ""))
    await keeper.open()
    keeper.close()
    system[0] += 365 * DAY
    await keeper.open()
    keeper.close()

    system[0] -= 365 * DAY
    await store.write(timekeeping.note, Clock("", clock.system), BOOK)
    await ours.open(lambda: None)
    assert not ours.refusal("192.0.2.1"), "by its own time, which is still wrong"
    await keeper.open()
    async with asyncio.timeout(30):
        while not ours.refusal("192.0.2.1"):
            await asyncio.sleep(0)
    keeper.close()
    await ours.close()


async def test_refusals_are_rationed_and_the_rest_are_counted(caplog):
    caplog.set_level(logging.INFO)
    limited = journal._LimitedLog("refusals", 60, most=3, most_from_one=2)
    with patch("time.monotonic", return_value=0) as now:
        for origin, text in ["a1", "a1", "a2", "a3", "b4", "c5"]:
            limited.log(origin, text)
        now.return_value = 61
        for _ in range(2):
            await asyncio.sleep(0)
        limited.log("a", "1")
    assert caplog.messages == ["1", "2", "4", "3 more refusals in 60 s were not logged", "1"]


def test_a_long_notice_takes_turns_on_the_status_line_and_stays_until_read(monkeypatch):
    clock = SimpleNamespace(now=1.0)
    monkeypatch.setattr(notices, "time", SimpleNamespace(monotonic=lambda: clock.now))
    speech, board, shown = " ".join(f"word{n}" for n in range(30)), notices.Notices(), []
    board.add("Closing soon.", "closing")
    board.add("Staying open.", "closing")
    board.add(speech, speech)
    while not board.are_read():
        shown.append(board.one_line())
        clock.now += board.turns_in()
    assert max(map(len, shown)) <= 78
    assert " ".join(shown).replace(" ...", "") == f"{speech} Staying open."
    board.add("It is your turn.", "turn")
    assert not board.are_read()
    board.drop("turn")  # as a table does, before it has shown
    assert board.are_read()
