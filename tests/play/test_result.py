"""The page on which a shared game ends."""

import pytest

from door.play import library
from door.store.events import Event, Kind
from door.store.tables.model import Offer
from door.ui import art
from tests.support.saves import example
from tests.support.staging import GREETING, Staged, events_of, players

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


@pytest.mark.parametrize(
    ("seats", "ending", "why"),
    [
        (2, [Event(Kind.CLOSE, 0)], "the sysop closed it"),
        (2, [Event(Kind.GIVE_UP, 1)], "not every caller had a turn"),
        (3, [*events_of(DUEL, 1), Event(Kind.NO_SHOW, 2)], "only a duel of two is"),
    ],
)
def test_it_says_why_a_game_was_not_rated(install, seats, ending, why):
    ann, bob = players(install, "Ann", "Bob")
    Staged(ann, bob, *[Offer()] * (seats - 2), game="demented", record=DUEL).happen(*ending).settle()
    ann.at_table(f"not rated: {why}")


def test_a_fourth_meeting_in_a_day_and_a_game_with_no_rival_say_so(install):
    ann, bob = players(install, "Ann", "Bob")
    for _ in range(4):
        Staged(ann, bob, game="demented", record=DUEL).happen(*events_of(DUEL, 1)).settle()
    Staged(ann, Offer(), game="demented", record=DUEL).happen(Event(Kind.NO_SHOW, 1)).settle()
    caller = ann.call(GREETING)
    caller.press("f").press("4\r", "count 3 times a day at most").press("\r", GREETING)
    caller.press("f").press("5\r", "that takes two callers")


def test_all_who_were_level_on_money_are_named(install):
    ann, bob, cy = players(install, "Ann", "Bob", "Cy")
    Staged(ann, bob, cy, game="demented", record=DUEL).happen(
        *events_of(DUEL, 1), *events_of(DUEL, 2)
    ).settle()
    install.query("UPDATE seats SET place = seat + 1")
    ann.at_table("Ann, Bob and Cy were level on money: accuracy decided")
