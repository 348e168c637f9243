"""The sysop's menu: who has it, and what it does."""

import json
import re
from datetime import date

import pytest

from door.store import boasts, linking, players, sysop, tokens
from tests.support import ssh
from tests.support.certificates import new_certificate
from tests.support.clocks import held_at
from tests.support.program import free_port
from tests.support.saves import BOOK, sign_in, write
from tests.support.staging import MENU, Player, Staged
from tests.support.web import WELCOME, Page, every_way_server, web_server

LEVEL = "[door]\nsysop_level = 90\n"
ENTRY, HOME = "Sysop's menu", "What is to be done"


@pytest.fixture
def boss(install):
    install.settings(LEVEL)
    return install.door(level=90).press("x", HOME)


def do(install, *words):
    done = install.run(*words)
    assert done.returncode == 0, done.stderr
    return done.stdout


def sysops(install):
    return [each["name"] for each in json.loads(do(install, "players", "--json")) if each["sysop"]]


def account(install, name):
    return write(install, lambda db: players.register(db, name, "hash", date.today()))


# Who has it.


@pytest.mark.parametrize(("settings", "level"), [("", 0), ("", 255), (LEVEL, 89)])
def test_nobody_has_it_by_default_or_below_the_level(install, settings, level):
    install.settings(settings)
    assert ENTRY not in install.door(level=level).press("x", "X does nothing").text


def test_a_level_counts_for_the_door_alone(install):
    port = free_port()
    install.settings(f"{LEVEL}[room]\nlink_codes = true")
    server = every_way_server(install, "--node", f"{port}={install.folder / 'node1'}")
    door = install.door(level=255).expect(ENTRY).press("ok", "Get a code").press("c", "Your code is")
    code = re.search(r"#[\w-]{14}", door.text)[0]
    page = Page(server).expect(WELCOME).press("S", r"Sign in\.").fill(code, "", pattern=MENU)
    assert ENTRY not in page.text

    install.door_sys(level=255)
    assert ENTRY not in server.call(port).expect("Press Enter").press("\r", MENU).text


def test_an_account_has_it_over_tls_by_its_password_and_not_by_telnet_or_a_code(install):
    pem, key, tls = new_certificate(install.folder)
    install.settings(f'[web]\ncertificate = "{pem}"\nkey = "{key}"\n[room]\nlink_codes = true')
    server = web_server(install)
    server.register("Ann")
    assert "over SSH or TLS" in do(install, "players", "sysop", "Ann")
    do(install, "say", "Heard")
    server.guest()  # by now the server has read its orders
    telnet = server.log_in("Ann")
    assert ENTRY not in telnet.text
    code = re.search(r"#[\w-]{14}", telnet.press("ok", "Get a code").press("c", "Your code is").text)[0]

    linked = Page(server, ssl=tls).expect(WELCOME).press("S", r"Sign in\.").fill(code, "", pattern=MENU)
    assert ENTRY not in linked.text
    assert ENTRY not in Page(server, {"token": linked.kept["token"]}, ssl=tls).expect(MENU).text

    token = Page(server, ssl=tls).sign_in("Ann").expect(ENTRY).kept["token"]
    page = Page(server, {"token": token}, ssl=tls).expect(MENU).press("X", HOME).press("S", "Say:")
    page.enter("Too late", "Say this to everyone")
    do(install, "players", "sysop", "Ann", "--off")
    page.press("Y", "You no longer have")
    assert "Too late" not in install.log and "Ann (#1), by web, was refused" in install.log


def test_the_level_is_checked_at_the_act_against_the_file_as_it_is(install, boss):
    boss.press("c1\r", "Close now")
    install.settings()
    assert ENTRY not in boss.press("y", "You no longer have").text.partition("\n")[2]
    assert install.query("SELECT * FROM closures") == []


def test_a_reload_gives_and_takes_the_key_while_the_menu_is_shown(install):
    caller = install.door(level=90).expect(MENU)
    install.settings(LEVEL)
    do(install, "reload")
    caller.expect(ENTRY)
    install.settings()
    do(install, "reload")
    do(install, "pin", "Tea time")
    assert ENTRY not in caller.expect("Tea time").text


def test_only_an_account_can_be_given_it(install):
    write(install, sign_in)
    done = install.run("players", "sysop", "Ace")
    assert done.returncode == 1 and "door.sysop_level" in done.stderr and not sysops(install)


def test_a_merge_passes_it_on_in_neither_direction(install):
    ann, bob, cy = (account(install, name) for name in ("Ann", "Bob", "Cy"))

    def merged(db):
        own, brought = tokens.issue(db, ann, 0), tokens.issue(db, bob, 0)
        linking.remember_key(db, bob, "SHA256:bob", "ssh-ed25519", date.today())
        sysop.set_sysop(db, ann.id, True)
        sysop.merge(db, BOOK, bob.id, ann.id, held_at(date.today()))
        by_key = linking.sign_in_by_key(db, "SHA256:bob", "", date.today())
        return [
            each.linked for each in (tokens.sign_in(db, own, 0, 0), tokens.sign_in(db, brought, 0, 0), by_key)
        ]

    assert write(install, merged) == [False, True, True] and sysops(install) == ["Ann"]
    do(install, "players", "merge", ann.id, cy.id, "--yes")
    assert sysops(install) == []


def test_an_accounts_right_does_not_follow_a_board_caller_merged_into_it(install):
    port = free_port()
    install.settings(
        f'[rlogin]\nport = {port}\n[[rlogin.boards]]\nname = "Kettle"\naddresses = ["127.0.0.1"]'
    )
    server, ann = install.serve(), account(install, "Ann")
    server.rlogin(port, "", "Carol").expect("Press Enter").close()
    write(install, sign_in)
    do(install, "players", "sysop", "Ann")
    for name in ("Carol", "Ace"):
        do(install, "players", "merge", name, ann.id, "--yes")
    for call in (
        install.door,
        lambda: server.rlogin(port, "", "Carol").expect("Press Enter").press("\r", MENU),
    ):
        assert ENTRY not in call().expect("Ann").text


def test_a_key_remembered_after_a_code_stays_linked(install):
    ann = account(install, "Ann")

    def by_key(db):
        linked = linking.sign_in_by_code(db, linking.issue_code(db, ann, 0), 0)
        linking.remember_key(db, linked, "SHA256:k", "ssh-ed25519", date.today())
        return linking.sign_in_by_key(db, "SHA256:k", "", date.today())

    assert write(install, by_key).linked


def test_a_restore_never_brings_it_back_and_leaves_it_with_whoever_has_it(install):
    backup = install.folder / "backup.db"
    for name in ("Ann", "Bob"):
        account(install, name)
    do(install, "players", "sysop", "Ann")
    do(install, "backup", backup)
    do(install, "players", "sysop", "Ann", "--off")
    do(install, "players", "sysop", "Bob")
    do(install, "restore", backup, "--yes")
    assert sysops(install) == ["Bob"]

    for path in install.data.glob("doubledealer.db*"):
        path.unlink()
    do(install, "restore", backup, "--yes")
    assert sysops(install) == []


def test_setup_and_doctor_say_how_until_somebody_has_it(install):
    for said in (install.run("setup", "synchronet").stderr, install.run("doctor", "--json").stdout):
        assert "door.sysop_level" in said and "players sysop NAME" in said
    account(install, "Ann")
    do(install, "players", "sysop", "Ann")
    said = install.run("doctor", "--json").stdout
    assert "open to Ann (#1)" in said and "players sysop NAME" not in said


# The sysop cannot lock themselves out.


def test_a_closing_sees_out_everyone_but_the_sysop_who_can_call_again_and_open(install, boss):
    other = Player(install, "Bo", 2)
    caller = other.call()
    boss.press("c1New disk\r", "Close now").press("y", "closed for now: New disk")
    caller.expect("closed for now: New disk")
    assert "sysop: Ace (#1), by door: Double Dealer is closed for now: New disk" in install.log

    install.door(level=90).press("x", HOME).press("o", r"Double Dealer is open\.")
    other.call()


def test_doctor_tells_of_a_closing_until_it_ends(install):
    account(install, "Ann")
    do(install, "close", "New disk")
    findings = json.loads(install.run("doctor", "--json").stdout)["findings"]
    [closing] = [each for each in findings if each["topic"] == "closing"]
    assert closing["ok"] and "closed for now: New disk" in closing["text"]
    do(install, "open")
    assert "closed for now" not in install.run("doctor", "--json").stdout


@ssh.needs_ssh
def test_during_a_closing_only_the_sysop_gets_past_signing_in(install):
    server = every_way_server(install)
    server.register("Ann"), (bob := server.register("Bob"))
    do(install, "players", "sysop", "Ann")
    do(install, "close", "New disk")
    bob.until_closed()
    for keys in ("guest\r", "Newcomer\r", "Bob\rtumbleweed\r"):
        caller = ssh.call(server).expect("Your name")
        caller.send(keys)
        caller.until_closed()
        assert MENU.encode() not in caller.raw and b"Register it" not in caller.raw
    server.call().expect("closed for now")
    ann = ssh.call(server, "Ann").expect("Your name").press("\rtumbleweed\r", ENTRY)
    do(install, "players", "sysop", "Ann", "--off")
    ann.until_closed()


def test_the_menu_will_not_ban_its_own_user(install, boss):
    boss.press("face\r", "Registered").press("b", "will not ban its own user")
    assert install.query("SELECT banned FROM players") == [(0,)]


# What it does.


def test_say_pin_and_kick_reach_another_door(install, boss):
    caller = Player(install, "Bo", 2).call()
    boss.press("s*Tea* time\r", "Say this").press("y", "Said to")
    caller.expect(r"Sysop: \*Tea\* time")
    boss.press("pBack at six\r", "Pinned: Back at six")
    caller.expect("Back at six")
    boss.press("pt", "Nothing is pinned now")

    boss.press("w", "Kick whom").press("1", "1 does nothing")  # the sysop's own call
    boss.press("2Enough\r", "End this call").press("y", r"Kicked Bo \(#2\)")
    caller.expect("ended this call: Enough")
    assert "sysop: Ace (#1), by door: Kicked Bo (#2). Enough" in install.log


def test_a_player_is_found_by_part_of_a_name_and_dealt_with(install, boss):
    Player(install, "Bobbin", 2), Player(install, "Bob", 3)
    boss.press("fzed\r", 'No player\'s name has "zed"').press("bob\r", "Which player").press(
        "1", r"Bob \(#3\)"
    )
    boss.press("rbobbin\r", "already belongs to player #2")
    boss.press("rRobert\r", "Rename this").press("y", "is now Robert").press("s", "Silenced Robert")
    boss.press("bSpam\r", "Ban this player").press("y", "Banned Robert")
    stored = "SELECT name, silenced, banned, ban_reason FROM players WHERE id = 3"
    assert install.query(stored) == [("Robert", 1, 1, "Spam")]
    boss.press("u", "may play").press("c", "may chat")
    assert install.query(stored)[0][1:3] == (0, 0)
    assert install.log.count("sysop: Ace (#1), by door: ") == 5


def test_a_caller_who_is_renamed_is_listed_and_kicked_by_the_new_name(install, boss):
    caller = Player(install, "Bo", 2).call()
    do(install, "players", "rename", "Bo", "Robert")
    assert [each["name"] for each in json.loads(do(install, "who", "--json"))] == ["Ace", "Robert"]
    assert "Kicked Robert (#2)" in do(install, "kick", "Robert")
    caller.expect("ended this call")


def test_a_yes_typed_ahead_of_its_question_does_nothing(install, boss):
    boss.press("c1\ry", "Close now").press("n", HOME)
    assert install.query("SELECT * FROM closures") == []


def test_boasts_chat_and_tables_are_removed_only_after_a_yes(install, boss):
    ann, bo = Player(install, "Ann", 2), Player(install, "Bo", 3)
    table = Staged(ann, bo)
    table.say(ann, *(f"Line {number}" for number in range(1, 12)))
    write(install, lambda db: boasts.add(db, bo.stored(db), date.today(), "event", "I am the best"))

    boss.press("b1", "Remove this boast").press("n", "Remove which boast").press("1", "Remove this boast")
    boss.press("y", "There are no boasts").expect(r"by Bo \(#\d\)").press("\r", HOME)
    boss.press("h", "Line 11").press("n", "Page 2 of 2").press("2", "Remove this line").press(
        "y", "Removed 1 line"
    )
    assert [text for (text,) in install.query("SELECT text FROM chat")] == [f"Line {n}" for n in range(2, 12)]
    boss.expect("Page 2 of 2").press("1", "Remove this line").press("y", "Line 11")  # that page has gone
    boss.press("\rt", "Close which table").press("1", "End this table").press("y", "No table is open")
    assert install.query("SELECT stage, rated FROM tables") == [("over", 0)]


def test_what_has_gone_meanwhile_leaves_the_sysop_in_the_list(install, boss):
    bo = Player(install, "Bo", 3)
    write(install, lambda db: boasts.add(db, bo.stored(db), date.today(), "event", "I am the best"))
    boss.press("b1", "Remove this boast")
    install.query("DELETE FROM boasts")
    boss.press("y", "There is no boast 1").expect("There are no boasts")


def test_the_league_and_the_doctor_report(install, boss):
    boss.press("l", "in no league").press("\r", HOME)
    install.settings(f'{LEVEL}[board]\nname = "Kettle"')
    do(install, "league", "create", "Coast", "--out", install.folder / "coast.key")
    boss.press("l", "Coast: this board is").press("\r", HOME)
    boss.press("d", "2 to put right").expect("FAULT. League: league.inbound is not set").expect(
        "Cure: Set it"
    )


def test_a_file_copied_over_the_store_is_not_taken_up_under_the_call(install, boss):
    do(install, "backup", install.folder / "backup.db")
    boss.press("pFirst\r", "Pinned").press("sToo late\r", "Say this")
    (install.folder / "backup.db").replace(install.store)
    boss.send("y")
    boss.until(lambda: re.search(rb"another file|restored", boss.raw))
    assert "Too late" not in install.log and not list(install.data.glob("*replaced*"))


def test_it_reads_as_plain_text(install):
    install.settings(LEVEL)
    Player(install, "Bo", 2)
    boss = install.door(level=90, graphics="NG").press("x", HOME).press("f\r", "Which player")
    assert b"\x1b" not in boss.raw and "#1, Bo" in boss.text
