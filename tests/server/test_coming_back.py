"""Calling again: to a seat of one's own, too often, after a flood, and after time has run out."""

import asyncio
from unittest.mock import Mock, patch

import pytest

from door.lines.endings import Ending
from door.lines.limits import RateLimit
from door.lines.line import Way
from door.lines.stream import StreamLine
from door.server.admission import Admission
from door.settings.model import Limits
from tests.support.program import free_port, tcp_pair
from tests.support.servers import limited, plays, read_to_end, told
from tests.support.terminal import PATIENCE


@pytest.mark.parametrize(
    ("limit", "words"), [("callers", "is full"), ("callers_per_address", "too many calls")]
)
def test_a_player_takes_the_seat_that_their_dead_line_holds(install, limit, words):
    server = limited(install, **{limit: 1})
    dead = server.register("Ace")
    stranger = server.call().expect("take over a call of your own")
    stranger.send("\r")
    told(stranger, words)
    plays(server.log_in("Ace"))
    told(dead, "called in again")


def test_so_does_a_board_s_caller_and_another_is_given_time_to_read_why_not(install):
    port = free_port()
    board = '[[rlogin.boards]]\nname = "Kettle"\naddresses = ["127.0.0.1"]'
    install.settings(f"[limits]\ncallers = 1\n[rlogin]\nport = {port}\n{board}")
    server = install.serve()
    dead = server.rlogin(port, "", "Ace").expect("Press Enter")
    other = server.rlogin(port, "", "Bob").expect(r"(?s)is full.*Press\sa\skey")
    assert not other.ended
    other.send("x")
    other.until_closed()
    server.rlogin(port, "", "Ace").expect("Press Enter")
    assert "Press a key" not in dead.until_closed().text


def test_one_address_may_call_and_register_only_so_often(install):
    server = limited(install, calls_per_minute=2, registrations_per_hour=1)
    server.register("Ace")
    second = (
        server.call().expect("Your name").press("Bob\ry\rtumbleweed\rtumbleweed\r", "Too many new players")
    )
    assert b"called too often" in read_to_end(server.connect())
    server.register("Cal", source="127.0.0.2")
    second.press("\r", "What will it be")
    assert install.query("SELECT name FROM players") == [("Ace",), ("Cal",)]


def test_a_rate_limit_comes_back_with_time_and_a_refusal_spends_nothing():
    with patch("door.lines.limits.time.monotonic", return_value=0) as now:
        limit = RateLimit(2, 60)
        assert [limit.spend("a") for _ in range(3)] == [True, True, False]
        assert not limit.spend("b", cost=3) and limit.spend("b", cost=2)
        now.return_value = 31
        assert [limit.spend("a") for _ in range(2)] == [True, False]
        now.return_value = 3600
        assert [limit.spend("a") for _ in range(3)] == [True, True, False]
        limit.most = 0
        assert limit.spend("a")


async def test_a_flooder_s_next_call_is_not_heard_at_once():
    admission, calls = Admission(Limits, 100), []

    async def ring(keys):
        near, far = tcp_pair()
        line = StreamLine(Way.TELNET, Limits(), lambda line: calls.append(admission.answer(line, listen)))
        line.hold_input = Mock(wraps=line.hold_input)
        with near:
            near.send(keys)
            await line.connect(far)
            await asyncio.wait_for(line.closed, PATIENCE)
        return line.hold_input.called, calls[-1].ending

    async def listen(call):
        await call.take()

    with patch("door.server.admission._COOL_OFF_SECONDS", 1), patch("door.lines.stream._PARTING_SECONDS", 0):
        assert await ring(b"x" * 20_000) == (False, Ending.FLOODED)
        assert await ring(b"x") == (True, Ending.QUIT)


def test_call_minutes_run_out(install):
    caller = limited(install, call_minutes=3).guest().expect("3 min left")
    install.clock.leap(3 * 60)
    told(caller, "Your time is up")
