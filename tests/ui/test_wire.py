"""What goes down the line, on a tour of every kind of screen."""

import re
import socket
import termios

import pytest

from tests.support import saves
from tests.support.players import play_demented_round
from tests.support.terminal import SocketTerminal

# All that the full screen needs. So no ANSI music, no modes but the mouse's, and no SGR 5 or 90-107.
PORTABLE = re.compile(rb"\x1b\[(?:2J|K|H|\?100[06][hl]|\d+;\d+H|\d+C|(?:(?:[01]|[34][0-7]);?)+m)")


def tour(caller):
    """From the title to the menu, by way of every page, both games and their summaries."""
    caller.expect("Press Enter").press("\r", "What will it be").press("?", "Page 1 of")
    for _ in range(int(re.search(r"Page 1 of (\d+)", caller.prompt)[1])):
        caller.press("n")
    for key in "\rs23456\ry\r":
        caller.press(key)
    caller.press("1", "Press Enter to deal").press("\r", "Which box").press("h").press("y", "Best for")
    play_demented_round(caller).press("\r").press("q").press("e", "Game over").press("\r", "What will it be")
    caller.press("2", "Round over").press("\r", "Trading row|Round over")
    caller.press("l").press("\r").press("q").press("e", "Game over").press("\r", "What will it be")
    return (
        caller.press("2", "Press Enter to deal")
        .press("g")
        .press("q")
        .press("y")
        .press("q", "What will it be")
    )


def save_a_finished_dallas_round(install):
    record = saves.example("dallas-two")
    saves.save_game(install, record | {"rounds": record["rounds"][:1]})


@pytest.mark.parametrize("encoding", ["cp437", "utf-8", "ascii"])
def test_only_portable_bytes_are_sent_and_the_terminal_is_left_clean(install, encoding):
    save_a_finished_dallas_round(install)
    install.ensure_store()
    caller = tour(install.on_pty("door", install.door_sys(), "--encoding", encoding, encoding=encoding))
    text = PORTABLE.sub(b"", caller.raw)
    assert {byte for byte in text if byte < 0x20 or byte in (0x7F, 0xFF)} <= set(b"\r\n")
    text.decode(encoding)

    before = len(caller.raw)
    samples = PORTABLE.sub(b"", caller.press("o", "Automatic").raw[before:])
    assert {byte for byte in samples if byte < 0x20 or byte in (0x7F, 0xFF)} <= set(b"\r\n\x03")

    caller.press("\r", "What will it be").press("q").until_closed()
    screen = caller.screen
    assert caller.text.strip().startswith("Thanks for playing") and not any(caller.lines[1:])
    assert (screen.cursor.y, screen.cursor.x, screen.cursor.attrs) == (1, 0, screen.default_char)
    assert caller.process.wait() == 0 and termios.tcgetattr(caller.reader) == caller.modes_at_launch


class CountingTerminal(SocketTerminal):
    """On a packet socket, where each read is exactly one of the door's writes."""

    writes = 0

    def _without_commands(self, data):
        self.writes += 1
        return data


@pytest.mark.parametrize("graphics", ["GR", "NG"])
def test_each_key_is_answered_in_one_write(install, graphics):
    near, far = socket.socketpair(type=socket.SOCK_SEQPACKET)
    with far:
        process = install.start("door", install.door_sys(graphics=graphics), stdin=far, stdout=far)
    caller = install.watch(CountingTerminal(near), process).expect("Press Enter")
    caller.writes, keys = 0, "\ro3\r?n\r1\r11x23456789\r\x0cqk"
    for key in keys:
        caller.press(key)
    caller.expect("Carry on")
    assert caller.writes == len(keys)
