"""Real sockets, with the beats counted off by the test."""

import asyncio
import socket
import sys

import pytest

from door.calls.call import Call
from door.calls.pulse import BEAT_SECONDS, SILENT_BEATS, Pulse
from door.lines.line import Way
from door.lines.stream import StreamLine
from door.settings.model import Limits

QUESTION, ANSWER = b"\x1b[6n", b"\x1b[24;1R"


class Far:
    """The caller's end of a line whose pulse is being taken."""

    async def connect(self, *, ansi=True, way=Way.NODE):
        with socket.create_server(("127.0.0.1", 0)) as listener:
            self.sock = socket.create_connection(listener.getsockname())
            self.line = StreamLine(way, Limits(), lambda line: None)
            await self.line.connect(listener.accept()[0])
        self.sock.setblocking(False)
        self.call, self.told, self.urgent = Call(self.line), [], True
        self.pulse = Pulse(self.call, self.told.append, urgent=lambda: self.urgent, ansi=ansi).__enter__()

    def beats(self, count):
        for _ in range(count):
            self.pulse._timer.cancel()
            self.pulse._beat()

    async def send(self, data, until):
        self.sock.send(data)
        async with asyncio.timeout(10):
            while not until():
                await asyncio.sleep(0)

    async def hears(self):
        return await asyncio.get_running_loop().sock_recv(self.sock, 100)


@pytest.fixture
async def far():
    far = Far()
    yield far
    far.pulse.__exit__()
    far.sock.close()
    far.line.close()
    await far.line.closed


async def test_a_terminal_that_stops_answering_is_away_within_25_seconds_and_any_byte_brings_it_back(far):
    await far.connect()
    assert await far.hears() == QUESTION
    await far.send(ANSWER, lambda: far.call.answers)
    far.beats(SILENT_BEATS - 1)
    assert (await far.hears(), far.told) == (QUESTION, [])
    far.beats(1)
    assert far.told == [False] and SILENT_BEATS * BEAT_SECONDS <= 25

    await far.send(ANSWER, lambda: far.told == [False, True])

    assert (far.call.keys_ahead, far.call.ending) == (0, None)
    assert far.call.report is None  # which would change the character set


@pytest.mark.parametrize(("ansi", "sent"), [(True, QUESTION), (False, b"")])
async def test_one_that_never_answers_is_asked_once_at_most_and_is_not_taken_for_gone(far, ansi, sent):
    await far.connect(ansi=ansi)
    far.beats(5 * SILENT_BEATS)
    far.line.send(b"!")
    heard = b""
    while not heard.endswith(b"!"):
        heard += await far.hears()
    assert (heard, far.told) == (sent + b"!", [])


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux says when a machine was last heard from")
async def test_it_is_away_once_its_machine_acknowledges_nothing(far, monkeypatch):
    await far.connect(ansi=False)
    assert far.line._transport.get_extra_info("socket").getsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE)
    assert 0 <= far.line.unacknowledged_for() < 10
    monkeypatch.setattr(far.line, "unacknowledged_for", lambda: 20)
    far.beats(1)
    assert far.told == [False]


async def test_a_silent_line_stays_away_when_its_table_turns_slow(far):
    await far.connect()
    await far.send(ANSWER, lambda: far.call.answers)
    far.beats(SILENT_BEATS)
    far.urgent = False
    far.beats(2)
    assert far.told == [False]

    await far.send(ANSWER, lambda: far.told == [False, True])
    far.beats(2 * SILENT_BEATS)
    assert far.told == [False, True]
