"""RLogin: one install as a door server for several boards."""

import struct

import pytest

from tests.support.program import free_port
from tests.support.servers import listening, plays, read_to_end, read_until

KETTLE, ATTIC, STRANGER = "127.0.0.2", "127.0.1.3", "127.0.0.4"
SETTINGS = f"""
[limits]
callers_per_address = 1
[[rlogin.boards]]
name = "Kettle"
addresses = ["{KETTLE}"]
[[rlogin.boards]]
name = "Attic"
addresses = ["127.0.1.0/24"]
user_field = 1
"""


@pytest.fixture
def server(install):
    port = free_port()
    install.settings(f"[rlogin]\nport = {port}\n{SETTINGS}")
    server = install.serve()
    server.rlogin_port = port
    return server


def at_menu(server, first, second, source=KETTLE):
    caller = server.rlogin(server.rlogin_port, first, second, source=source)
    return caller.expect("Press Enter").press("\r", "What will it be")


def boards_of(server, name):
    return sorted(
        board for (board,) in server.install.query("SELECT board FROM players WHERE name = ?", name)
    )


def test_it_is_off_until_it_has_a_port(install):
    install.settings(SETTINGS)
    server = install.serve()
    assert listening(server) == {("127.0.0.1", server.port)}


def test_an_unlisted_address_is_refused_in_words_that_a_client_will_show(server):
    with server.connect(server.rlogin_port, STRANGER) as sock:
        sock.sendall(b"\0\0Mallory\0ansi\0")
        assert read_to_end(sock).startswith(b"\0This door server does not know")
    assert boards_of(server, "Mallory") == []


def test_the_board_chooses_the_field_and_the_other_is_never_kept(server):
    callers = [at_menu(server, "hunter2", "Second"), at_menu(server, "First", "hunter2", ATTIC)]
    assert (boards_of(server, "Second"), boards_of(server, "First")) == (["Kettle"], ["Attic"])
    kept = b"".join(path.read_bytes() for path in server.install.data.iterdir())
    assert b"Second" in kept and b"hunter2" not in kept + callers[0].raw + callers[1].raw
    assert callers[0].raw.startswith(b"\0") and b"\xff" not in callers[0].raw


def test_boards_and_tags_keep_namesakes_apart(server):
    plays(at_menu(server, "", "[ONE]Ace"))
    assert "Carry on" not in at_menu(server, "", "[TWO]Ace").text
    assert "Carry on" not in at_menu(server, "[ONE]Ace", "", ATTIC).text
    assert "Carry on" in at_menu(server, "", "[one] ace").text


def test_a_tag_is_the_board_and_no_part_of_the_name(server):
    assert "[RM]" not in at_menu(server, "Carol", "[RM]Carol").text
    assert boards_of(server, "Carol") == ["RM"]


@pytest.mark.parametrize(
    ("terminal", "first_screen"),
    [("xtrn=DALLAS/38400", "Opponents"), ("xtrn=demented", "Enter to deal"), ("xtrn=lord", r"Press Enter\.")],
)
def test_xtrn_goes_straight_to_a_game(server, terminal, first_screen):
    caller = server.rlogin(server.rlogin_port, "", "Direct", terminal, KETTLE).expect(first_screen)
    assert b"What will it be" not in caller.raw


def test_a_greeting_may_come_in_pieces_with_keys_behind_it(server):
    bystander = server.call(source="127.0.0.5").expect("Your name")
    with server.connect(server.rlogin_port, KETTLE) as sock:
        for piece in (b"\0", b"pa", b"ss\0Pie", b"ces\0", b"ansi/9600"):
            sock.sendall(piece)
            bystander.press("x")  # by when the server has read that piece
        sock.sendall(b"\0\r")
        read_until(sock, b"What will it be")
        sock.sendall(b"\xff\xffss" + struct.pack("!4H", 20, 60, 0, 0))
        read_until(sock, b"smaller than")
    assert boards_of(server, "Pieces") == ["Kettle"]


@pytest.mark.parametrize(
    ("greeting", "words"),
    [
        (b"GET / HTTP/1.0\r\n", b"RLogin only"),
        (b"\0" + b"x" * 2000, b"RLogin only"),
        (b"\0\0\0ansi\0", b"no name"),
    ],
    ids=["another protocol", "endless", "nameless"],
)
def test_a_bad_greeting_is_refused(server, greeting, words):
    with server.connect(server.rlogin_port, KETTLE) as sock:
        sock.sendall(greeting)
        read_until(sock, words)
        sock.sendall(b"\r")  # for which a board's caller is asked
        read_to_end(sock)
