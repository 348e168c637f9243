"""The sysop's orders hold on the web page and over SSH too."""

import json

from tests.support import ssh
from tests.support.servers import eventually, told
from tests.support.web import Page, every_way_server

pytestmark = ssh.needs_ssh


def test_they_are_listed_and_hear_the_sysop_and_are_shut_out(install, sysop):
    server = every_way_server(install)
    page = Page(server).register("Wendy")
    shell = ssh.call(server).expect("Your name").press("guest\r", "What will it be")
    eventually(lambda: [call["way"] for call in json.loads(sysop("who", "--json"))] == ["web", "ssh"])

    sysop("say", "Hello")
    shell.expect("Sysop: Hello")
    while "Sysop: Hello" not in json.dumps(page.facts):
        page.read()

    sysop("close", "Back at six.")
    assert "Back at six." in page.ending()
    assert "Back at six." in page.come_back().ending()
    told(shell, "Back at six.")
    told(ssh.call(server), "Back at six.")

    sysop("bans", "add", "127.0.0.1", "--reason", "Enough.")
    sysop("open")
    eventually(lambda: "Enough." in page.come_back().ending())
    told(ssh.call(server), "Enough.")


def test_closed_registration_and_guest_play_hold_for_them(install):
    install.settings("[room]\nregistration = false\nguests = false")
    server = every_way_server(install)
    Page(server).expect("Welcome").press("G", "G does nothing").press("R", "R does nothing")
    ssh.call(server).expect("Your name").press("guest\r", "to guests").press("Sam\r", "closed registration")
