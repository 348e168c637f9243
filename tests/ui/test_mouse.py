"""Clicks, as xterm reports them."""

import re
import signal

import pytest

ON, OFF = b"\x1b[?1000h\x1b[?1006h", b"\x1b[?1006l\x1b[?1000l"


def click_on(caller, words):
    y, found = next((y, found) for y, line in enumerate(caller.lines) if (found := re.search(words, line)))
    place = f"\x1b[<0;{found.start() + 1};{y + 1}"
    return f"{place}M{place}m"


def is_on(caller):
    return caller.raw.rfind(ON) > caller.raw.rfind(OFF)


def test_a_click_is_the_key_of_what_it_is_on(install):
    server = install.serve()
    for size in [(80, 24), (132, 50)]:
        caller = server.guest(size=size)
        assert is_on(caller)
        caller.send(
            "\x1b[<0;1;1M\x1b[<2;12;8M\x1b[<64;12;8M\x1b[<0;999;999M"
        )  # on nothing, or not a left click
        caller.press(click_on(caller, "(?<!Daily )Demented Dealer"), "Press Enter to deal")
        caller.press(click_on(caller, "Enter Deal"), "Which box")
        caller.press(click_on(caller, r"5(?=    ──)")).press("5", "Box 5 is taken")
        caller.press(click_on(caller, "Help"), "Page 1 of")


def test_it_can_be_turned_off_and_is_off_in_plain_text(install):
    server = install.serve()
    caller = server.register("Clicker").press("o", "Mouse +on")
    assert not is_on(caller.press(click_on(caller, "Mouse"), "Mouse +off"))
    caller.send(click_on(caller, "Mouse"))
    assert not is_on(caller.press("\r", "What will it be"))
    assert not is_on(server.log_in("Clicker"))
    assert not is_on(server.call().expect("Your name").press("\t", "Your name"))


def test_the_sysop_can_have_it_off_for_those_who_have_not_chosen(install):
    install.settings(games="mouse = false")
    assert ON not in install.serve().guest().raw


@pytest.mark.parametrize("leaving", ["a click on Quit", "a signal", "no time"])
def test_it_is_off_when_the_caller_goes_back_to_the_board(install, leaving):
    install.ensure_store()
    caller = install.on_pty("door", install.door_sys(seconds=200)).expect("Press Enter")
    assert is_on(caller)
    if leaving == "a signal":
        caller.process.send_signal(signal.SIGTERM)
    elif leaving == "a click on Quit":
        caller.send(click_on(caller, "Q Quit"))
    else:
        install.clock.leap(200)
    assert not is_on(caller.until_closed())
