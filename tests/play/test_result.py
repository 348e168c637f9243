"""The page on which a shared game ends."""

import pytest

from door.play import library
from door.store.events import Event, Kind
from door.ui import art
from tests.support.saves import example
from tests.support.staging import Staged, events_of, players

DUEL = example("demented")


@pytest.mark.parametrize(
    ("ending", "headline", "cheered"),
    [
        ([Event(Kind.GIVE_UP, 1)], "You win!", True),
        (events_of(DUEL, 1), "You tie for first place", False),
        ([Event(Kind.CLOSE, 0)], "The sysop closed this table", False),
    ],
)
def test_only_a_win_gets_the_winners_picture(install, ending, headline, cheered):
    ann, bob = players(install, "Ann", "Bob")
    Staged(ann, bob, game="demented", record=DUEL).happen(*ending).settle()

    caller = ann.at_table("Game over")

    assert headline in caller.text and "1st  Ann" in caller.text
    assert (
        all(row.chars.strip() in caller.text for row in art.picture(library.pictures({})["win"], None))
        == cheered
    )
