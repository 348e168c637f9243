"""Through real calls: private tables, links, lost lines, and screens that keep to the truth."""

import re
import signal

import pytest

from door.play import table_codes
from door.store.events import Event, Kind
from door.store.tables import chat, seating
from door.store.tables.model import Cause, Offer
from tests.support import ssh
from tests.support.program import free_port
from tests.support.saves import cut_short, example, write
from tests.support.servers import eventually
from tests.support.staging import GREETING, MENU, Staged, circumstances, players
from tests.support.terminal import ESC
from tests.support.web import Page, every_way_server, web_server

DEALT = cut_short(example("dallas-two"), 1, 0)


def code_of(install, table):
    return install.query(f"SELECT code FROM tables WHERE id = {table.id}")[0][0]


def to_the_result(caller):
    while "Game over" not in caller.prompt:
        caller.press("\r")
    return caller


@pytest.mark.parametrize(
    "typed", ["3F9A-07BC-D21E", " 3f9a o7bc d2le ", "https://cards.example/#table=3f9a07bcd21e"]
)
def test_a_code_is_read_however_it_is_typed(typed):
    assert table_codes.read(typed) == "3f9a07bcd21e" and table_codes.read(typed.strip()[:-1]) is None


def test_a_private_table_is_found_by_its_code_alone_and_survives_a_stray_key(install):
    ann, bob = players(install, "Ann", "Bob")
    friend = bob.call()
    host = ann.call().press("t").press("n").press("w").press("\r", "Waiting for players")
    code = re.search(r"\w{4}-\w{4}-\w{4}", host.text)[0]

    assert "waiting for" not in friend.press("w", "Ann").text and b"has opened" not in friend.raw
    friend.press("\r").press("t", "No table is open").press("f").press("1\r", "There is no table 1")
    friend.press("f").press(f"{code}\r", "Ann has a seat for you").press("q", "1  Ann +Sit down")
    friend.press("1", "Trading row")
    host.expect("Trading row")
    assert all(
        "table" not in doing for (doing,) in install.query("SELECT doing FROM presence") if "Dallas" in doing
    )


def test_codes_cannot_be_tried_one_after_another(install):
    ann, bob = players(install, "Ann", "Bob")
    code = code_of(install, Staged(ann, Offer(), private=True))
    guesser = bob.call().press("t").press("f")
    for _ in range(10):
        guesser.press("\x150000-0000-0000\r", "leads to no table")
    guesser.press(f"\x15{code}\r", "too many wrong codes")


def test_a_code_for_a_full_closed_or_finished_table_says_which_and_what_can_be_done(install):
    ann, bob, cy = players(install, "Ann", "Bob", "Cy")
    full, hidden = (Staged(ann, bob, record=DEALT, private=each).settle() for each in (False, True))
    over, closed = Staged(ann, bob, record=example("dallas-two")).settle(), Staged(ann, Offer())
    caller = cy.call().press("t")

    def follow(table, words):
        return caller.press("f", "number or code").press(f"{code_of(install, table)}\r", words)

    follow(full, "table is full").press("w", "watching").press("q")
    assert "Watch" not in follow(hidden, "table is full").text
    caller.press("n", "A new table").press(ESC, "Choose a table")
    follow(over, "is over").press("w", "wins").press("\r")
    follow(closed, "Will you play")
    write(install, lambda db: seating.leave(db, ann.stored(db), closed.id, *circumstances()[:2]))
    caller.expect("has been closed").press("t", "Choose a table")


def test_those_in_the_lobby_hear_of_a_new_table_until_it_is_full(install):
    ann, bob, cy = players(install, "Ann", "Bob", "Cy")
    caller = bob.call().press("s")
    table = Staged(ann, Offer())
    caller.expect("Ann has opened table 1, for Dallas")
    write(install, lambda db: seating.join(db, cy.stored(db), table.id, circumstances()))
    caller.until(lambda: "has opened" not in caller.text)


def test_a_caller_at_the_list_is_not_sent_to_the_menu_to_find_it(install):
    ann, bob = players(install, "Ann", "Bob")
    caller = bob.call().press("t", "No table is open")
    Staged(ann, Offer(bob.id))
    caller.expect("Ann invites you to Dallas. Press > to go there").press(">", "Will you play")


def test_a_live_table_waits_for_its_callers_and_can_be_played_slow_and_called_off(install):
    ann, bob = players(install, "Ann", "Bob")
    Staged(ann, Offer(), Offer(bot="greenhorn"), live=True)
    away = ann.call()
    here = bob.at_table("A live game needs Ann here")
    away.expect("Live table 1 is full")

    here.press("s", "Trading row").expect(r"(?s)Skeeter.*\n.* bot")
    here.press("o", "G Call off").press("g", "3 more today").press("y", "You called the game off")

    away.expect("is called off").press(">", "Bob called the game off")
    assert install.query("SELECT * FROM ratings") == []


def test_keys_typed_past_ones_own_calling_off_are_not_lost(install):
    ann, bob = players(install, "Ann", "Bob")
    Staged(ann, bob, record=DEALT).settle()
    ann.at_table().press("o", "G Call off").press("g", "3 more today").press("y\r\r", MENU)


def test_a_duel_that_nobody_has_joined_is_withdrawn_even_with_no_call_offs_left(install):
    ann, bob = players(install, "Ann", "Bob")
    for _ in range(3):
        table = Staged(ann, bob, record=DEALT).id
        write(
            install, lambda db, t=table: seating.call_off_from(db, t, 0, Cause.PLAYER, circumstances().today)
        )
    Staged(ann, Offer(), game="demented").settle()
    host = ann.at_table("Which box").press("o", "G Call off")
    host.press("g", "No other caller has sat down").press("y", "You called the game off")


def test_a_door_gives_the_link_of_a_server_whose_address_is_only_in_its_flags(install):
    (ann,), port = players(install, "Ann"), free_port()
    code = code_of(install, Staged(ann, Offer()))
    install.settings('[server]\nhost = "cards.example"')
    install.serve("--host", "127.0.0.1", "--web-port", port)
    ann.at_table(f"http://127.0.0.1:{port}/#table={code}")


def test_a_page_that_loses_its_socket_is_away_at_once_and_here_when_it_is_back(install):
    (ann,) = players(install, "Ann")
    code = code_of(install, Staged(ann, Offer(), live=True))
    host = ann.at_table("Waiting for players")
    server = web_server(install)
    token = Page(server).register("Bob").kept["token"]
    page = Page(server, {"token": token, "table": code}).expect("Will you play").press("Enter", "Trading row")
    assert "away" not in host.expect("Trading row").text

    page.drop()
    host.expect("away")
    page.come_back().expect("Trading row")

    eventually(lambda: install.query("SELECT count(here_process) FROM seats") == [(2,)])
    assert [kind for (kind,) in install.query("SELECT kind FROM events")][-2:] == ["went", "came"]


QUICK_PULSE = "import door.calls.pulse; door.calls.pulse.BEAT_SECONDS = 0.03"  # test_pulse counts the beats


def live_table_for_a_friend(install):
    (ann,) = players(install, "Ann")
    code = code_of(install, Staged(ann, Offer(), live=True))
    host = ann.at_table("Waiting for players")
    install.prelude = QUICK_PULSE
    return host, code, every_way_server(install)


def test_a_page_that_answers_no_ping_is_away_until_it_does(install):
    host, code, server = live_table_for_a_friend(install)
    token = Page(server).register("Bob").kept["token"]
    page = Page(server, {"token": token, "table": code}).expect("Will you play").press("Enter", "Trading row")
    host.expect("Trading row").until(lambda: "away" not in host.text)

    with page.socket.protocol_mutex:  # which its thread needs, to answer
        host.expect("away")

    host.until(lambda: "away" not in host.text)


@ssh.needs_ssh
def test_an_ssh_client_that_freezes_is_away_until_it_thaws(install):
    host, _, server = live_table_for_a_friend(install)
    server.register("Bob").press("q").until_closed()
    caller = ssh.call(server, "Bob").expect("Your name").press("\r", "Password for")
    caller.press("tumbleweed\r", MENU).press("t", "Sit down").press("1", "Trading row")
    host.expect("Trading row")

    caller.process.send_signal(signal.SIGSTOP)
    host.expect("away")
    caller.process.send_signal(signal.SIGCONT)

    last = "SELECT kind FROM events ORDER BY number DESC LIMIT 1"
    caller.until(lambda: install.query(last) == [("came",)])


def test_a_notice_leaves_a_live_clock_in_sight(install):
    ann, bob, cy = players(install, "Ann", "Bob", "Cy Featherstonehaugh-Cholmondeley")
    Staged(ann, Offer(), live=True)
    hers = ann.at_table("Waiting for players")
    bob.at_table()

    Staged(cy, Offer(ann.id))

    hers.expect(r"Cy .* invites you.*: \d:\d\d (left|in bank)")


def test_word_of_a_missed_turn_goes_once_the_next_is_played(install):
    ann, bob = players(install, "Ann", "Bob")
    table = Staged(ann, bob, record=cut_short(example("dallas-two"), 1, 9)).settle()
    his = bob.at_table()

    table.happen(Event(Kind.MISSED, 1)).settle()
    his.expect("a stand-in took that turn").expect("Ann's turn")
    table.happen(Event(Kind.MISSED, 0)).settle()
    his.expect("D Draw").press("d", "X Discard").press("x", "Discard which").press("1", "Ann's turn")

    assert "stand-in took" not in his.text


def test_the_last_to_leave_a_live_table_is_told_that_it_has_turned_slow(install):
    ann, bob = players(install, "Ann", "Bob")
    Staged(ann, Offer(), live=True)
    hers = ann.at_table("Waiting for players")
    his = bob.at_table()
    hers.expect("Trading row")  # before the deal, too, he may be shown as away

    assert "turned slow" not in his.press("q", "Choose a table").text
    hers.expect("away").press("q", "You were the last at table 1, so it has turned slow")


def test_the_host_of_a_private_duel_is_shown_the_way_to_its_code(install):
    (ann,) = players(install, "Ann")
    host = (
        ann.call().press("t").press("n").press("g").press("w").press("\r", "needs this duel's code: press O")
    )
    host.press("o", r"\w{4}-\w{4}-\w{4}")
    assert "duel's code" not in host.press("g").press("y", "called off").text


def test_only_the_player_on_turn_is_told_to_pick_a_card(install):
    ann, bob = players(install, "Ann", "Bob")
    Staged(ann, bob, record=DEALT).settle()
    screens = [each.at_table() for each in (ann, bob)]
    (waiting,) = [each for each in screens if "'s turn" in each.prompt]
    assert "pick a card" not in waiting.text.lower() and "3 days left" in waiting.text


@pytest.mark.parametrize(
    ("keys", "question"), [("b", "Which bot"), ("cn", "Their name"), ("g", "Close this")]
)
def test_the_hosts_questions_give_way_to_the_deal(install, keys, question):
    ann, bob = players(install, "Ann", "Bob")
    table = Staged(ann, Offer())
    host = ann.at_table("Waiting for players").press(keys, question)
    write(install, lambda db: seating.join(db, bob.stored(db), table.id, circumstances()))
    host.expect("Trading row")


def test_a_rematch_carries_the_talk_and_goes_when_it_is_withdrawn(install):
    ann, bob = players(install, "Ann", "Bob")
    Staged(ann, bob, record=example("dallas-two")).settle()
    hers, his = (to_the_result(each.call(GREETING).press("1")) for each in (ann, bob))
    his.press("/").press("one more?\r")

    hers.press("a", "Waiting for players").expect(r"one more\?")
    his.expect("A rematch is on offer")
    hers.press("g").press("y")

    his.until(lambda: not re.search("on offer|invites you|Next table", his.text))
    install.query("UPDATE ratings SET mu = 30")
    his.expect("Enter Done").press("\r", MENU).press("y", r"other callers.* (1st|2nd), \$").press("\r", MENU)
    his.press("t").press("e", "Your finished tables").press("1", "It is now 1700")


def test_a_rematch_is_declined_where_it_is_offered(install):
    ann, bob = players(install, "Ann", "Bob")
    Staged(ann, bob, record=example("dallas-two")).settle()
    hers, his = (to_the_result(each.call("Enter leaves it for later").press("1")) for each in (ann, bob))
    hers.press("a", "Waiting for players")

    his.expect("D Decline").press("d").until(lambda: not re.search("on offer|invites you|Decline", his.text))

    hers.expect("Bob declined the rematch")


def test_whoever_offers_a_rematch_is_told_whom_a_mute_keeps_out(install):
    ann, bob, cy = players(install, "Ann", "Bob", "Cy")
    Staged(ann, bob, cy, game="demented").settle().happen(Event(Kind.CLOSE)).settle()
    write(install, lambda db: chat.mute(db, ann.stored(db), cy.id, True))
    to_the_result(ann.call(GREETING).press("1")).press("a", "Deal").press(
        "y", "A mute keeps Cy out of this rematch"
    )


def test_the_host_of_a_duel_is_told_who_declined(install):
    ann, bob, cy = players(install, "Ann", "Bob", "Cy")
    Staged(ann, Offer(bob.id), Offer(cy.id), game="demented").settle()
    bob.at_table("invites you").press("d", MENU)
    host = ann.at_table("Bob declined your invitation")
    cy.at_table("invites you").press("d", MENU)
    host.expect("Cy declined your invitation")


def test_a_line_that_is_too_soon_stays_to_be_sent(install):
    (ann,) = players(install, "Ann")
    Staged(ann, Offer())
    host = ann.at_table("Waiting for players").press("123/four\r", "three lines in three seconds")
    install.clock.leap(3)
    host.press("\r", "Ann: four")


def test_a_cut_name_ends_a_sentence_with_one_full_stop(install):
    ann, bob = players(install, "Annabelle Featherstonehaugh", "Bob")
    caller = bob.call()

    Staged(bob, ann, game="demented").settle()
    assert ".." not in re.search(r"against Annabelle\S* \S*", caller.expect("Your turn at table 1").text)[0]
