"""The sysop's commands reach callers by SSH and by the page, as they do the rest."""

import json
import re

from tests.support import ssh
from tests.support.servers import eventually
from tests.support.web import Page, every_way_server, web_server

MENU = "What will it be"


def last_words(caller):
    return caller.ending() if isinstance(caller, Page) else caller.until_closed().text


def order(install, *words):
    done = install.run(*words)
    assert done.returncode == 0, done.stderr
    return done.stdout


@ssh.needs_ssh
def test_they_are_listed_spoken_to_kicked_banned_and_shut_out(install):
    server = every_way_server(install)
    by_ssh = ssh.call(server).expect("Your name").press("Shelly\ry\rtumbleweed\rtumbleweed\r", MENU)
    page = Page(server).register("Webster")

    def listed():
        return {(on["name"], on["way"], on["address"]) for on in json.loads(order(install, "who", "--json"))}

    eventually(lambda: listed() == {("Shelly", "ssh", "127.0.0.1"), ("Webster", "web", "127.0.0.1")})
    order(install, "say", "Back <b>soon</b>")
    for name, caller in {"Shelly": by_ssh, "Webster": page}.items():
        caller.expect("Back <b>soon</b>")
        order(install, "kick", name, "Bedtime")
        assert "Bedtime" in last_words(caller)
        assert re.search(rf"{name} came in \[#\d, \w+, 127.0.0.1](.|\n)*{name} left .* kicked", install.log)

    by_ssh = ssh.call(server).expect("Your name").press("Shelly\rtumbleweed\r", MENU)
    page = Page(server, {"token": page.kept["token"]}).expect(MENU)
    for name, caller in {"Shelly": by_ssh, "Webster": page}.items():
        order(install, "players", "ban", name, "--reason", "Spam", "--yes")
        assert "Spam" in last_words(caller)

    for shut, reopen in [
        (["bans", "add", "127.0.0.1", "--reason"], ["bans", "remove", "127.0.0.1"]),
        (["close"], ["open"]),
    ]:
        callers = [ssh.call(server).expect("Your name").press("guest\r", MENU), Page(server).guest()]
        order(install, *shut, "No more")
        assert all("No more" in last_words(caller) for caller in callers)
        assert all("No more" in last_words(caller) for caller in (ssh.call(server), Page(server)))
        order(install, *reopen)
    assert "Traceback" not in install.log


def test_a_page_cannot_come_back_from_a_banned_address(install):
    server = web_server(install)
    page, witness = Page(server).guest().drop(), Page(server, source="127.0.0.9").guest()
    order(install, "bans", "add", "127.0.0.9", "--reason", "No more")
    assert "No more" in witness.ending()
    assert "No more" in page.come_back(source="127.0.0.9").ending()
    page.come_back().expect(MENU)
