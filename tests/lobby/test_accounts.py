"""Accounts that people can manage, hurried and making mistakes: by terminal and on the page."""

import pytest

from tests.support import ssh
from tests.support.players import start_demented
from tests.support.program import free_port
from tests.support.servers import eventually, limited, plays, told
from tests.support.web import WELCOME, Page, every_way_server, web_server

MENU = "What will it be"

either_screen = pytest.mark.parametrize("terminal", ["ansi", "dumb"])


def players(install):
    return [name for (name,) in install.query("SELECT name FROM players")]


def by_token(page, token=None):
    return Page(page.server, {"token": token or page.kept["token"]})


@either_screen
def test_a_mistyped_name_and_a_password_typed_blind_make_no_account(install, terminal):
    server = install.serve()
    server.register("Bob")
    caller = server.call(name=terminal).expect("Your name")
    caller.press("Bbo\r", "No player has that name. Register it").press("tumbleweed\r", "Type it again")
    caller.press("Bob\rtumbleweed\r", MENU)
    assert players(install) == ["Bob"] and b"tumb" not in caller.raw and "Bbo" not in install.log


@pytest.mark.parametrize(
    ("typed", "answer"),
    [("#ABCD-EFGH-JKM", "that has 11"), ("#ABCD-EFGH-JKMNP", "that has 13"), ("ABCD-EFGH-JKMN", "is wrong")],
)
def test_a_mistyped_code_is_never_taken_for_a_name(install, typed, answer):
    install.settings("[room]\nlink_codes = true")
    page = Page(web_server(install)).sign_in(typed, "", pattern=answer)
    page.press("R", r"Register\.").fill(typed, "tumbleweed", "tumbleweed", pattern="cannot be a name")
    page.server.call().expect("Your name").press(f"{typed}\r", "Use it there")
    assert players(install) == []


@either_screen
def test_the_wait_after_a_wrong_password_shows_and_takes_no_keys(install, terminal):
    server = install.serve()
    server.register("Bob")
    caller = server.call(name=terminal).expect("Your name").press("Bob\r", "Password for")
    caller.press("wrong\r", "Checking").send("\r\x1b\rsecret\r")
    caller.expect("Wrong password").press("\r\rtumbleweed\r", MENU)
    assert b"secret" not in caller.raw and "Guest" not in caller.text
    assert install.log.count("wrong password") == 1


@either_screen
def test_a_player_changes_their_password_by_giving_the_old_one(install, terminal):
    server = web_server(install)
    page = Page(server).register("Bob")
    caller = server.log_in("Bob", name=terminal).press("O", "Change password").press("P", "password now")
    caller.press("guess\r", "Wrong password").press("tumbleweed\r", "new password")
    caller.press("sagebrush\rsagebush\r", "not the same").press("sagebrush\rsagebrush\r", "is changed")
    by_token(page).expect(WELCOME)
    Page(server).sign_in("Bob", pattern="Wrong password")
    server.log_in("Bob", "sagebrush")


def test_guessing_the_old_password_counts_as_tries(install):
    caller = limited(install, password_tries=1).register("Bob").press("OP", "password now")
    caller.send("guess\r")
    told(caller, "Too many wrong passwords")


def test_a_change_on_the_page_keeps_only_that_browser_signed_in(install):
    other = Page(web_server(install)).register("Bob")
    page = Page(other.server).sign_in("Bob").press("O", "Change password").press("P", r"Change password\.")
    before = page.kept["token"]
    purposes = [each["purpose"] for each in page.form["fields"]]
    assert purposes == ["username", "current-password", "new-password", "new-password"]
    page.fill("Bob", "tumbleweed", "abc", "abc", pattern="4 characters")
    page.fill("Bob", "tumbleweed", "sage\u200cbrush", "sage\u200cbrush", pattern="is changed")
    by_token(other).expect(WELCOME)
    by_token(page, before).expect(WELCOME)
    by_token(page).expect(MENU)
    other.server.log_in("Bob", "sage\u200cbrush", name="xterm", encoding="utf-8")


def test_signing_out_all_browsers_asks_and_includes_this_one(install):
    page = Page(web_server(install)).register("Bob")
    token = page.kept["token"]
    page.press("O", "Keys and").press("K", "1 browser").press("B", "Sign them all out")
    page.press("B", "does nothing").press("N", "1 browser").press("B", "Sign them all out")
    assert page.send(key="Y").ending() == "You are signed out." and page.kept["token"] == ""
    by_token(page, token).expect(WELCOME)


def test_no_copy_of_a_page_comes_back_to_a_call_that_was_signed_out(install):
    page = Page(web_server(install)).register("Bob").drop()
    Page(page.server, {"forget": page.kept["token"]}).expect(WELCOME)
    assert page.come_back().expect(WELCOME).kept["token"] == ""


@either_screen
def test_a_guest_registers_from_the_menu(install, terminal):
    server = install.serve()
    server.register("Bob")
    caller = server.guest(name=terminal).press("R", "Your name").press("\x1b", MENU)
    caller.press("R", "Your name").press("Sysop\r", "reserved")
    caller.press("Bob\r", "That name is taken").press("\x1b", "Your name")
    caller.press("Nwet\r", "Choose a password for Nwet").press("\x1b", "Your name")
    caller.press("Newt\rtumbleweed\rtumbleweed\r", "Welcome, Newt")
    eventually(lambda: "Newt" in install.run("who").stdout)
    assert "Guest" not in install.run("who").stdout
    server.log_in("Newt")
    told(caller, "called in again")


def test_a_guest_registers_at_a_games_end_and_then_is_saved(install):
    caller = start_demented(install.serve().guest())
    while "Game over" not in caller.prompt:
        free = [key for key in "123456789" if "Which box" in caller.prompt]
        caller.press("".join(free) or "\r")
    plays(caller.press("E", "Your name").press("Newt\rtumbleweed\rtumbleweed\r", MENU))
    assert len(install.query("SELECT * FROM games")) == 1


def test_a_guest_on_the_page_registers_and_stays_signed_in(install):
    page = Page(web_server(install)).guest().press("R", r"Register\.")
    page.fill("Newt", "tumbleweed", "tumbleweed", pattern=MENU)
    assert by_token(page).expect(MENU).facts["name"] == "Newt"
    assert "telnet" not in install.run("players", "list").stdout


def test_nobody_is_asked_to_register_once_that_is_closed(install):
    install.settings("[room]\nregistration = false")
    assert "R Register" not in install.serve().guest().text


def test_the_pages_first_screen_waits_and_takes_no_seat(install):
    install.settings("[limits]\ncallers = 1")
    server = web_server(install)
    reader, typist = Page(server).expect(WELCOME), Page(server).expect(WELCOME).press("R", r"Register\.")
    assert [label for _, label, _ in reader.facts["buttons"]][:3] == [
        "Play as a guest",
        "Sign in",
        "Register",
    ]
    Page(server).expect(WELCOME).drop()
    for _ in range(3):
        install.clock.leap(3600)
        reader.send().read()
        typist.send().read()
    eventually(lambda: "hung up" in install.log)
    typist.fill("Slow", "tumbleweed", "tumbleweed", pattern=MENU)
    assert reader.farewell is None


def test_visitors_from_one_address_are_bounded(install):
    install.settings("[limits]\ncallers_per_address = 2")
    server = web_server(install)
    first, *_ = [Page(server).expect(WELCOME) for _ in range(3)]
    assert "Too many connections" in first.ending()


def test_the_sign_in_form_names_each_mistake(install):
    Page(server := web_server(install)).register("Bob")
    page = Page(server).sign_in("Bbo", pattern="No player has that name")
    assert [each["purpose"] for each in page.form["fields"]] == ["username", "current-password"]
    page.fill("B" * 31, "x", pattern="Name: Too long").fill("Bob", "", pattern="password too")
    page.press("R", r"Register\.").fill("bob", "sagebrush", "sagebrush", pattern="is taken")
    page.press("S", r"Sign in\.").fill("Bob", "tumbleweed", pattern=MENU)


def test_the_name_that_ssh_sent_is_offered(install):
    caller = ssh.call(every_way_server(install), "Shelly").expect("Enter for Shelly")
    caller.press("\r", "You typed: Shelly").press("yes\rtumbleweed\rtumbleweed\r", MENU)
    assert players(install) == ["Shelly"]


@pytest.mark.parametrize(
    ("codes", "advice"),
    [("true", "https://cards.example(.|\n)*Get a code"), ("false", r"has\s+not\s+turned")],
)
def test_a_boards_caller_learns_how_to_play_by_phone(install, codes, advice):
    install.settings(
        f'[room]\nlink_codes = {codes}\n[web]\nport = 8080\npublic_url = "https://cards.example"'
    )
    install.door().press("O", "Play by phone").press("K", advice)


def test_a_door_knows_of_a_port_that_the_server_has_only_as_a_flag(install):
    install.settings("[room]\nlink_codes = true")
    port = free_port()
    install.serve("--ssh-port", port)
    install.door().press("O", "Play by phone").press("K", rf"SSH\s+on\s+port\s+{port}")
