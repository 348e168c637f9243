"""What a caller can do, from opening a table to the rematch, through real doors and a real server."""

import re
from random import Random

import pytest

from tests.support.depth import many
from tests.support.players import dallas_keys
from tests.support.staging import GREETING, MENU, players

PLAYING = "Trading row"


class ByDoor:
    def __init__(self, player):
        self.name, self.call = player.name, player.call


class ByTelnet:
    def __init__(self, server, name):
        self.server, self.name = server, name
        server.register(name).close()

    def call(self, first=MENU):
        caller = self.server.call().expect("Your name").press(f"{self.name}\r", "Password for")
        return caller.press("tumbleweed\r", first)


def has_a_question(caller):
    while caller.read(0):
        pass
    return not re.search("'s turn|Game over", caller.prompt)


def act(caller, rng):
    for key in dallas_keys(caller, rng):
        caller.press(key)


def play_out(callers, watcher, rng):
    def next_to_act():
        watcher.read(0)
        return next(filter(has_a_question, callers), None)

    def over():
        return all("Game over" in each.prompt for each in callers)

    while not over():
        callers[0].until(lambda: next_to_act() or over(), "a turn")
        if caller := next_to_act():
            act(caller.expect("Quit"), rng)


@pytest.mark.parametrize("by_door", [(True, False, True), *many([], [(True,) * 3, (False,) * 3])])
def test_from_an_empty_board_to_the_rematch(install, by_door):
    install.in_memory = False
    server, rng = None if all(by_door) else install.serve(), Random(1)
    ann, bob, cy = (
        ByDoor(*players(install, name, first=number)) if door else ByTelnet(server, name)
        for number, (name, door) in enumerate(zip(("Ann", "Bob", "Cy"), by_door, strict=True), 1)
    )

    host = ann.call().press("t", "No table is open").press("n", "A new table").press("t", r"\[\$5M\]")
    host.press("\r", "Waiting for players").close()

    guest = bob.call("a seat is free").press("t", r"1  Ann +Sit down").press("1", PLAYING)
    while "Ann's turn" not in guest.prompt:
        act(guest, rng)
    guest.press("/", "Say:").press("Your Oil is mine\r", "Bob: Your Oil is mine").press("q", "Their turn")

    if by_door[0]:
        assert (
            install.run("waiting", install.folder / "node1" / "DOOR.SYS").stdout == "Your turn at 1 table.\n"
        )
    host = ann.call(GREETING).expect(r"1  You against Bob +. Your turn").press("1")
    guest.press("1", PLAYING)
    while PLAYING not in host.text:  # Bob may have gone out on his first turn
        host.press("\r")
    host.expect("Bob: Your Oil is mine")
    watcher = cy.call().press("t", "Watch").press("1", r"\(watching\)")
    play_out([host, guest], watcher, rng)

    while "Game over" not in watcher.expect("Round over|Game over").prompt:
        watcher.press("\r")
    assert b"Your hand" not in watcher.raw and "Rematch" not in watcher.text
    rated = dict(install.query("SELECT name, rating_change FROM seats JOIN players ON id = player"))
    assert rated["Ann"] == -rated["Bob"]
    assert f"({rated['Ann']:+}). It is provisional" in host.text and "Against Bob: won" in host.text

    host.press("a", "Waiting for players")
    guest.expect("A rematch is on offer").press("a", "Dallas, table 2 +Round 1")
    host.expect("Dallas, table 2 +Round 1")
    assert "Traceback" not in install.log
