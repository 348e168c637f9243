"""Plain text: whole games with no escape code, and nothing said twice."""

import re
from random import Random

import pytest

from ansi.charsets import ASCII
from door.ui.page import Page
from door.ui.plain import PlainText
from door.ui.step import Showing, Status, Step

PLAIN_TITLE = r"(?s)DOUBLE DEALER.*guest\):"


class Listener:
    """A caller who has only the words, and remembers the last choices that were offered."""

    def __init__(self, terminal):
        self.terminal = terminal
        self.keys = self.listed = ()

    def press(self, key):
        terminal, before = self.terminal, len(self.terminal.raw)
        terminal.send(key)
        terminal.until(lambda: len(terminal.raw) > before and terminal.raw.endswith(b" "), "a prompt")
        self.said = " ".join(terminal.raw[before:].decode().split())
        self.keys = re.findall(r"(\w+)=", self.said) or self.keys
        self.listed = re.findall(r"^(\w)\) ", terminal.raw[before:].decode(), re.MULTILINE) or self.listed
        return self.said

    def play_dallas(self, rng):
        for _ in range(3000):
            if "Game over" in self.said:
                return
            if deals := [key for key in self.keys if key in ("S", "F", "A", "T", "B", "Y")]:
                self.press(rng.choice(deals))
            elif onward := [key for key in self.keys if key in ("D", "X", "Enter")]:
                self.press(onward[0].replace("Enter", "\r"))
            else:
                self.press(rng.choice(self.listed))
        raise AssertionError(f"the game is going nowhere: {self.said}")


def without_ansi(install):
    return install.call(install.door_sys(graphics="NG")).expect("Press Enter")


def narrow_teletype(install):
    caller = install.serve().call(name="dumb", size=(40, 24), answers=False).expect(PLAIN_TITLE)
    caller.raw = caller.raw[caller.raw.rindex(b"DOUBLE DEALER") :]  # a late name may have let codes out
    return caller


@pytest.mark.parametrize(("connect", "columns"), [(without_ansi, 80), (narrow_teletype, 40)])
def test_a_whole_game_of_each(install, connect, columns):
    terminal = connect(install)
    caller = Listener(terminal)
    assert "Tab" not in terminal.text
    for key in "\r1\r":
        caller.press(key)
    for number in range(1, 8):
        assert f"round {number} of 7" in caller.said
        for box in "123456789":
            card = re.search(r"Which box for the (\w+)\?[^?]*$", caller.said)[1]
            assert f"{box}:{card}" in caller.press(box)
        assert f"Round {number}:" in caller.said
        caller.press("\r")
    assert "Game over" in caller.said
    for key in "\r23\r":
        caller.press(key)
    caller.play_dallas(Random(1))
    assert re.search("wins? the game", caller.said)
    caller.press("\r")
    transcript = terminal.press("q").until_closed().raw
    assert "Thanks for playing" in terminal.text
    assert re.fullmatch(rb"[ -~\r\n]*", transcript)
    assert max(map(len, transcript.split(b"\r\n"))) < columns


def test_only_what_is_new_is_said(install):
    caller = Listener(without_ansi(install))
    assert "Playing as Ace, 60 min left." in caller.terminal.text
    caller.press("\r")
    refused = caller.press("x")
    assert refused.count("What will it be?") == 1 and "O=Options" in refused
    assert "This call has plain text only" in caller.press("o")
    assert caller.press("a") == "A A) Animations: on Press a key to change an option."
    for key in "\r1\r":
        caller.press(key)
    assert "H=Hint" in caller.said and "H=Hint" not in caller.press("1")
    assert all(part in caller.press("\x0c") for part in ("Playing as Ace", "round 1 of 7", "H=Hint"))


def test_a_caller_can_choose_40_columns_and_keeps_them(install):
    install.door().press("o", "Automatic").press("ss", "Screen: plain text, 40").press(
        "\r", "What will it be"
    )
    again = install.call(install.door_sys(node=2)).expect("Press Enter").press("\r", "What will it be")
    assert max(map(len, again.lines)) < 40 and "1) Demented Dealer" in again.text


def test_typing_is_echoed_and_erased_but_a_password_is_not(install):
    caller = install.serve().call(name="dumb").expect(PLAIN_TITLE)
    caller.press("\x7fBobx\x08\ry\r", "Choose a password").press("secret\r", "again")
    assert "guest): Bob\n" in caller.text and b"secret" not in caller.raw


def test_the_clock_interrupts_only_to_warn_and_keeps_what_was_typed():
    plain, typing = PlainText(ASCII, 79), Showing(Step(Page(), "Name:"), typed="Al")
    plain.show(typing, Status("Ace", 4, ""))
    assert plain.show(typing, Status("Ace", 3, "")) == b""
    assert plain.show(typing, Status("Ace", 2, "Hurry!")) == b"\r\nHurry! (2 min left)\r\nName: Al"
    assert plain.show(typing, Status("Ace", 1, "Hurry!")) == b""


def test_the_time_left_is_told_every_ten_minutes():
    plain = PlainText(ASCII, 79)
    told = [
        minutes
        for minutes in range(34, 0, -1)
        if b"min left" in plain.show(Showing(Step(Page(), "Go:")), Status("Ace", minutes, ""))
    ]
    assert told == [34, 30, 20, 10]
