"""Window sizes: nonsense, changing, and too small."""

from tests.support import program
from tests.support.players import start_demented

NOTICE = "smaller than 80x24"


def words(caller):
    return " ".join(caller.text.split())


def resize(caller, columns, rows):
    """As a terminal that loses what it showed."""
    caller.screen.resize(rows, columns)
    caller.screen.reset()
    if hasattr(caller, "report_size"):
        caller.report_size(columns, rows)
    else:
        program.resize(caller.reader, columns, rows)
    return caller


def test_nonsense_sizes_are_ignored(install):
    caller = start_demented(install.serve().guest())
    before = len(caller.raw)
    for size in [(0, 0), (1, 1), (65535, 65535), (80, 0)]:
        caller.report_size(*size)
    caller.send(b"\xff\xfa\x1f\0\x28\0\x0a\0\0\xff\xf0")  # six bytes
    caller.press("x", "X does nothing")
    assert NOTICE not in words(caller) and b"[2J" not in caller.raw[before:]


def test_a_late_first_size_costs_no_repaint(install):
    caller = install.serve().guest(name=None, answers=False)
    before = len(caller.raw)
    caller.send(b"\xff\xfb\x1f")
    caller.report_size(80, 25)
    caller.press("x", "X does nothing").press("z", "Z does nothing")
    assert b"[2J" not in caller.raw[before:]


def test_a_resize_and_ctrl_l_repaint(install):
    caller = start_demented(install.serve().guest())
    centred = [""] * 13 + [line and " " * 26 + line for line in caller.lines] + [""] * 13
    assert resize(caller, 132, 50).expect("Which box").lines == centred
    caller.screen.reset()
    assert caller.press("\x0c", "Which box").lines == centred
    moved = caller.press("5").press("?").press("\r").lines
    assert caller.press("\x0c").lines == moved


def test_a_small_window_gets_plain_text_and_the_game_goes_on(install):
    install.in_memory = False
    caller = start_demented(install.door()).press("1")
    card = caller.prompt.removeprefix("Which box for the ").removesuffix("?")
    resize(caller, 60, 20).expect(f"Which box for the {card}")
    assert NOTICE in words(caller)
    caller.press("2", f"2:{card}")
    resize(caller, 80, 24).until(lambda: "Ace" in caller.lines[23]).press("2", "Box 2 is taken")
    assert install.moves() == ["1", "2"]


def test_tab_overrules_a_wrong_size(install):
    caller = install.serve().call(size=(80, 23)).expect(NOTICE)
    caller.screen.resize(24, 80)
    caller.press("\t", "Tab Plain text")
    caller.press("Ann\r", "Register it").press("y\r", "Choose a password")
    caller.press("sesame77\rsesame77\r", "1-4 Play")
    assert "full" not in install.query("SELECT preferences FROM players")[0][0]  # for this call only


def test_tab_there_and_back_still_heeds_the_size(install):
    caller = install.serve().call().expect("Your name")
    caller.press("\t", "Tab=Full screen").press("\t", "Tab Plain text")
    resize(caller, 60, 20).expect(NOTICE)
