"""A caller's name and chat are only ever text, on every screen of the tables."""

import re

import pytest

from door.store.tables.model import Offer
from tests.support.saves import cut_short, example
from tests.support.staging import MENU, Staged, events_of, players
from tests.support.terminal import ESC

NAMES = ("*{0}%s* \x1b[5m\x07|07 @HANGUP@", "山田太郎" * 6, "quit")
TALK = ("*stars* {id} %d \x1b[6n\x9b5m\u202e\r\nQ", "田" * 60)
OURS = re.compile(r"\x1b\[[\d;?]*[ABCDHJKmhl]|[\r\n\b]")


def next_screen(caller):
    """A notice may repaint the status line first."""
    before = caller.lines[:-1]
    caller.send("\r")
    return caller.until(lambda: caller.lines[:-1] != before and caller.at_rest(), "the next screen")


@pytest.mark.parametrize(("graphics", "encoding"), [("GR", "utf-8"), ("GR", "ascii"), ("NG", "utf-8")])
def test_on_every_screen(install, graphics, encoding):
    ann, *others = players(install, "Ann", *NAMES)
    four, duel = example("dallas-four"), example("demented")
    tables = [
        Staged(ann, *others, record=cut_short(four, 2, 53)),
        Staged(others[0], Offer(ann.id)),
        Staged(ann, *others, game="demented", record=cut_short(duel, 2, 1)),
        Staged(ann, *others, record=four),
    ]
    for seat in (1, 2, 3):
        tables[2].happen(*events_of(cut_short(duel, 3, 1), seat))
    tables[0].settle()
    for table in (tables[0], tables[3]):
        table.say(others[0], TALK[0]).say(others[1], TALK[1])

    caller = install.call(ann.drop_file(graphics=graphics), encoding)
    start = len(caller.expect("Press Enter").raw)
    caller.press("\r", "table.s number").press("f").press("1\r", "Round over").press("\r", "X.Discard")
    caller.press("l").press(ESC)
    caller.press("o", r"\*stars\* \{id\} %d \[6n5m Q").press("m", r"Mute \*\{0\}%s\*").press(ESC)
    caller.press("q").press("f").press("2\r", r"(?s)\*\{0\}%s\*.*invites you.*Will you play").press(ESC)
    caller.press("f").press("3\r", "Which box").press("v", r"\*\{0\}%s\*.*'s round 1").press("v").press("q")
    caller.press("f", "Which table").press("4", "code: 4")
    while "Game over." not in caller.text:
        next_screen(caller)
    next_screen(caller).press("\r", MENU).press("t").press("n").press("2", "Who is it for")

    sent = caller.raw[start:].decode(encoding)
    assert OURS.sub("", sent).isprintable() and "\x1b[5m" not in sent
    assert "Traceback" not in install.log
