"""Whole games through a real telnet connection and a real pty, checked against their exported records."""

import json
import re
from random import Random

import pytest

import engine
from engine.money import dollars
from tests.support.depth import many
from tests.support.players import play_dallas, play_demented, start_dallas, start_demented


@pytest.fixture(params=["telnet utf-8", "pty", *many([], ["telnet cp437"])])
def caller(request, install):
    install.in_memory = False
    if request.param == "pty":
        return install.door()
    options = {"name": "xterm-256color", "encoding": "utf-8"} if "utf-8" in request.param else {}
    return install.serve().register("Ace", **options)


def exported(install):
    assert install.run("export", "Ace", "--out", install.folder / "out").returncode == 0
    (path,) = (install.folder / "out").iterdir()
    return engine.replay(json.loads(path.read_text()))


def test_demented_dealer(install, caller):
    play_demented(start_demented(caller))

    outcome = exported(install)
    assert len(outcome.scores) == 7
    assert re.search(rf"Total +\d+ +{re.escape(dollars(outcome.totals[0]))} ", caller.text)
    assert install.query("SELECT money FROM results") == [(outcome.totals[0],)]
    caller.press("\r", "What will it be").send("q")
    assert "Thanks for playing" in caller.until_closed().text


@pytest.mark.parametrize("opponents", many("3", "13"))
def test_dallas(install, caller, opponents):
    play_dallas(start_dallas(caller, opponents), Random(opponents))

    outcome = exported(install)
    assert len(outcome.totals) == int(opponents) + 1
    assert outcome.totals[outcome.winner] >= 20_000_000
    assert ("You win the game" in caller.text) == (outcome.winner == 0)
    assert all(dollars(total) in caller.text for total in outcome.totals)


def test_a_tycoon_thinks_in_the_servers_worker(install):
    install.in_memory = False
    caller = start_dallas(install.serve().guest(), "C0")

    play_dallas(caller, Random(1), until="Round over")

    assert "Augusta" in caller.text
    assert "failed" not in install.log
