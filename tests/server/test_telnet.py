"""What the telnet port says, and what it makes of odd things said to it."""

import random
import re
import struct
import zlib

import pytest

from tests.support.program import Install
from tests.support.servers import bare_caller, limited, plays, read_until
from tests.support.terminal import DO, DONT, IAC, NAWS, SB, SE, TTYPE, WILL, WONT

BINARY, ECHO, SGA, LINEMODE, NEW_ENVIRON, MCCP2, MCCP3, MXP = (
    bytes([code]) for code in (0, 1, 3, 34, 39, 86, 87, 91)
)


def sub(body):
    return IAC + SB + body + IAC + SE


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    install = Install(tmp_path_factory.mktemp("telnet"))
    yield limited(install, input_bytes_per_second=100_000)
    install.close()


def test_a_client_that_answers_nothing_is_greeted_and_offered_character_mode(server):
    with server.connect() as sock:
        opening = read_until(sock, b"Your name")
    greeting = opening.index(b"Double Dealer")
    assert IAC + WILL + ECHO in opening[:greeting] and IAC + WILL + SGA in opening[:greeting]
    assert greeting < opening.index(b"\x1b[6n"), "the greeting waits for no answer"


@pytest.mark.parametrize(("name", "encoding"), [("ansi", "cp437"), ("xterm-256color", "utf-8")])
def test_each_terminal_gets_its_own_character_set(server, name, encoding):
    assert "─".encode(encoding) * 3 in server.guest(name=name, encoding=encoding).raw


def test_only_the_options_that_a_game_needs_are_taken_up(server):
    caller = server.call().expect("Your name")
    offers = (NEW_ENVIRON, LINEMODE, MCCP2, MCCP3, MXP)
    caller.name = None
    caller.press(b"".join(IAC + verb + option for option in offers for verb in (WILL, DO)) + b"A")
    asked = {command[2:3] for command in caller.commands if command[1:2] in (DO, WILL, SB)}
    assert asked == {BINARY, ECHO, SGA, TTYPE, NAWS}
    assert {IAC + verb + option for option in offers for verb in (WONT, DONT)} <= set(caller.commands)


ODD = {
    "echo offered": IAC + WILL + ECHO,
    "timing mark": IAC + WILL + b"\x06" + IAC + WONT + b"\x06",
    "logout": IAC + DO + b"\x12" + IAC + DONT + b"\x12",
    "two-byte commands": b"".join(IAC + bytes([code]) for code in (240, 241, 242, 245, 246, 249, 65)),
    "empty subnegotiations": sub(b"") * 20_000,
    "interrupted subnegotiation": IAC + SB + TTYPE + b"xx" + IAC + WILL + SGA,
    "six-byte size": sub(NAWS + b"\0\x50\0\x18\0\0"),
    "no size": sub(NAWS + bytes(4)),
    "huge size": sub(NAWS + IAC * 8),
    "bare terminal type": sub(TTYPE),
    "environment": sub(NEW_ENVIRON + b"\0\0USER\1root") * 100,
    "MXP": sub(MXP + b"junk") * 100,
}


@pytest.mark.parametrize("odd", ODD.values(), ids=ODD)
def test_an_odd_command_is_neither_typed_nor_logged(server, odd):
    caller = server.call().expect("Your name")
    caller.press(b"Al" + odd + b"ice", ": Alice\n")
    assert all(re.search("is listening|came in|left", line) for line in server.install.log.splitlines())


def test_a_command_may_come_a_byte_at_a_time(server):
    caller = server.call().expect("Your name")
    bystander = server.call().expect("Your name")
    for byte in sub(NAWS + struct.pack("!HH", 60, 20)):
        caller.send(bytes([byte]))
        bystander.press("x")  # by when the server has read that byte
    caller.expect("smaller than 80x24")


def test_a_run_of_new_sizes_costs_one_repaint_at_most(server):
    with bare_caller(server) as sock:
        sock.sendall(b"".join(sub(NAWS + struct.pack("!HH", 90 + step, 30)) for step in range(100)) + b"\r")
        assert read_until(sock, b"What will it be").count(b"Your name") <= 1


def test_a_first_ctrl_v_is_not_taken_for_tls(server):
    with server.connect() as sock:
        sock.sendall(b"\x16\r")
        read_until(sock, b"What will it be")


def test_compressed_input_is_never_inflated(server):
    with bare_caller(server) as sock:
        sock.sendall(IAC + DO + MCCP3 + sub(MCCP3) + zlib.compress(b"Z" * 100) + b"\x08" * 30 + b"Plain\r")
        assert b"ZZZ" not in read_until(sock, b"Register it")


def test_random_commands_crash_nothing(server):
    rng = random.Random(7)
    alphabet = [255] * 12 + [*range(236, 255), 250, 240, 0, 1, 3, 6, 18, 24, 31, 34, 39, 86, 87, 65]
    for _ in range(40):
        with bare_caller(server) as sock:
            sock.sendall(bytes(rng.choices(alphabet, k=500)))
    plays(server.guest())
    assert "Traceback" not in server.install.log
