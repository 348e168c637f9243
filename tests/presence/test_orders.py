"""The sysop's commands, on real callers in other processes."""

import json
import re
import time

from tests.support.clocks import real_time
from tests.support.players import start_demented
from tests.support.program import free_port
from tests.support.servers import eventually, told
from tests.support.terminal import STATUS

SPEECH = "The board goes down for a new disk at ten tonight. " * 2 + "Thank you all!"


def on(sysop, count):
    return eventually(lambda: len(calls := json.loads(sysop("who", "--json"))) == count and (calls or True))


def test_who_say_pin_and_kick_reach_a_server_and_a_door(install, sysop):
    server = install.serve()
    bob, guest, ace = server.register("Bob"), server.guest(), install.door(node=3)
    start_demented(bob)
    eventually(lambda: "playing Demented Dealer" in sysop("who"))
    facts = [(c["name"], c["player"], c["way"], c["node"], c["address"]) for c in on(sysop, 3)]
    assert facts == [
        ("Bob", 1, "telnet", None, "127.0.0.1"),
        ("Guest", None, "telnet", None, "127.0.0.1"),
        ("Ace", 2, "door", "3", None),
    ]
    install.clock.leap(3)
    eventually(lambda: on(sysop, 3)[1]["idle_seconds"] >= 2)
    guest.press("\x0c")
    idle = [call["idle_seconds"] for call in on(sysop, 3)]
    assert idle[1] < idle[0]

    ace.press("W", "Bob +telnet +playing Demented Dealer").expect("Guest +telnet")
    assert "127.0.0.1" not in ace.text

    assert "3 callers" in sysop("say", "Hello", "\x1b[2Jall")
    for caller in (bob, guest, ace):
        assert caller.expect("Hello").lines[STATUS] == " Sysop: Hello ?[2Jall"
    bob.press("5").press("5", "Box 5 is taken")

    sysop("pin", "Tournament on Saturday")
    install.clock.leap(5)
    guest.expect("Sysop: Tournament on Saturday")

    sysop("kick", "guest", "No spitting.")
    told(guest, "The sysop has ended this call: No spitting.")
    sysop("kick", "#1")
    ace.expect(r"Last callers.*\n.*Bob")
    assert "Nobody called" in sysop("kick", "Bob", code=1)
    sysop("kick", "ace")
    told(ace, "The sysop has ended this call.")
    on(sysop, 0)
    assert re.search(r"Ace left after \d+:\d\d \[#2, door, board local, node 3\]: was kicked", install.log)
    assert "sysop: Kicked Ace (#2)." in install.log


def test_closing_warns_then_turns_every_caller_away_until_open(install, sysop):
    server = install.serve()
    guest, stranger = server.guest(), server.call().expect("Your name")
    sysop("close", "--in", 5, "New disk.")
    guest.expect("closes in 5 minutes: New disk.")
    server.call().expect("closes in 5 minutes")
    sysop("open")
    assert "closes in" not in guest.expect("staying open").text

    sysop("close", "Back at six.")
    for caller in (guest, stranger, server.call(), install.on_pty("door", install.door_sys())):
        caller.expect("closed for now: Back at six.").send("\r")
    eventually(
        lambda: "Ace was turned away [door, board local, node 1]: found the room closed" in install.log
    )
    assert install.query("SELECT * FROM players") == []
    sysop("open")
    eventually(lambda: "Your name" in server.call().expect("Your name|closed").text)


def test_a_ban_or_a_newer_call_ends_an_idle_door(install, sysop):
    first = install.door()
    second = install.door(node=2)
    told(first, "you have called in again")
    sysop("players", "ban", "Ace", "--reason", "Spam", "--yes")
    told(second, "barred you from this door: Spam. Press a key.")
    assert "called in again" not in second.text
    told(install.on_pty("door", install.door_sys()), "barred you from this door: Spam.")
    assert "Ace was turned away [#1, door, board local, node 1]: is banned" in install.log


def test_an_address_ban_ends_calls_and_holds_on_each_port_until_it_expires(install, sysop):
    port = free_port()
    install.settings(
        f'[rlogin]\nport = {port}\n[[rlogin.boards]]\nname = "Kettle"\naddresses = ["127.0.1.9"]'
    )
    server = install.serve()
    pest, other = server.guest(source="127.0.1.7"), server.guest()
    sysop("bans", "add", "127.0.1.7/24", "--for", "2d", "--reason", "Spam.")
    for caller in (pest, server.call(source="127.0.1.8"), server.rlogin(port, "", "Cy", source="127.0.1.9")):
        caller.expect(r"barred your address for 2 days: Spam.")
    other.press("O", "Options")
    assert json.loads(sysop("bans", "--json"))[0]["network"] == "127.0.1.0/24"
    sysop("bans", "add", "127.0.1.0/24", "--for", "10s")
    install.clock.leap(10)
    assert "No address" in sysop("bans")
    server.guest(source="127.0.1.7")
    assert "no ban" in sysop("bans", "remove", "127.0.1.0/24", code=1)


def test_reload_takes_up_settings_and_art_and_a_bad_file_changes_nothing(install, sysop):
    art = install.folder / "art"
    art.mkdir()
    (art / "menu.ans").write_bytes(b"OLD MENU")
    games = f"art = '{art}'"
    install.settings(games=games)
    server = install.serve()
    guest, door = server.guest().expect("OLD MENU"), install.door().expect("OLD MENU")

    install.settings("[room]\nguests = maybe", games)
    assert "Nothing was reloaded" in sysop("reload", code=3)
    install.settings("[room]\nguests = false\nregistration = false", games)
    (art / "menu.ans").write_bytes(b"x" * 2**21)
    assert "menu.ans" in sysop("reload", code=1)
    server.guest().expect("OLD MENU")

    (art / "menu.ans").write_bytes(b"NEW MENU")
    sysop("reload")
    guest.expect("NEW MENU")
    door.expect("NEW MENU")
    caller = server.call().expect("Your name:").press("\r", "closed Double Dealer to guests")
    caller.press("Newcomer\r", "closed registration")


def test_a_restore_ends_every_call_and_the_list_starts_afresh(install, sysop):
    server = install.serve()
    bob = server.register("Bob")
    on(sysop, 1)
    sysop("backup", install.folder / "copy.db")
    sysop("bans", "add", "192.0.2.1")
    sysop("close", "--in", 9)
    sysop("restore", install.folder / "copy.db", "--yes")
    told(bob, "restored")
    assert "192.0.2.1" in sysop("bans") and "closes in 9 minutes" in sysop("who")
    server.guest()
    eventually(lambda: [call["name"] for call in json.loads(sysop("who", "--json"))] == ["Guest"])


def test_a_caller_whose_time_is_nearly_up_hears_the_sysop_and_is_then_warned_again(install, sysop):
    caller = install.door(seconds=100).expect("Time is nearly up")
    sysop("say", "Hello")
    caller.expect("Sysop: Hello")
    install.clock.leap(10)
    caller.expect("min left +Time is nearly up")


def test_a_long_speech_is_read_whole_in_plain_text(install, sysop):
    caller = install.on_pty("play", "--plain", "--name", "Ann").expect("Press Enter")
    assert on(sysop, 1)[0]["way"] == "console"
    sysop("say", "First.")
    sysop("say", SPEECH)
    caller.expect(r"Thank\s+you\s+all!")
    assert caller.text.count("First.") == 1
    assert "room for 300" in sysop("say", "x" * 301, code=1)


def test_the_log_says_why_bob_could_not_get_in_and_holds_no_password(install, sysop):
    install.settings('[board]\ntimezone = "Pacific/Kiritimati"\n[limits]\npassword_tries = 1')
    server = install.serve()
    server.register("Bob").press("Q")
    server.call().expect("Your name").press("bob\r", "Password for").press("sesame77\r", "Too many")
    caller = server.call().expect("Your name").press("5ys0p\r", "reserved").press("hunter2 (x)\r", "brackets")
    caller.press("hunter2\r", "Register it").press("g\r", "What will it be")
    sysop("kick", "hunter2")
    install.on_pty("door", install.door_sys()).expect("Press Enter").close()
    eventually(lambda: "Ace left" in install.log and "was kicked" in install.log)
    for line in [
        r"Bob came in \[#1, telnet, 127.0.0.1\]",
        r"Bob left after .*#1.*: quit",
        r"bob was refused \[#1, telnet, 127.0.0.1\]: wrong password",
        r"bob was turned away \[#1.*: gave too many wrong passwords",
        r'a caller was refused .*"Sysop", which is reserved',
        r"a guest came in",
        r"Ace left after .*#2.*: hung up",
    ]:
        assert re.search(line, install.log), line
    assert not re.search("hunter2|sesame77|tumbleweed", install.log)
    stamps = [now - ago for now in (time.time(), real_time()) for ago in (0, 300)]  # ours, and the server's
    hours = {time.strftime("%Y-%m-%d %H", time.gmtime(stamp + 14 * 3600)) for stamp in stamps}
    assert {line[:13] for line in install.log.splitlines()} <= hours
    bob = json.loads(sysop("players", "list", "--json"))[1]
    assert bob["last_call"].endswith("+14:00") and bob["sign_ins"][0]["way"] == "password"
