"""Clients that are not full-screen terminals, and lines that are not fast."""

import pytest

from ansi.keys import BACKSPACE, ENTER, TAB
from door.calls.answers import ENTRY, gather
from tests.support.servers import bare_caller, limited, read_to_end, read_until
from tests.support.terminal import DO, DONT, IAC, SB, SE, TTYPE, WILL, WONT

ECHO, SGA, AYT, INTERRUPT = b"\1", b"\3", b"\xf6", b"\xf4"
BY_LINES = IAC + DONT + ECHO + IAC + DONT + SGA + IAC + WONT + TTYPE


@pytest.fixture
def server(install):
    return install.serve()


def answer(sock, line, until):
    sock.sendall(line + b"\r\n")
    return read_until(sock, until)


def at_menu(server):
    sock = server.connect()
    sock.sendall(BY_LINES)
    assert b"\x1b" not in read_until(sock, b"Your name") + answer(sock, b"", b"What will it be")
    return sock


def named(server, *names):
    sock = server.connect()
    sock.sendall(IAC + DO + ECHO + IAC + WILL + TTYPE)
    sock.sendall(b"".join(IAC + SB + TTYPE + b"\0" + name + IAC + SE for name in names))
    return sock


@pytest.mark.parametrize(
    ("keys", "answers", "left"),
    [
        (["o", ENTER, ENTER, "2"], [ENTRY + "o", ENTER], ["2"]),
        ([TAB, ENTER], [TAB], []),
        (["a", "x", BACKSPACE, "l", ENTER], [ENTRY + "al"], []),
    ],
)
def test_gathering(keys, answers, left):
    assert gather(keys) == (answers, left)


@pytest.mark.parametrize("line", [b"o", b" O ", b"options"])
def test_a_line_is_one_answer(server, line):
    with at_menu(server) as sock:
        heard = answer(sock, line, b"Animations") + answer(sock, b"zzz", b'"zzz" does nothing')
        assert b"What will it be" not in heard
        answer(sock, b"esc", b"What will it be")


def test_a_line_may_hold_several_keys_and_stops_at_one_that_does_nothing(server):
    with at_menu(server) as sock:
        answer(sock, b"1 enter 5 5 6", b"Box 5 is taken")
        assert b"taken" not in answer(sock, b"6 z", b"Z does nothing")


@pytest.mark.parametrize("said", [b"", IAC + DONT + ECHO], ids=["raw", "local editing"])
def test_a_client_shows_that_it_sends_lines_by_sending_one(server, said):
    with bare_caller(server, said) as sock:
        answer(sock, b"", b"What will it be")
        heard = answer(sock, b"o", b"Animations") + answer(sock, b"zzz", b'"zzz" does nothing')
        assert b"What will it be" not in heard.partition(b"Animations")[2]


def test_a_key_and_enter_that_come_together_from_one_that_sends_keys_are_two_keys(server):
    with bare_caller(server) as sock:
        sock.sendall(b"\r")
        read_until(sock, b"What will it be")
        answer(sock, b"1", b"Which")


def test_netcat_s_lines_are_answers_too(server):
    with bare_caller(server) as sock:
        sock.sendall(b"\n")
        read_until(sock, b"What will it be")
        sock.sendall(b"o\nzzz\n")
        assert b"What will it be" not in read_until(sock, b"does nothing").partition(b"Animations")[2]


@pytest.mark.parametrize("names", [(b"MUDLET", b"MUDLET"), (b"NEW", b"XTERM", b"MTTS 69")])
def test_a_mud_client_gets_plain_text_and_its_own_echo_except_for_a_password(server, names):
    with named(server, *names) as sock:
        heard = read_until(sock, b"Your name")
        assert b"\x1b" not in heard and IAC + WONT + ECHO in heard
        sock.sendall(IAC + DONT + ECHO)
        assert answer(sock, b"Mo " + names[0], b"Register it").count(names[0]) == 1  # "You typed"
        assert IAC + WILL + ECHO in answer(sock, b"yes", b"Choose a password")
        sock.sendall(IAC + DO + ECHO)
        heard = answer(sock, b"tumbleweed", b"again") + answer(sock, b"tumbleweed", b"What will it be")
        assert IAC + WONT + ECHO in heard and b"Mo " + names[0] in heard and b"tumble" not in heard


@pytest.mark.parametrize("before", [b"", b"Newcomer\ry\r"], ids=["name", "password"])
def test_a_character_that_cannot_be_read_is_never_dropped_silently(server, before):
    caller = server.call(name="xterm", encoding="utf-8").expect("Your name")
    caller.press(before + b"Andr\xe9 Citro\xebn\r", "could not be read")


def test_are_you_there_and_interrupt(server):
    caller = server.guest()
    before = caller.text
    caller.send(IAC + AYT)
    caller.until(lambda: b"is here" in caller.raw and caller.text == before, "an answer, and a repaint")
    caller.send(IAC + INTERRUPT)
    assert "Thanks for playing" in caller.until_closed().text


def test_the_question_and_the_way_to_plain_text_come_before_the_art(server):
    raw = server.call().expect("Your name").expect("Two card games").raw
    assert max(raw.index(b"Your name"), raw.index(b"Plain text")) < 300 < len(raw) / 2


def test_a_slow_line_has_time_to_see_the_first_screen_and_a_scanner_has_not(install):
    server = limited(install, first_key_seconds=100)
    with server.connect() as slow:
        read_until(slow, b"\x1b[6n")
        install.clock.leap(1)  # as at 300 baud
        slow.sendall(b"\x1b[1;4R")
        with server.connect() as scanner:
            read_until(scanner, b"Your name")
            install.clock.leap(100)
            assert b"No key was pressed" in read_to_end(scanner)
        slow.sendall(b"\r")
        read_until(slow, b"What will it be")
