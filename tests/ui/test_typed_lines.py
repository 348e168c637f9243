"""Editing a line: each key in each terminal's form, on the full screen and in plain text."""

from random import Random

import pyte
import pytest

from ansi import keys
from ansi.charsets import CHARSETS
from door.ui.full import frame_of
from door.ui.page import Page
from door.ui.plain import PlainText
from door.ui.step import SCENE_HEIGHT, Blank, Showing, Status, Step
from door.ui.typed_lines import Line, entered

STEP, STATUS = Step(Page(), "Say:"), Status("", None, "")
EDITS = [keys.LEFT, keys.RIGHT, keys.HOME, keys.END, keys.DELETE, keys.BACKSPACE, keys.ERASE_WORD]
FORMS = {
    keys.HOME: [b"\x1b[H", b"\x1bOH", b"\x1b[1~", b"\x1b[7~", b"\x1b[1;5H"],
    keys.END: [b"\x1b[F", b"\x1bOF", b"\x1b[K", b"\x1b[4~", b"\x1b[8~"],
    keys.DELETE: [b"\x1b[3~", b"\x1b[3;2~"],
    keys.ERASE_WORD: [b"\x17"],
}


def showing(line, blank=None):
    return Showing(STEP, typed=line.text, blank=blank, behind=len(line.after))


@pytest.mark.parametrize("key", FORMS)
def test_each_terminals_form_of_a_key(key):
    assert keys.KeyDecoder("utf-8").feed(b"".join(FORMS[key])) == [key] * len(FORMS[key])


@pytest.mark.parametrize(
    ("line", "key", "result"),
    [
        ("ab|c", keys.LEFT, "a|bc"),
        ("|ab", keys.LEFT, "|ab"),
        ("ae\u0301|c", keys.LEFT, "a|e\u0301c"),
        ("a|e\u0301c", keys.RIGHT, "ae\u0301|c"),
        ("ab|c", keys.HOME, "|abc"),
        ("a|bc", keys.END, "abc|"),
        ("a|漢c", keys.DELETE, "a|c"),
        ("ab|", keys.DELETE, "ab|"),
        ("ae\u0301|c", keys.BACKSPACE, "a|c"),
        ("one two  |three", keys.ERASE_WORD, "one |three"),
        ("a|c", "b", "ab|c"),
        ("a|c", keys.UP, "a|c"),
    ],
)
def test_what_each_key_does(line, key, result):
    assert "|".join(Line(*line.split("|")).edited(key)) == result


def test_plain_text_keeps_the_terminals_line_and_cursor_true():
    rng, screen, line = Random(1), pyte.Screen(200, 5), Line()
    plain, stream = PlainText(CHARSETS["utf-8"], 79), pyte.ByteStream(screen)
    for _ in range(400):
        stream.feed(plain.show(showing(line), STATUS))
        row = screen.buffer[screen.cursor.y]
        assert "".join(row[x].data for x in range(200)).rstrip() == f"Say: {line.text}".rstrip()
        assert screen.cursor.x == len("Say: ") + len(line.before) + line.before.count("漢")
        line = line.edited(rng.choice([*EDITS, *"ab é漢" * 2]))


def test_the_full_screen_scrolls_with_a_sign_and_counts():
    def row(line):
        frame = frame_of(showing(line, Blank(100, False, True)), STATUS)
        return frame.rows[SCENE_HEIGHT].chars, frame.cursor[1]

    text = "a" + "-" * 88 + "z"
    chars, cursor = row(Line(text))
    assert chars.startswith(" Say: <") and chars[cursor - 1] == "z" and chars.endswith(" 10 left")
    chars, cursor = row(Line("", text))
    assert chars[cursor] == "a" and chars.endswith("> 10 left")
    assert row(Line(text * 2))[0].endswith(" 80 too many")
    assert row(Line("漢字", "x"))[1] == len(" Say: ") + 4


@pytest.mark.parametrize(
    "text", ["می\u200cخواهم", "क्\u200dष", "oui\xa0!", "e\u0301", "👩\u200d💻", "は\u3000い"]
)
def test_a_line_keeps_any_language(text):
    assert "".join(keys.KeyDecoder("utf-8").feed(text.encode())) == text
    assert entered(text, "", STEP, exact=False) == (keys.ENTER, text)


def test_control_codes_and_changes_of_direction_are_left_out():
    assert entered("a\u202eb\x1b\x9b\u2066c\u2028\ud800", "", STEP, exact=False) == (keys.ENTER, "abc")


@pytest.mark.parametrize("terminal", ["ansi", "dumb"])
def test_a_line_that_is_too_long_stays_to_be_cut_down(install, terminal):
    install.serve().register("Bob")
    caller = install.serve().call(name=terminal).expect("Your name")
    caller.press("xob " + "y" * 30 + "\r", "Too long: that is 34 characters")
    caller.press("\x17\x1b[H\x1b[3~B\x1b[F\x7f\r", "Password for Bob")
