"""A Demented Dealer duel, as its players see it."""

import re

import pytest

from door.store.events import Event, Kind
from door.store.tables.model import Offer
from tests.support.players import play_demented_round
from tests.support.saves import cut_short, example
from tests.support.staging import GREETING, Staged, events_of, players


def play_to_the_standings(caller, rounds=7):
    for _ in range(rounds):
        play_demented_round(caller).press("\r")
    return caller.expect("You have played your cards").press("\r")


def test_a_challenge_to_the_whole_board(install):
    ann, bob = players(install, "Ann", "Bob")
    host = ann.call().press("t").press("n").press("g", "Rated").press("\r", "Which box")
    first_card = host.prompt
    host.press("/", "Which phrase").press("1", "Ann: Good luck")
    play_to_the_standings(host).expect("not over yet").press("/", "Say:").press("Mind the kings\r")

    rival = bob.call().press("t", "Sit down").press("1", r"Same cards\n.*Ann\n.*finished")
    assert rival.prompt == first_card and "Ann: Good luck" in rival.text
    rival.press("5")
    host.expect("round 1, 1 card placed").close()
    for box in "12346789":
        rival.press(box)
    rival.expect(r"Ann +\$").press("v", "Ann's round 1").press("\r", "Round over").press("\r")
    assert b"kings" not in rival.raw
    play_to_the_standings(rival, 6).expect("(?s)made your rating.*Ann: Mind the kings.*Game over")

    ann.call(GREETING).press("1", "Game over").press("y", "Best play")


@pytest.mark.parametrize("graphics", ["GR", "NG"])
def test_a_duel_of_three_is_not_rated_whoever_was_invited(install, graphics):
    ann, bob, cy = players(install, "Ann", "Bob", "Cy")
    record = example("demented")
    duel = Staged(ann, bob, Offer(cy.id), game="demented", record=cut_short(record, 7, 0))
    duel.happen(*events_of(cut_short(record, 2, 3), 1)).settle()

    caller = ann.at_table("Which box", graphics=graphics)
    assert re.search(r"Bob.*\s.*round 2" if graphics == "GR" else r"Bob: round 2, \$", caller.text)
    play_to_the_standings(caller, 1).expect("Cy.*invited")
    cy.at_table("Will you play").press("d", "What will it be")
    duel.happen(Event(Kind.GIVE_UP, 1))

    assert re.search(
        r"(?s)You win!\s+Money decided.\s+Cy did not take up.*was not rated", caller.expect("Game over").text
    )


def test_a_duel_that_the_sysop_closes_says_that_nobody_gave_up(install):
    ann, bob = players(install, "Ann", "Bob")
    Staged(ann, bob, game="demented", record=cut_short(example("demented"), 1, None)).settle()
    caller = ann.at_table("Round over")

    assert install.run("tables", "close", "1").returncode == 0

    caller.expect("You have played your cards").press("\r", "The sysop closed this table")
    assert caller.text.count("unfinished") == 2 and "gave up" not in caller.text


def test_plain_text_shows_a_rivals_field_that_is_the_same_as_ones_own(install):
    ann, bob = players(install, "Ann", "Bob")
    record = cut_short(example("demented"), 1, None)
    Staged(ann, bob, game="demented", record=record).happen(*events_of(record, 1)).settle()

    ann.at_table("Round over", graphics="NG").press("v", r"Theirs: *\n\(\w+\) 1:")


def test_a_part_total_is_not_shown_as_a_final_one(install):
    ann, bob = players(install, "Ann", "Bob")
    record = example("demented")
    duel = Staged(ann, bob, Offer(), game="demented", record=cut_short(record, 2, 1))
    duel.happen(*events_of(record, 1)).settle()
    caller = ann.at_table(r"Bob +\$.*\n.*after round 1; done")
    caller.press("o").press("g").press("y", "You have played your cards").press("\r", "not over yet")
    assert re.search(r"Bob +\$[\d,]+ +after round 1", caller.text) and "stopped early" in caller.text


def test_the_result_says_when_accuracy_broke_a_tie(install):
    ann, bob = players(install, "Ann", "Bob")
    Staged(ann, bob, game="demented", record=example("demented")).happen(
        *events_of(example("demented"), 1)
    ).settle()
    ann.at_table("Nothing separates the leaders").close()
    install.query("UPDATE seats SET place = seat + 1")
    bob.at_table("Ann and Bob were level on money: accuracy decided")


def test_a_rematch_says_that_it_is_only_an_invitation_before_it_deals(install):
    ann, bob = players(install, "Ann", "Bob")
    record = example("demented")
    Staged(ann, bob, game="demented", record=record).happen(*events_of(record, 1)).settle()
    hers = ann.at_table("Game over").press("a", "may be declined").press("n", "Game over")
    assert install.query("SELECT count(*) FROM tables") == [(1,)]
    hers.press("a", "may be declined").press("y", "Which box")
    bob.at_table("A rematch is on offer").press("a", "Which box")
