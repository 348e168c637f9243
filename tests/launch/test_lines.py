"""Each board's way of handing over its caller gives a game, and the board gets its line back as it was."""

import os
import resource
import socket
import subprocess
import termios

import pytest

from tests.launch import boards
from tests.launch.boards import ends_cleanly, quits, to_menu
from tests.support.players import start_demented
from tests.support.terminal import IAC, NAWS, SB, SE, STATUS, WILL, Terminal

pytestmark = pytest.mark.usefixtures("with_a_store")

WAYS = "cooked_pty raw_pty pipes clean_socket telnet_socket socket_flag dialled_port dialled_path"


@pytest.mark.parametrize("way", WAYS.split())
def test_a_caller_plays_and_quits(install, way):
    caller = start_demented(to_menu(getattr(boards, way)(install)))
    assert "Ace" in caller.lines[STATUS]
    caller.press("5").press("q", "Keep").press("k", "What will it be")
    quits(install, caller)
    assert install.moves() == ["5"]
    assert "─".encode("cp437") * 3 in caller.raw
    assert b"\r\r\n" not in caller.raw
    assert not getattr(caller, "commands", []), "the telnet options are the board's to set"
    assert IAC not in caller.raw


@pytest.mark.parametrize("mode", ["stdio", "socket"])
def test_magicka_names_its_socket_in_both_modes_and_the_door_tells_which(install, mode):
    """In socket mode the door inherits the terminal that the sysop started the board from."""
    (master, slave), (theirs, ours) = os.openpty(), socket.socketpair()
    with theirs:
        process = install.start(
            "door",
            install.door32(2, theirs.fileno(), "Magicka 0.15"),
            stdin=slave,
            stdout=slave,
            stderr=subprocess.DEVNULL,
            pass_fds=[theirs.fileno()],
            tty=mode == "stdio",
        )
    os.close(slave)
    callers, unused = (master, ours.detach()) if mode == "stdio" else (ours.detach(), master)
    quits(install, to_menu(install.watch(Terminal(callers), process)))
    os.close(unused)


def test_cr_lf_is_one_enter(install):
    caller = boards.pipes(install).expect("Press Enter").press("\r\n", "What will it be")
    caller.press("1", "Press Enter to deal").press("\r\n", "Which box").press("5")
    caller.until(lambda: install.moves() == ["5"])
    assert b"nothing" not in caller.raw


def test_a_cooked_pty_is_raw_during_the_call_and_restored_after(install):
    caller = to_menu(boards.cooked_pty(install))
    inputs, outputs, _, local, *_ = termios.tcgetattr(caller.reader)
    assert not local & (termios.ECHO | termios.ICANON | termios.ISIG)
    assert not inputs & (termios.IXON | termios.ICRNL) and not outputs & termios.OPOST
    quits(install, caller)
    assert termios.tcgetattr(caller.reader) == caller.modes_at_launch


def test_a_pty_is_restored_after_a_signal(install):
    caller = boards.cooked_pty(install).expect("Press Enter")
    caller.process.terminate()
    ends_cleanly(install, caller.until_closed())
    assert termios.tcgetattr(caller.reader) == caller.modes_at_launch


@pytest.mark.parametrize("blocking", [True, False])
def test_the_boards_socket_is_left_as_it_was_found(install, blocking):
    caller = to_menu(boards.clean_socket(install, blocking=blocking))
    board = caller.boards_socket
    assert os.get_blocking(board.fileno()) == blocking, "not even a door that is killed may leave it changed"
    quits(install, caller)
    assert os.get_blocking(board.fileno()) == blocking
    board.settimeout(boards.EXIT_SECONDS)
    board.sendall(b"Back at the board")
    caller.expect("Back at the board").send("x")
    assert board.recv(9) == b"x"


def test_a_socket_numbered_above_the_reach_of_select(install):
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= limits[1] < 2048:
        pytest.skip("this machine allows too few open files")
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(limits[0], 2048), limits[1]))
    try:
        caller = boards.clean_socket(install, lowest=1500)
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)
    quits(install, to_menu(caller))


@pytest.mark.parametrize(
    ("way", "flags", "moves"),
    [
        ("telnet_socket", [], ["5"]),
        ("socket_flag", [], ["5"]),
        ("pipes", ["--telnet"], ["5"]),
        ("clean_socket", [], ["1", "5"]),
        ("telnet_socket", ["--no-telnet"], ["1", "5"]),
    ],
)
def test_telnet_commands_are_keys_only_on_a_clean_line(install, way, flags, moves):
    caller = start_demented(to_menu(getattr(boards, way)(install, *flags)))
    caller.send(IAC + WILL + b"1" + b"5")
    caller.until(lambda: "5" in install.moves())
    assert install.moves() == moves


def test_a_raw_telnet_caller_can_resize(install):
    caller = to_menu(boards.telnet_socket(install))
    caller.send(IAC + SB + NAWS + bytes([0, 40, 0, 20]) + IAC + SE)
    caller.expect("plain text")


@pytest.mark.parametrize(
    ("handle", "flags"), [(-1, []), (0, []), (-1, ["--connect", "-1"]), (0, ["--socket", "1"])]
)
def test_a_socket_that_is_only_a_placeholder_means_stdio(install, handle, flags):
    quits(install, to_menu(install.on_pty("door", install.door32(2, handle), *flags)))
    assert "DOOR32.SYS offers no socket" in install.log


def test_stdio_overrules_the_drop_file(install):
    quits(install, to_menu(install.on_pty("door", install.door32(2, 77), "--stdio")))


def test_a_folder_gives_its_fresh_file(install):
    os.utime(install.door32(2, 77), (0, 0))
    caller = to_menu(install.on_pty("door", install.door_sys(alias="Fresh").parent))
    assert "Fresh" in caller.lines[STATUS]


def test_the_path_may_come_from_the_environment(install):
    caller = to_menu(install.on_pty("door", env={"BBSDEV_DRP": str(install.door_sys())}))
    assert "Ace" in caller.lines[STATUS]


@pytest.mark.parametrize(
    ("locale", "flags", "encoding"),
    [("C", [], "cp437"), ("C.UTF-8", [], "cp437"), ("C", ["--encoding", "utf8"], "utf-8")],
)
def test_the_locale_does_not_choose_the_character_set(install, locale, flags, encoding):
    env = {"LANG": locale, "LC_ALL": locale}
    caller = install.on_pty("door", install.door_sys(alias="Zoé"), *flags, env=env, encoding=encoding)
    assert "───" in to_menu(caller).text and "Zoé" in caller.lines[STATUS]
    quits(install, caller)
    assert "Zoé came in" in (install.data / "doubledealer.log").read_text("utf-8")


def test_a_caller_without_ansi_gets_no_escape_codes(install):
    caller = to_menu(install.on_pty("door", install.door_sys(graphics="NG")))
    quits(install, caller)
    assert b"\x1b" not in caller.raw
