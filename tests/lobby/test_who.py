"""The callers' page of who is on, over a real socket, with a store that the test fills."""

import asyncio
import re
import time
from datetime import date
from random import Random

import pytest

from door.calls.call import Call
from door.clock import Clock
from door.lines.line import Way
from door.lines.stream import StreamLine
from door.lobby import who
from door.lobby.entry import make_services
from door.play.session import Session
from door.settings import Settings
from door.store import players, presence
from door.store.threads import Store
from door.workers.bot_pool import BotPool
from tests.support.program import tcp_pair
from tests.support.terminal import SocketTerminal


def come_on(db, names, process):
    for number, name in enumerate(names):
        player, now = players.register(db, name, "hash", date(2026, 3, 14)), time.time()
        entry = presence.Entry(number, *player[:3], "ssh", "", "", "192.0.2.1", now, now, "playing Dallas")
        presence.renew(db, process, now)
        presence.report(db, process, presence.Report(0, [entry], [], []))


@pytest.fixture
async def looking(tmp_path):
    """Ann at the page, among eleven others. Gives her terminal, the store, and whom she has invited."""
    settings, invited = Settings(tmp_path), []
    services = make_services(settings, await Store.open(settings.store_path), Clock(), Random(1), BotPool())
    ann = await services.store.write(players.register, "Ann", "hash", date(2026, 3, 14))
    await services.store.write(come_on, [f"Caller {letter}" for letter in "ABCDEFGHJKM"], 1)
    near, far = tcp_pair()
    line = StreamLine(Way.TELNET, settings.limits, lambda line: None)
    await line.connect(far)
    session, terminal = Session(services, Call(line), "cp437"), SocketTerminal(near)
    await session.sign_in(ann)

    async def invite(session, player):
        invited.append(player)

    task = session.call.start(who.show_who(session, invite))
    yield terminal, services.store, invited
    terminal.close()
    await asyncio.wait([task, line.closed])
    await services.close()


def key_of(terminal, name):
    return re.search(rf"(\w) +{name}", terminal.text)[1]


async def test_a_key_invites_the_same_player_however_the_list_moves(looking):
    terminal, store, invited = looking
    await asyncio.to_thread(terminal.expect, "11 callers, page 1 of 2")
    key = key_of(terminal, "Caller M")
    await store.write(come_on, ["Newcomer"], 2)
    await asyncio.to_thread(terminal.expect, "Newcomer +SSH +playing Dallas")
    assert key_of(terminal, "Caller M") == key != key_of(terminal, "Newcomer")
    await asyncio.to_thread(terminal.press, f"{key}N", "page 2 of 2")
    assert invited == [(await store.read(players.look_up, "Caller M")).account.player]
    await store.write(presence.sign_off, 1, [])
    await asyncio.to_thread(terminal.expect, r"1 caller\n(.*\n)*.*Last callers.*\n.*Caller M")
    assert "192.0.2.1" not in terminal.text
