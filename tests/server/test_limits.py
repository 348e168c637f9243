"""Past each limit a caller gets a short message and a prompt close, and nobody else notices."""

import socket

import pytest

from tests.support.servers import (
    ANSI,
    bare_caller,
    eventually,
    limited,
    plays,
    read_to_end,
    read_until,
    sockets,
    told,
)
from tests.support.terminal import IAC, SB, TTYPE

REDRAW = b"\x0c"


def test_a_full_server_turns_callers_away_until_a_seat_is_free(install):
    server = limited(install, callers=2)
    waiting = server.call().expect("Your name")
    stays, leaves = server.guest(), server.guest(source="127.0.0.2")
    told(server.call(source="127.0.0.3"), "is full")
    waiting.send("\r")
    told(waiting, "is full")
    leaves.press("Q").until_closed()
    server.guest(source="127.0.0.3")
    plays(stays)


def test_one_address_gets_only_its_share_unless_it_is_a_listed_board(install):
    install.settings(
        '[limits]\ncallers_per_address = 2\n[[rlogin.boards]]\nname = "Kettle"\naddresses = ["127.0.0.9"]'
    )
    server = install.serve()
    first, _ = server.guest(), server.guest()
    told(server.call(), "too many calls from your address")
    server.guest(source="127.0.0.2")
    for _ in range(3):
        server.guest(source="127.0.0.9")
    plays(first)


def test_silent_connections_take_no_seat_make_no_player_and_push_out_only_each_other(install):
    server = limited(install, callers=1, silent_connections=4)
    typing = server.call().expect("Your name").press("Al", "Al")
    silent = [bare_caller(server, source=f"127.0.1.{number}") for number in range(1, 11)]
    for sock in silent[:7]:
        assert b"Too many connections are waiting" in read_to_end(sock)
    plays(typing.press("\r", "Register it").press("g\r", "What will it be"))
    assert install.query("SELECT * FROM players") == []


def test_scanners_that_type_leave_a_newcomer_time_to_start(install):
    server = limited(install, silent_connections=6)
    noisy = [bare_caller(server, b"root", b"root") for _ in range(6)]
    newcomer = server.call().expect("Your name")
    noisy += [bare_caller(server, b"root", b"root") for _ in range(2)]
    newcomer.press("\r", "What will it be")


def test_one_address_cannot_fill_the_porch(install):
    server = limited(install, callers_per_address=2, silent_connections=4)
    other = server.call(source="127.0.0.2").expect("Your name")
    crowd = [bare_caller(server) for _ in range(8)]
    assert b"Too many connections are waiting" in read_to_end(crowd[0])
    other.press("\r", "What will it be")


def test_a_connection_has_so_long_for_a_first_key_and_so_long_to_log_in(install):
    server = limited(install, first_key_seconds=100, login_seconds=200)
    playing = bare_caller(server, b"\r", b"What will it be")
    silent, slow = bare_caller(server), bare_caller(server, b"Al\ry\r", b"Choose a password")
    install.clock.leap(110)
    assert b"No key was pressed for too long" in read_to_end(silent)
    install.clock.leap(100)
    assert b"Logging in took too long" in read_to_end(slow)
    playing.sendall(b"1")
    read_until(playing, b"deal")


def test_an_idle_caller_is_warned_and_then_let_go(install):
    caller = limited(install, idle_seconds=400).guest()
    install.clock.leap(340)
    caller.expect("Still there").send("x")
    caller.until(lambda: "Still there" not in caller.text, "the warning went")
    install.clock.leap(400)
    told(caller, "No key was pressed for too long")


def test_a_call_has_the_length_that_the_sysop_gives_it(install):
    caller = limited(install, call_minutes=2).guest()
    caller.expect("2 min.*Time is nearly up")


@pytest.mark.parametrize(
    ("flood", "words"),
    [
        (b"x" * 600_000, b"Too much input"),
        (b"\xff\xfd\x22" * 200_000, b"Too much input"),
        (IAC + SB + TTYPE + b"x" * 300, b"overlong command"),
    ],
    ids=["keys", "options", "subnegotiation"],
)
def test_a_flood_is_told_why_it_ends_although_its_input_is_unread(install, flood, words):
    server = install.serve()
    other, flooder = server.guest(), bare_caller(server)
    flooder.sendall(flood)
    assert words in read_to_end(flooder)
    plays(other)


def test_a_refusal_arrives_although_the_caller_was_already_talking(install):
    server = limited(install, callers=1)
    server.guest()
    for _ in range(20):
        with server.connect() as sock:
            sock.sendall(ANSI)
            assert b"is full" in read_to_end(sock)
    assert install.log.count("turned away") == 1


def test_a_flood_that_never_ends_is_cut_off(install):
    flooder = bare_caller(install.serve())
    with pytest.raises(ConnectionError):
        while True:
            flooder.sendall(b"x" * 65536)


def test_a_caller_who_never_closes_does_not_keep_a_descriptor(install):
    server = install.serve()
    before = sockets(server)
    with bare_caller(server, b"\rQ", b"Thanks for playing"):
        eventually(lambda: sockets(server) == before)


@pytest.mark.parametrize(
    "limits", [{"output_bytes": 4096}, {"output_bytes": 2**26, "output_seconds": 1}], ids=["bytes", "seconds"]
)
def test_a_caller_who_never_reads_is_dropped(install, limits):
    server = limited(install, **limits)
    other = server.guest()
    before = sockets(server)
    with socket.socket() as deaf:
        deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        deaf.connect(("127.0.0.1", server.port))
        deaf.sendall(ANSI + b"\r" + REDRAW * 250)
        plays(other)
        eventually(lambda: "stopped reading" in install.log and sockets(server) == before)


def test_a_caller_who_falls_behind_and_catches_up_plays_on(install):
    server = limited(install, output_bytes=2**26, output_seconds=60)
    with socket.socket() as slow:
        slow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        slow.connect(("127.0.0.1", server.port))
        slow.sendall(ANSI + REDRAW * 100 + b"\r")
        eventually(lambda: "came in" in install.log)
        read_until(slow, b"What will it be")
        slow.sendall(b"O")
        read_until(slow, b"Animations")
        install.clock.leap(61)
        slow.sendall(b"\r")
        read_until(slow, b"What will it be")
        slow.sendall(b"Q")
        assert b"Thanks for playing" in read_to_end(slow)
