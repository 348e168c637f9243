"""Which character set a caller gets, and how they change it."""

import pytest

from tests.support.terminal import PROMPT

PROBE = b"\x1b[6n"
RULES = {"cp437": "─" * 9, "utf-8": "─" * 9, "ascii": "-" * 9}


def automatic(caller):
    """The character set that the options screen names, which the menu must be seen to be in."""
    caller.press("o", "Automatic")
    name = caller.text.partition("(now ")[2].partition(")")[0]
    assert RULES[name.removesuffix("-heart")] in caller.press("\r", "What will it be").text
    return name


def test_a_name_is_enough_when_the_probe_goes_unanswered(install):
    server = install.serve()
    for name, encoding, expected in [
        ("ANSI", "cp437", "cp437"),
        ("ansi-256color\0", "cp437", "cp437"),
        ("syncterm", "cp437", "cp437-heart"),
        ("XTERM-256COLOR", "utf-8", "utf-8"),
        ("vt100", "ascii", "ascii"),
        ("unheard-of", "cp437", "cp437"),
        (None, "cp437", "cp437"),
    ]:
        assert automatic(server.guest(name=name, encoding=encoding, answers=False)) == expected, name


def test_the_probe_counts_for_more_than_a_name(install):
    server = install.serve()
    for name, encoding, expected in [
        ("xterm", "cp437", "cp437"),  # PuTTY set to CP437
        ("vt100", "utf-8", "utf-8"),
        (None, "utf-8", "utf-8"),
    ]:
        assert automatic(server.guest(name=name, encoding=encoding)) == expected, name


def test_late_answers_repaint_the_screen_and_are_not_typed(install):
    server = install.serve()
    for answer, encoding in [
        (b"\x1b[2;2R", "utf-8"),
        (b"\x1b[2;3R", "ascii"),  # xterm in a Latin-1 locale
        (b"\xff\xfb\x18\xff\xfa\x18\0xterm\xff\xf0", "utf-8"),
    ]:
        caller = server.call(name=None, encoding=encoding, answers=False).expect("Your name")
        caller.press("Al", "guest.: Al")
        assert "\ufffd" in caller.text
        caller.send(answer)
        caller.until(lambda caller=caller: "\ufffd" not in caller.text).press("ice", "guest.: Alice")
        assert "\ufffd" not in caller.text and caller.lines[PROMPT].endswith(": Alice")


def test_the_sysops_encoding_is_not_second_guessed(install):
    caller = install.serve("--encoding", "ascii").guest(name="xterm", encoding="utf-8")
    assert caller.raw.isascii() and PROBE not in caller.raw
    assert automatic(caller) == "ascii"


@pytest.mark.parametrize(
    ("flags", "locale", "expected"),
    [((), "C.UTF-8", "cp437"), (("--encoding", "UTF8"), "C", "utf-8")],
)
def test_a_door_sends_cp437_unless_told_otherwise(install, flags, locale, expected):
    env = {"LC_ALL": locale, "TERM": "xterm"}
    caller = install.on_pty("door", install.door_sys(), *flags, env=env, encoding=expected)
    assert automatic(caller.expect("Press Enter").press("\r", "What will it be")) == expected
    assert PROBE not in caller.raw


def test_a_choice_from_the_samples_acts_at_once_and_is_kept(install):
    server = install.serve()
    caller = server.register("Alice", name="ansi", encoding="utf-8", answers=False).press("o", "Automatic")
    (legible,) = (line for line in caller.lines if "├── K♥ ──┤" in line)
    assert "3  UTF-8" in legible
    caller.press("3", "» 3")
    assert "Automatic (now cp437)" in caller.text
    assert "\ufffd" not in caller.press("\r", "What will it be").text

    again = server.log_in("Alice", name="ansi", encoding="utf-8", answers=False)
    assert "\ufffd" not in again.text and RULES["utf-8"] in again.text
    assert "\ufffd" in again.press("o", "Automatic").press("0").press("\r", "What will it be").text


def test_a_card_has_a_heart_only_where_it_is_known_to_show(install):
    server = install.serve()
    for name, encoding, suit in [
        ("syncterm", "cp437", "♥"),
        ("xterm", "utf-8", "♥"),
        ("ansi", "cp437", "v"),
        ("vt100", "ascii", "v"),
    ]:
        caller = server.guest(name=name, encoding=encoding, answers=False)
        caller.press("1", "Press Enter to deal").press("\r", "Which box")
        assert ("♥" in "".join(line[:10] for line in caller.lines[1:16])) == (suit == "♥"), caller.text
        assert (b"\x03" in caller.raw) == (name == "syncterm")


def test_a_name_registered_in_utf8_signs_in_from_a_latin1_terminal(install):
    server = install.serve()
    server.register("Jürgen", name="xterm", encoding="utf-8").press("q").until_closed()
    caller = server.call(name="xterm", encoding="latin-1", answers=False).expect("Your name")
    caller.send(b"\x1b[2;3R")
    caller.until(lambda: "â" not in caller.text).press("Jürgen\r", "Password for Jurgen")
    caller.press("tumbleweed\r", "What will it be")


def test_utf8_typed_through_a_board_is_echoed_in_the_cp437_that_the_board_converts(install):
    caller = install.serve("--encoding", "cp437").call(name="ansi").expect("Your name")
    caller.press("Jürgen".encode(), "guest.: Jürgen")
