import re

import pytest

from tests.support.players import start_demented
from tests.support.saves import demented, resume
from tests.support.terminal import ESC

BLUE, CARDS = "7 K 2 3 4 5", "7 7 K 9 9 9 9 9 9"


def test_a_key_places_the_card_and_a_taken_box_says_so(install):
    caller = resume(install, demented(BLUE, CARDS)).press("5").press("5")

    assert caller.prompt == "Box 5 is taken. Pick an empty one."
    assert install.moves() == ["5"]


def test_a_meld_lights_up_and_pays(install):
    caller = resume(install, demented(BLUE, CARDS, "1"))
    assert "$$" not in caller.lines[3] and "Box 2 makes a meld!" in caller.text

    caller.press("2")

    assert caller.lines[3].count("$$") == 2  # between three boxes
    assert re.search(r"Total +\$1,000", caller.text)


def test_the_coach_tells_a_mistake_from_bad_luck(install):
    caller = resume(install, demented(BLUE, CARDS, "19234567")).press("8", "Round over")

    assert "Round 1: no meld." in caller.text and "Grade F" in caller.text
    assert "Not bad luck: your placing cost you 1 meld." in caller.text

    caller.press("w", "card 2: your worst placement")

    assert "Your box 9 spoils the " in caller.text and "Box 2 makes the 7 meld" in caller.text
    assert "BETTER" in caller.lines[4][23:32] and "yours" in caller.lines[14][34:43]
    caller.press("\r", "Round over")


def test_the_million_is_celebrated_and_a_key_cuts_it_short_and_acts(install):
    install.settings(games="animations = true")
    record = demented(BLUE, CARDS, "345678912")
    record["rounds"] = record["rounds"] * 6 + demented(BLUE, CARDS, "1")["rounds"]

    caller = resume(install, record).press("2", "MILLION-DOLLAR MELD").press("4", "Which box for the 9")

    assert re.search(r"Total +\$1,000,000", caller.text)


def test_the_first_hint_asks_and_unranks_the_game(install):
    caller = resume(install, demented(BLUE, CARDS, "1")).press("h", "not ranked").press("n", "Which box")
    assert install.query("SELECT hinted FROM seats") == [(0,)]

    caller.press("h").press("y", "Best for the 7: box 2")
    caller.press("2").press("h", "Best for the K")
    caller.press("q").press("e", "not ranked")

    assert install.query("SELECT * FROM standings") == []


def test_enter_places_the_rest_only_once_no_meld_is_left_to_make(install):
    caller = resume(install, demented(BLUE, "9 9 9 9 9 9 9 9 9", "25"))
    assert "Enter does nothing" in caller.press("\r").prompt

    caller.press("8", "no meld is left").press("\r", "Round over")

    assert sorted(install.moves()) == list("123456789")


def test_ending_the_game_keeps_its_melds(install):
    caller = resume(install, demented(BLUE, CARDS, "12")).press("q", "Keep this game")
    caller.press(ESC, "Which box").press("q").press("e", "Game over")

    assert install.moves() == ["1", "2", "quit"]
    assert install.query("SELECT DISTINCT contest, money FROM standings") == [("money", 1000)]


@pytest.mark.parametrize("keys", ["", "?", "h", "123456789"], ids=["field", "help", "hint", "round's end"])
def test_quit_works_anywhere(install, keys):
    caller = start_demented(install.door())
    for key in keys:
        caller.press(key)

    caller.press("q", "Keep this game").press("k", "Carry on your game: round 1")


def test_a_guest_can_only_end_a_game_and_leaves_no_trace(install):
    caller = start_demented(install.serve().guest()).press("1").press("q", "cannot be kept")

    caller.press("e", "Guests are not ranked")

    assert install.query("SELECT * FROM games") == install.query("SELECT * FROM players") == []
