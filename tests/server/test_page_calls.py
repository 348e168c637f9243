"""The page's calls, through a real socket: signing in, tokens, and coming back."""

from random import Random

import pytest

from tests.support.servers import PROBES, eventually, holdings
from tests.support.web import WELCOME, Page, web_server

TAKEN_OVER = "You are now playing somewhere else"


@pytest.fixture
def server(install):
    return web_server(install)


def mid_game(page):
    page.press("1", "Press Enter to deal").press("Enter", "Which box")
    return page.press("5", "Which box")


def by_token(page):
    return Page(page.server, {"token": page.kept["token"]})


def test_a_step_comes_as_a_frame_words_and_choices(server):
    page = mid_game(Page(server).guest())
    assert len(page.rows) == 24 and {len(row) for row in page.rows.values()} == {79}
    assert "Demented Dealer" in page.words[0]
    keys = {key for key, _, _ in page.facts["buttons"]}
    assert keys >= set("12346789?Q") and "5" not in keys
    assert page.facts["yourTurn"] and "token" not in page.kept


def test_a_phone_gets_no_frame_until_it_asks_for_one(server):
    page = Page(server, {"touch": True}).read()
    while not page.facts:
        page.read()
    assert page.words and not page.rows and page.facts["areas"] is None
    assert len(page.send(touch=False).expect(WELCOME).rows) == 24


def test_a_touch_counts_once_and_only_for_the_step_that_it_names(server):
    page = mid_game(Page(server).guest())
    step = page.facts["step"]
    for key, named in [("1", step - 1), ("5", step), ("2", step), ("3", step)]:
        page.send(key=key, step=named)
    keys = {key for key, _, _ in page.settle().facts["buttons"]}
    assert keys & set("12345") == set("134") and not page.facts["refusal"]


def test_a_password_is_asked_for_as_a_secret_and_never_sent_back(server):
    page = Page(server).expect(WELCOME).press("R", "Register")
    assert [each["purpose"] for each in page.form["fields"]] == ["username", "new-password", "new-password"]
    page.fill("Secretive", "tumbleweed", "tumbleweeds", pattern="not the same")
    assert "tumbleweed" not in str(vars(page)) and page.form["fields"][0]["value"] == "Secretive"
    assert "not encrypted" in page.text


def test_a_line_whose_field_has_gone_does_not_act_as_keys(server):
    page = Page(server).guest()
    for line in ("Q", "Enter", "1", ""):
        page.send(line=line)
    assert not page.press("S", "Scores|best game").facts["refusal"]


def test_a_token_signs_in_and_is_stored_only_as_a_hash(server):
    page = Page(server).register("Tokened")
    assert by_token(page).expect("What will it be").facts["name"] == "Tokened"
    assert TAKEN_OVER in page.ending()
    token = page.kept["token"].encode()
    assert len(token) >= 43
    assert not [path for path in server.install.data.glob("*.*") if token in path.read_bytes()]


@pytest.mark.parametrize("change", ["password = 'scrypt$2$1$1$00$00'", "banned = 1"])
def test_a_token_ends_with_a_new_password_or_a_ban(server, change):
    name = change.split()[0].title()
    page = Page(server).register(name)
    server.install.query(f"UPDATE players SET {change} WHERE name = ?", name)
    server.install.query("UPDATE players SET banned = 0 WHERE name = ?", name)
    assert by_token(page).expect(WELCOME).kept["token"] == ""


def test_signing_out_ends_the_token_and_the_call(server):
    page = Page(server).register("Leaver")
    Page(server, {"call": page.kept["call"], "leave": True, "forget": page.kept["token"]}).expect(WELCOME)
    assert page.ending()
    by_token(page).expect(WELCOME)


def test_a_guest_comes_back_to_the_same_position(server):
    page = mid_game(Page(server).guest()).drop()
    back = page.come_back().expect("Which box")
    assert (back.rows, back.facts) == (page.rows, page.facts)
    back.press("5", "Box 5 is taken")


def test_a_player_comes_back_to_the_game_after_the_call_has_ended(install):
    install.settings("[limits]\nidle_seconds = 300")
    page = mid_game(Page(web_server(install)).register("Sleeper")).drop()
    install.clock.leap(300)
    eventually(lambda: "was idle" in install.log)
    back = page.come_back().expect("Which box")
    assert back.words == page.words and back.kept["call"] != page.kept["call"]


def test_a_page_does_not_come_back_over_a_later_call(server):
    page = Page(server).register("Rover").drop()
    caller = server.log_in("Rover")
    assert TAKEN_OVER in page.come_back().ending()
    caller.press("1", "Press Enter to deal")


def test_a_page_does_not_come_back_over_a_copy_of_its_tab(server):
    page = Page(server, {"load": "first"}).guest().drop()
    copy = page.come_back(load="second", automatic=False).expect("What will it be")
    assert TAKEN_OVER in page.come_back(load="first").ending()
    copy.press("1", "Press Enter to deal")


def test_a_tables_code_is_kept_through_signing_in(server):
    assert Page(server, {"table": "abc123"}).expect(WELCOME).facts["whereabouts"] == ["", "abc123"]


def test_password_tries_are_limited(install):
    install.settings("[limits]\npassword_tries = 1")
    server = web_server(install)
    Page(server).register("Owner")
    page = Page(server).expect(WELCOME).press("S", "Sign in").send(form=["Owner", "guess"])
    assert page.ending() == "Too many wrong passwords."


@pytest.mark.parametrize(
    "hello", [{"token": 7}, {"lease": "1"}, {"lease": 10**30}, {"table": "x" * 65}, {"token": "\ud800"}]
)
def test_a_bad_hello_is_turned_away(server, hello):
    assert "protocol" in Page(server, hello).ending()


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        "[" * 5000,
        '{"key": "Ctrl-C"}',
        '{"key": "\\u001b"}',
        '{"line": 1}',
        '{"form": [1]}',
        b"\xff",
    ],
)
def test_a_bad_message_ends_only_that_call(server, text):
    page = Page(server).guest()
    page.socket.send(text or " ")
    assert "protocol" in page.ending()
    assert "Traceback" not in server.install.log


def test_coming_back_counts_as_calling(install):
    install.settings("[limits]\ncalls_per_minute = 2")
    page = Page(web_server(install)).guest().drop().come_back().expect("What will it be")
    assert "too often" in page.drop().come_back().ending()


def test_a_call_is_freed_however_its_page_goes(install):
    install.settings("[limits]\nidle_seconds = 300")
    install.prelude = PROBES
    server = web_server(install)
    Page(server).guest().socket.close()
    Page(server).guest().send(key="Q").ending()
    Page(server).guest().drop().come_back().expect("What will it be").drop()
    install.clock.leap(300)
    eventually(lambda: not {"Call", "Session", "PageLine", "WebLine"} & set(holdings(server)["kinds"]))
    assert "Traceback" not in install.log


def test_wherever_a_caller_wanders_each_button_can_be_read_and_clicked(install):
    page, rng = Page(web_server(install)).register("Wanderer"), Random(0)
    for _ in range(250):
        facts = page.facts
        keys, areas = [key for key, _, _ in facts["buttons"]], {area[0] for area in facts["areas"]}
        assert page.words and (keys or facts["blank"]), page.text
        unplaced = {" "} if facts["back"] else {"Enter"}  # which on the menu stands for one of its items
        assert set(keys) - unplaced <= areas or facts["notice"] or facts["refusal"], (keys, areas, page.text)
        if facts["blank"]:
            keys.append("Enter")
        page.send(key=rng.choice(keys)).settle()
        if page.farewell:
            page = by_token(page)
            while not page.facts:  # what it is to keep comes first
                page.settle()


@pytest.mark.parametrize("odd", ["\u202e", "\v", "\t", "\ud800"])
def test_no_character_vanishes_from_a_name_or_a_password(server, odd):
    page = Page(server).expect(WELCOME).press("R", "Register")
    page.fill(f"Od{odd}die", "tumbleweed", "tumbleweed", pattern="Name: .* could not be read")
    page.fill("Oddie", *[f"tumble{odd}weed"] * 2, pattern="Password: .* could not be read")
