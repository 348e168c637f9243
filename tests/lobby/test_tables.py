"""Finding a game, and being told of one."""

import re

from door.store.tables import seating
from door.store.tables.model import Offer, Terms
from tests.support.players import start_demented
from tests.support.saves import cut_short, example, write
from tests.support.staging import DAY, GREETING, MENU, Staged, circumstances, players
from tests.support.terminal import ESC
from tests.support.web import Page, web_server

DEALT = cut_short(example("dallas-two"), 1, 0)


def test_the_hosts_choices_become_the_tables(install):
    ann, _ = players(install, "Ann", "Roberta")
    host = ann.call().press("t").press("n").press("s").press("s").press("t").press("t").press("p").press("w")
    host.press("2", "Who is it for").press("n", "Their name").press("nobody\r", "No player has that name")
    host.press("ann\r", "They have a seat already").press("rob\r", "Seat 2 +Roberta")
    host.press("3", "Who is it for").press("2", "Seat 3 +Skeeter").press("\r", "Waiting for players")

    assert install.query("SELECT live, private, target FROM tables JOIN games USING (id)") == [
        (1, 1, 10_000_000)
    ]
    assert install.query("SELECT state, player, bot FROM seats ORDER BY seat") == [
        ("taken", 1, None),
        ("invited", 2, None),
        ("taken", None, "greenhorn"),
        ("open", None, None),
    ]
    host.press("b", "Which bot").press("\r", "Trading row")
    assert install.query("SELECT count(bot) FROM seats") == [(3,)]


def test_an_invitation_from_who_is_on_reaches_a_solo_game_and_disturbs_nothing(install):
    ann, bob = players(install, "Ann", "Bob")
    solo = start_demented(bob.call())
    question = solo.prompt
    host = ann.call().press("w", r"1  Bob").press("1", "Seat 2 +Bob").press("\r", "invited")

    assert solo.expect("Ann invites you to Dallas").prompt == question
    solo.press("q").press("k", "You have 1 invitation").press(">", "Will you play").press("\r", "Trading row")
    host.expect("Trading row")


def test_declining_and_muting_tells_the_host_and_blocks_the_next_invitation(install):
    ann, bob = players(install, "Ann", "Bob")
    Staged(ann, Offer(bob.id))
    guest = bob.at_table("Ann invites you").press("m", MENU)

    host = ann.at_table("Bob declined").press("c", "Who is it for").press("n")
    host.press("Bob\r", "Bob is not taking invitations from you")
    guest.press("t", "U Unmute").press("u", "1  Unmute Ann").press("1", "Press N")
    host.press("c").press("n").press("Bob\r", "Waiting for players")
    guest.expect("You are invited")

    assert "G Close table" in host.text
    host.press("g", "Close this table").press("y", MENU)
    guest.expect("No table is open")


def test_what_ended_while_a_caller_was_away_is_told_once(install):
    ann, bob = players(install, "Ann", "Bob")
    Staged(ann, Offer(), ago=8 * DAY).settle()
    Staged(ann, bob, record=example("dallas-two")).settle()

    caller = ann.call(GREETING).press("1", "called off").press("\r", "You against Bob").press("1")
    while "Game over" not in caller.prompt:
        caller.press("\r")
    assert caller.raw.count(b"Score sheet") >= 1 and "This game made your rating" in caller.text
    caller.press("r", "Review").press(ESC, "Game over").press("\r", MENU).close()
    ann.call(MENU)


def test_a_thousand_open_tables_hide_neither_ones_own_nor_a_game_to_watch(install):
    ann, bob, cy, dee = players(install, "Ann", "Bob", "Cy", "Dee")
    Staged(ann, Offer())
    Staged(bob, cy, record=DEALT).settle()
    write(
        install,
        lambda db: [
            seating.open_table(db, dee.stored(db), Terms("dallas"), circumstances()) for _ in range(1000)
        ],
    )

    caller = ann.call().press("t", "Page 1")
    assert re.search(r"1  You +Your seat", caller.text) and "Table 1002," in caller.text
    assert "Table 994," in caller.press("m", "Page 2").text
    caller.press("w", "1  Bob and Cy +Watch").press("f", "number or code").press(
        "x\r", "number is in the list"
    )
    caller.press("\x155000\r", "There is no table 5000").press("f").press("500\r", "Dee has a seat for you")


def test_a_table_keeps_its_key_and_a_late_comer_is_told_that_the_seat_has_gone(install):
    ann, bob, cy = players(install, "Ann", "Bob", "Cy")
    Staged(ann, Offer())
    caller = cy.call().press("t", "1  Ann")
    Staged(bob, Offer())
    assert "1  Ann" in caller.expect("2  Bob").text

    caller.press("f").press("1\r", "Will you play")
    write(install, lambda db: seating.join(db, bob.stored(db), 1, circumstances()))
    caller.expect("This table is full")


def test_a_guest_watches_and_neither_sits_nor_chats(install):
    ann, bob = players(install, "Ann", "Bob")
    Staged(ann, bob, record=DEALT).settle()
    Staged(ann, Offer())

    guest = install.serve().guest().press("t", "1  Ann and Bob +Watch")
    assert "Sit down" not in guest.text
    guest.press("n", "need a name").press("1", "watching").press("/", "Guests do not chat")
    guest.press("d", "only watching").press("q").press("f").press("2\r", "need a name to sit down")


def test_a_link_leads_through_registering_to_the_seat_and_a_page_comes_back_to_it(install):
    (ann,) = players(install, "Ann")
    Staged(ann, Offer())
    [(code,)] = install.query("SELECT code FROM tables")
    server = web_server(install)

    page = Page(server, {"table": code}).expect("Ann has a seat for you").press("R", r"Register\.")
    page.fill("Bob", "tumbleweed", "tumbleweed", pattern="Will you play").press("Enter", "Trading row")
    page.press("/", "Say:").press(page.facts["buttons"][0][0], "Which phrase").press("1", "Bob: Good luck")
    assert page.facts["whereabouts"] == ["", code]

    page.drop().come_back(call="").expect("Trading row")
    Page(server, {"table": "0"}).expect("leads to no table").press("G", "Tables to watch")


def test_the_menu_says_when_someone_opens_a_table(install):
    ann, bob = players(install, "Ann", "Bob")
    caller = bob.call("a turn a day")
    Staged(ann, Offer())
    caller.expect("a seat is free")


def test_the_question_of_which_seat_gives_way_to_the_deal(install):
    ann, bob = players(install, "Ann", "Bob")
    Staged(ann, Offer(bot="greenhorn"), Offer()).settle()
    host = ann.at_table("Waiting for players").press("c", "Which seat")

    bob.at_table()

    host.expect("Trading row")
