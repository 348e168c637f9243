"""One Dallas table among a phone's browser, an SSH client and a door."""

import re
from random import Random

from tests.support import ssh
from tests.support.players import dallas_keys
from tests.support.web import every_way_server

HOSTILE = "<img src=x onerror=alert(1)> *$5* \x1b[2J'\"&amp;"
PLAYING = "Trading row"


def waits(prompt):
    return bool(re.search(r"'s turn\.", prompt))


@ssh.needs_ssh
def test_a_link_leads_a_stranger_to_a_seat_and_three_ways_in_play_a_round(install, browse):
    install.in_memory = False
    server, rng = every_way_server(install), Random(0)
    host = (
        ssh.call(server).expect("Your name").press("Shelly\ry\rtumbleweed\rtumbleweed\r", "What will it be")
    )
    host.press("t", "New table").press("n", "A new table").press("s").press("\r", "Waiting for players")
    [(code,)] = install.query("SELECT code FROM tables")

    tab = browse(f"{server.url}/#table={code}", "upright").expect("Shelly", "#scene")
    tab.register("Webster", then="Will you play").tap("Enter", "Waiting for players")
    tab.open().expect("Waiting for players")
    door = install.door().press("t", "Sit down").press("1", PLAYING)
    host.expect(PLAYING)
    tab.expect(PLAYING, "#scene")

    tab.tap("/", "Say:").tap("Tab", "Which phrase").tap("Esc").tap("/", "Say:")
    assert tab.page.get_by_label("Say:").get_attribute("type") == "text"
    tab.fill(HOSTILE, then="turn|drew")
    for terminal in (host, door):
        terminal.expect(re.escape("Webster: " + HOSTILE.replace("\x1b", "")))
    host.press("/", "Say:").press("<script>alert(2)</script>\r")
    tab.expect(re.escape("Shelly: <script>alert(2)</script>"), "#news")
    assert not tab.page.locator("body :is(img, script)").count()

    cards = tab.cards
    assert tab.lose_network().find_network().cards == cards

    while "Round over" not in (prompt := tab.look()["prompt"]):
        if not waits(prompt):
            assert "Your turn" in tab.page.title()
            tab.play_dallas_step(rng)
            continue
        assert "Your turn" not in tab.page.title()
        mover = host if "Shelly" in prompt else door
        mover.until(lambda mover=mover: not waits(mover.prompt))
        while not waits(mover.prompt) and "Round over" not in mover.prompt:
            for key in dallas_keys(mover, rng):
                mover.press(key)
        tab.page.wait_for_function(
            "(was) => document.querySelector('#prompt').textContent !== was", arg=prompt
        )
    for terminal in (host, door):
        terminal.expect("Round over")
    assert "Traceback" not in install.log
