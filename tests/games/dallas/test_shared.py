"""At a shared Dallas table: coming back, the clock, giving up and talking."""

import re

import pytest

from door.store.events import Event, Kind
from door.store.tables.model import Offer
from tests.support.saves import dallas
from tests.support.staging import DAY, GREETING, MENU, Staged, moves, players
from tests.support.terminal import ESC, KEYS, STATUS

HANDS = (
    "oil200 oil300 oil500 cash200 cash500 land800 estate1000 "
    "cattle500 cattle800 cattle1000 securities200 securities300 estate200 estate300"
)
ANNS_TURN = ("draw", "form oil200 oil300 oil500", "discard cash200")
BOB_STEALS = ("draw", "steal oil 1", "discard estate200")
BOTH_PLAY = ("draw", "discard cash200", "draw", "discard estate200")


def dealt(*played):
    return dallas(f"{HANDS} land200 land300 cattle200 securities1000", "land oil", played)


@pytest.fixture
def pair(install):
    return players(install, "Ann", "Bob")


@pytest.mark.parametrize("graphics", ["GR", "NG"])
def test_a_player_who_comes_back_hears_first_of_the_theft(pair, graphics):
    table = Staged(*pair, record=dealt(*ANNS_TURN, "draw", "form cattle500 cattle800 cattle1000"))
    table.happen(Event(Kind.TAKE_BACK, 1), moves(*BOB_STEALS[1:])).settle()

    caller = pair[0].at_table("That is all so far", graphics=graphics)
    said = r"were away.?\s+You were ROBBED.*\s+Taken back: Bob formed Cattle.*\s+.*Bob stole your Oil"
    assert re.search(said, caller.text)
    caller.press("\r", "Your turn. Draw")


def test_a_missed_turn_is_owned_up_to(pair):
    Staged(*pair, record=dealt(*BOTH_PLAY), ago=4 * DAY).settle()
    pair[0].at_table("A stand-in took 1 turn for you. You have missed 1 of 3").press("\r", "Bob's turn")


def test_a_take_back_is_seen_and_there_is_no_hint(pair):
    Staged(*pair, record=dealt(*ANNS_TURN[:2])).settle()
    ann, bob = (each.at_table() for each in pair)

    assert "Hint" not in ann.lines[KEYS]
    ann.press("u", "Taken back")
    bob.expect("Ann's turn. Taken back: Ann formed Oil")


def test_chat_disturbs_neither_a_half_made_move_nor_a_half_typed_line(install, pair):
    table = Staged(*pair, record=dealt("draw")).settle()
    ann, bob = (each.at_table() for each in pair)
    question = ann.press("x", "Discard which").prompt

    bob.press("/", "Say:").press("Take your")
    ann.press("/", "Say:").press("\t", "Which phrase").press("6", "Ann: Back soon")
    table.say(pair[1], "Hurry up")
    assert ann.expect("Bob: Hurry up").prompt == question
    ann.press("1", "Bob's turn")

    bob.until(lambda: "Your turn" in bob.lines[STATUS] or "your turn" in bob.lines[STATUS])
    assert bob.prompt.split() == ["Say:", "Take", "your", "51", "left"]
    bob.press(" time\r", "Your turn. Draw")
    ann.expect("Bob: Take your time")
    assert install.moves() == ["draw", "discard oil200"]


def test_a_line_of_wide_characters_keeps_its_speaker_and_can_be_read_whole(install, pair):
    Staged(*pair, record=dealt()).settle().say(pair[1], "田" * 59 + "山")
    ann = pair[0].call(GREETING, encoding="utf-8").press("1", r"Bob: 田+ ?\.\.\.")

    assert ann.press("o", "山").text.count("田") == 59


def test_plain_text_does_not_repeat_a_refusal_with_each_piece_of_news(pair):
    table = Staged(*pair, record=dealt()).settle()
    ann = pair[0].at_table(graphics="NG").press("o").press("y", "Y does nothing here")

    table.say(pair[1], "Still there?")

    assert ann.expect("Still there").raw.count(b"Y does nothing here") == 1


def test_a_muted_player_is_not_heard_until_unmuted(pair):
    table = Staged(*pair, record=dealt()).settle().say(pair[1], "Boo")
    ann = (
        pair[0].at_table("Bob: Boo").press("o", "M Mute").press("m", "1  Mute Bob").press("1", "away, muted")
    )
    table.say(pair[1], "Hiss").say(pair[0], "Quiet here")

    assert "Boo" not in ann.expect("Quiet here").text and b"Hiss" not in ann.raw
    ann.press("m", "1  Unmute Bob").press("1", "Bob: Hiss")


@pytest.mark.parametrize(("chat", "answer"), [("phrases", "Which phrase"), ("off", "Chat is off")])
def test_the_sysops_setting_for_chat(install, pair, chat, answer):
    install.settings(f'[tables]\nchat = "{chat}"')
    Staged(*pair, record=dealt()).settle().say(pair[1], "Boo", "Ouch.")
    ann = pair[0].at_table()

    assert "Boo" not in ann.text and ("Ouch" in ann.text) == (chat == "phrases")
    ann.press("/", answer)


def test_one_key_goes_round_the_tables_that_wait(pair):
    first, second = (Staged(*pair, record=dealt(*played)).settle() for played in ((), ANNS_TURN))
    ann = pair[0].at_table("table 1").press(">", "No other table waits")
    second.happen(moves(*BOB_STEALS, seat=1))

    ann.expect("Your turn at table 2, against Bob. Press >").press(">", "ROBBED").press("\r", "table 2 ")
    ann.press(">", f"Dallas, table {first.id} ")


def test_giving_up_is_confirmed_and_settles_the_rating(install, pair):
    Staged(*pair, record=dealt(*BOTH_PLAY)).settle()
    ann, bob = (each.at_table() for each in pair)

    ann.press("o", "G Give up").press("g", "rank below all who stay").press("n", "G Give up")
    assert install.query("SELECT sum(given_up) FROM seats") == [(0,)]
    ann.press("g").press("y", MENU).expect(r"given up table 1. Your rating is \d+ \(-\d+\)")

    bob.expect(r"you win, rated \d+ \(\+\d+\)").press("s", r"(?s)You win.*1st  Bob.*2nd  Ann.*gave up")
    ann.expect("1 game has ended").press(">", "You are 2nd")


def test_a_live_clock_shows_and_calls_a_player_back_from_a_side_page(pair):
    table = Staged(*pair, record=dealt("draw"), live=True).settle()
    ann = pair[0].at_table(r"Your turn: (1:00|0:\d\d)")
    bob = pair[1].at_table(r"Ann: (1:00|0:\d\d)").press("l", "The ledger")

    ann.press("x", "Discard which")
    table.happen(Event(Kind.MISSED, 0))
    ann.expect("Your time ran out").expect("Bob's turn")
    bob.expect("It is your turn, and your clock is running").press(ESC, r"Your turn: (1:00|0:\d\d)")

    bob.close()
    ann.expect("Bob is away. Their clock has stopped")


def test_the_status_line_says_how_long_an_absent_player_is_waited_for(pair):
    Staged(*pair, record=dealt(*ANNS_TURN), live=True).settle()
    pair[0].at_table("Waiting 10 min for Bob")


@pytest.mark.parametrize(("key", "then"), [("s", "turned slow"), ("b", "stand-in")])
def test_those_present_choose_what_to_do_about_a_player_long_gone(install, pair, key, then):
    table = Staged(*pair, record=dealt(*ANNS_TURN), live=True, ago=800)
    table.happen(Event(Kind.CAME, 0), Event(Kind.CAME, 1), Event(Kind.WENT, 1), ago=700)

    pair[0].at_table("Bob has been gone too long").press(key, then)
    assert install.query("SELECT slowed FROM tables") == [(key == "s",)]


def test_a_door_alone_plays_the_bots_of_a_table_that_nobody_has_open(install, pair):
    Staged(pair[0], Offer(bot="greenhorn"), record=dealt(*ANNS_TURN))
    bob = pair[1].call()
    bob.until(lambda: install.query("SELECT wants FROM seats WHERE player") == [("turn",)])


def test_a_line_that_has_stalled_holds_up_nobody(pair):
    Staged(*pair, record=dealt("draw")).settle()
    ann, bob = (each.at_table() for each in pair)

    ann.press("x", "Discard which")
    ann.send("\x0c" * 20 + "1")  # far more screens than a pty holds, and she reads no more
    bob.expect("Your turn. Draw").press("d", "You drew")


def test_a_whole_turn_in_plain_text(install, pair):
    table = Staged(*pair, record=dealt(), live=True).settle()
    ann = pair[0].at_table("Your turn. Draw", graphics="NG")
    bob = pair[1].at_table("Ann's turn", graphics="NG")
    assert b"a minute for this turn, then a bank of 2:00" in ann.raw

    ann.press("d", "You drew").press("/", "Say:").press("Ouch.\r", "Ann says: Ouch.")
    table.say(pair[0], "Ouch.")
    ann.press("x", "Discard which").press("1", "Bob's turn")
    bob.expect("Your turn. Draw")

    assert b"Ann says: Ouch. (2 times)" in bob.raw and b"Ann discarded Oil $200K" in bob.raw
    assert b"\x1b" not in ann.raw + bob.raw
