"""The ladder, practice and the review, through real calls."""

import re
from random import Random

import pytest

from door.store import players
from engine.records import to_record
from engine.simulation import play_dallas as simulate
from tests.support.players import play_dallas, start_dallas
from tests.support.saves import cut_short, dallas, resume, save_game, sign_in, write
from tests.support.terminal import ESC, RIGHT

HAND = "oil500 oil800 oil1000 land200 land300 cattle500 cattle800"
THEIRS = "land500 land800 estate200 estate500 cattle200 securities300 securities500"
RASH = ["draw", "form oil500 oil800 oil1000", "add oil 1", "discard land200"]


def rash_turn():
    """Seat 0 leaves $3.3M bare, and the other seat only draws and discards."""
    top = f"{HAND} {THEIRS} estate1000 securities1000 estate300 securities200"
    return dallas(top, "oil land", [*RASH, "draw", "discard land500"])


def nearly_won():
    """Seat 0 holds one card, and discarding it wins."""
    for seed in range(50):
        game = simulate(["wildcatter", "tenderfoot"], str(seed))
        last = game.view(0).history[-1]
        if game.winner == 0 == last.seat and str(last.move).startswith("discard"):
            return cut_short(to_record(game), len(game.rounds), -1)
    raise AssertionError("no such game")


def seated(install):
    return [
        bot for (bot,) in install.query("SELECT bot FROM seats WHERE bot NOT NULL ORDER BY game_id, seat")
    ]


def prefer(install, **preferences):
    write(install, lambda db: players.set_preferences(db, sign_in(db), preferences))


def give_up(caller):
    return caller.press("q").press("e", "Game over")


@pytest.mark.parametrize(
    ("stored", "bots"),
    [
        ({}, ["tenderfoot"]),
        ({"level": "wildcatter", "opponents": 2}, ["wildcatter"] * 2),
        ({"level": "from another version"}, ["tenderfoot"]),
    ],
)
def test_a_new_player_starts_at_the_foot_and_an_old_one_keeps_their_level(install, stored, bots):
    prefer(install, **stored)
    start_dallas(install.door())
    assert seated(install) == bots


def test_rungs_can_be_mixed_and_the_mix_is_remembered(install):
    caller = install.door().press("2", "Press Enter to deal").press("3").press("m", "opponent 1 of 3")
    caller.press("6", "opponent 2 of 3").press("2").press("6", "2 rustlers and 1 greenhorn")
    assert "Slim, Skeeter and Jolene" in caller.text and "earns 5 points" in caller.text
    give_up(start_dallas(caller.press("m").press("1"), key=ESC))
    assert seated(install) == ["rustler", "greenhorn", "rustler"]
    assert "Slim, Skeeter and Jolene" in caller.press("\r").press("2", "Press Enter to deal").text


@pytest.mark.parametrize("banter", [True, False])
def test_a_win_offers_the_next_rung_and_goes_on_the_ladder(install, banter):
    prefer(install, banter=banter)
    caller = resume(install, nearly_won(), "tenderfoot").expect("Trading row").press("x", "Discard which")
    caller.press(RIGHT).press("\r", "Round over").press("\r", "Game over")
    assert "You win" in caller.text and ("gift shop" in caller.text) == banter
    caller.expect("N Next rung: Skeeter").press("n", "greenhorn level|Skeeter went out")
    while "Round over" in caller.expect("Your turn|You drew|Round over").prompt:
        caller.press("\r")
    assert "Next rung" not in give_up(caller).text
    caller.press("\r").press("y").press("3", "Next to beat: Skeeter")
    assert re.search(r"Skeeter .* 0-1 .*\n.*Wendell .* 1-0 ", caller.text)


def test_plain_text_lists_the_ladder_once_and_reviews_in_whole_words(install):
    prefer(install, screen="plain")
    save_game(install, rash_turn())
    caller = install.door().press("2", "Your move").press("q").press("e", "Game over")
    caller.press("r", r"(?s)Round 1, turn 1: about \d+%.*Which turn")
    caller.press("1", r"You: +formed Oil \(\$2.3M\), opened Oil").press("\r").press("\r").press(
        "\r", "What will it be"
    )
    caller.press("2", "Enter to deal").press("c", "Whom will you play")
    assert caller.text.count("the rustler") == 1 and "6) Slim: the rustler, rung 6" in caller.text


def test_practice_has_free_hints_books_nothing_and_leaves_a_saved_game_alone(install):
    caller = resume(install, rash_turn()).expect("Trading row").press("q").press("k", "What will it be")
    start_dallas(caller.press("p", "Practice which")).press("h", "Hint:")
    assert "(practice)" in caller.text
    caller.press("q").press("k", "Carry on your practice game").press("p").press("2", "Trading row")
    assert "Practice is not ranked" in give_up(caller).text
    caller.press("\r", "Carry on your game").press("p").press("1").press("\r", "Which box").press(
        "h", "Best for"
    )
    assert install.query("SELECT (SELECT count(*) FROM results), (SELECT count(*) FROM bot_records)") == [
        (0, 0)
    ]


def test_the_review_opens_at_the_end_and_later_and_a_round_can_be_played_on(install):
    caller = give_up(resume(install, rash_turn()).expect("Trading row")).press("r", "Which turn")
    assert "You gave up in round 1, when you were $4.3M ahead of Clay." in caller.text
    caller.press("1", "Review 1 of 1")
    shown, stored = caller.lines[:22], install.query("SELECT count(*) FROM events")
    assert "Your $3.3M of Oil could be stolen" in caller.text and "formed Oil $3.3M" in caller.text
    assert re.search(r"\d+% as played, \d+% with better moves", caller.prompt)
    assert "Add: open Oil ($3.3M) to more cards" in caller.press("m", "Moves in full.*\n(.*\n)*.*Better").text

    caller.press("\r").press("p", r"\(practice\)").press("h", "Hint:")
    play_dallas(caller, Random(0), until="Round over").press("\r", "This time you scored")
    assert caller.press("\r", "Review 1 of 1").lines[:22] == shown
    assert install.query("SELECT count(*) FROM events") == stored

    caller.press("\r").press("\r", "Game over").press("\r").press("y", "letter reviews it")
    assert caller.press("a", "Which turn").press("1").lines[:22] == shown


def test_cards_that_other_boards_may_yet_play_cannot_be_played_on(install):
    caller = give_up(resume(install, rash_turn()).expect("Trading row")).press("r", "Which turn").press("1")
    write(install, lambda db: db.execute("INSERT INTO league_deals SELECT seed, '2999-01-01' FROM games"))

    caller.press("p", "Other boards are still playing").press("\r", "Review 1 of 1")


def test_a_review_is_kept_and_damage_to_it_or_its_game_is_no_crash(install):
    def change(sql):
        write(install, lambda db: db.execute(sql))

    caller = give_up(resume(install, rash_turn()).expect("Trading row")).press("r", "Which turn")
    caller.press("\r", "Game over").press("\r").press("y", "letter reviews it")

    change("UPDATE reviews SET text = replace(text, 'could be stolen', 'was kept')")
    caller.press("a", "Which turn").press("1", "Oil was kept").press("\r").press("\r", "letter reviews it")
    change("UPDATE reviews SET text = replace(text, 'discard', 'nonsense')")
    caller.press("a", "Which turn").press("1", "could be stolen").press("\r").press("\r", "letter reviews it")
    change("DELETE FROM events WHERE kind = 'deal'")
    caller.press("a", "record is damaged").press("\r", "letter reviews it")


def test_a_review_runs_in_the_servers_worker_and_says_when_nothing_was_wrong(install):
    install.in_memory = False
    give_up(start_dallas(install.serve().guest(), "C9")).press("r", "Nothing was clearly wrong")
    assert "failed" not in install.log
