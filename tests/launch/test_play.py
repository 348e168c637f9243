"""`doubledealer play`, on the sysop's own terminal."""

import termios

import pytest

from tests.launch.boards import ends_cleanly, quits, to_menu
from tests.support.players import start_demented
from tests.support.program import resize
from tests.support.terminal import STATUS


def play(install, *flags, **env):
    env = {"LC_ALL": "C.UTF-8", "TERM": "xterm", "LOGNAME": "keeper"} | env
    return to_menu(install.on_pty("play", *flags, env=env, encoding="utf-8"))


def test_a_game_is_kept_under_the_login_name(install):
    caller = start_demented(play(install)).press("5")
    assert "keeper" in caller.lines[STATUS] and "▄▄▄" in caller.text
    quits(install, caller.press("q", "Keep").press("k", "What will it be"))
    assert termios.tcgetattr(caller.reader) == caller.modes_at_launch
    assert "Carry on" in play(install).text


def test_a_name_is_not_taken_for_a_board_caller(install):
    start_demented(install.door(name="Ace", alias="Ace")).press("5")
    caller = play(install, "--name", "Ace")
    assert "Ace" in caller.lines[STATUS] and "Carry on" not in caller.text


def test_a_terminal_without_utf8_gets_ascii(install):
    assert play(install, LC_ALL="C").raw.isascii()


@pytest.mark.parametrize(("flags", "term"), [(["--plain"], "xterm"), ([], "dumb")])
def test_plain_text(install, flags, term):
    assert b"\x1b" not in play(install, *flags, TERM=term).raw


def test_ctrl_c_leaves(install):
    ends_cleanly(install, play(install).press("\x03", "Thanks for playing"))


def test_it_follows_the_window(install):
    caller = play(install)
    resize(caller.reader, 60, 20)
    caller.expect("plain text")


def test_a_failure_says_where_the_log_is(install):
    (install.data / "doubledealer.db").write_bytes(b"This is no database. " * 100)
    result = install.run("play")
    assert result.returncode == 4 and str(install.data / "doubledealer.log") in result.stderr
