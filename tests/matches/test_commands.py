"""`waiting`, `tables`, `export` and `notify`, as real commands on a real store."""

import json
import logging
import sys
import time
from datetime import date
from random import Random

import pytest

import engine
from door.cli import main
from door.store.tables import seating
from door.store.tables.model import Offer, Terms
from door.workers import detached
from tests.support.saves import TABLE_RULES, dallas, sign_in, write
from tests.support.servers import eventually
from tests.support.staging import Staged, players

NASTY = "$(reboot) |07 @HANGUP@ \x1b[2J"


def open_table(install, *others, host=None, **terms):
    """Ace's, unless another host is named."""

    def opened(db):
        player = sign_in(db, host, None, 8) if host else sign_in(db)
        at = seating.Circumstances(time.time(), date.today(), 3600, 10, Random(1), TABLE_RULES)
        return seating.open_table(db, player, Terms(others=others, **{"game": "dallas"} | terms), at)

    return write(install, opened)


def test_waiting_moves_the_bots_on_and_says_one_line_without_signing_anyone_in(install):
    assert install.run("waiting", install.door_sys()).stdout == ""
    assert not (install.data / "doubledealer.db").exists()
    for _ in range(2):
        open_table(install, *[Offer(bot="yardstick")] * 3)
    open_table(install, Offer(1), host=NASTY)
    before = install.query("SELECT * FROM players")

    assert (
        install.run("waiting", install.door_sys()).stdout == "Your turn at 2 tables. You have 1 invitation.\n"
    )
    stranger = install.run("waiting", install.door_sys(name="Newt", alias="", number=99))
    assert (stranger.stdout, stranger.returncode) == ("", 0)
    assert install.query("SELECT * FROM players") == before


def test_the_sysop_lists_a_table_and_closes_it_and_only_then_is_it_exported(install):
    # The bot is to play, with cards that cannot end the round.
    hands = (
        "oil200 oil300 oil500 cash200 cash500 land800 estate1000 "
        "cattle500 cattle800 land200 land300 securities200 securities300 estate200"
    )
    deal = dallas(f"{hands} oil800 oil1000 cattle200 estate300", "land oil", ["draw", "discard cash200"])
    table = Staged(*players(install, "Ace"), Offer(bot="yardstick"), record=deal, target=5_000_000).id
    forming = open_table(install, Offer(), host=NASTY, live=True)
    listed = json.loads(install.run("tables", "--json").stdout)["tables"]
    assert [(each["id"], each["stage"], each["pace"]) for each in listed] == [
        (table, "playing", "slow"),
        (forming, "forming", "live"),
    ]
    assert [seat["name"] for seat in listed[0]["seats"] if seat["to_play"]] == ["Ace"]
    text = install.run("tables").stdout
    assert "Ace*" in text and "\x1b" not in text
    assert "Exported 0" in install.run("export", "Ace", "--out", install.folder).stdout

    assert "not rated" in install.run("tables", "close", table).stdout

    assert "over already" in install.run("tables", "close", table).stderr
    assert "no table 99" in install.run("tables", "close", 99).stderr
    install.run("export", "Ace", "--out", install.folder)
    (file,) = install.folder.glob("*.json")
    record = json.loads(file.read_text())
    assert (record["target"], record["rounds"][-1]["moves"][-1]) == (5_000_000, "quit")
    assert record["seats"][record["seat"]]["name"] == "Ace" and len(record["places"]) == 2
    assert engine.replay(record).totals == [0, 0]

    install.run("players", "rename", "Ace", "Deuce")
    assert "Exported 1" in install.run("export", "Deuce", "--out", install.folder).stdout
    assert "Deuce" in file.read_text()


@pytest.mark.parametrize(
    ("game", "seat", "reviewed"), [("dallas", 1, 1), ("dallas", "1", 0), ("demented", 1, 0)]
)
def test_review_is_of_the_records_own_seat(tmp_path, capsys, game, seat, reviewed):
    file = tmp_path / "game.json"
    file.write_text(json.dumps({"format": 1, "game": game, "players": 2, "seat": seat, "rounds": []}))
    main(["review", str(file), "--json"])
    assert json.loads(capsys.readouterr().out)["seat"] == reviewed


def test_notify_gets_the_facts_once_and_only_for_a_player_who_is_not_on(install):
    out = install.folder / "told"
    command = [sys.executable, "-c", "import sys; open(sys.argv[1], 'a').write(sys.stdin.read())", str(out)]
    install.settings(f"[tables]\nnotify = {json.dumps(command)}")
    server = install.serve()
    server.register("Ace")
    eventually(lambda: "Ace" in install.run("who").stdout, "Ace to be listed")
    bob = write(install, lambda db: sign_in(db, "Bob", None, 12))
    table = open_table(install, Offer(1), Offer(bob.id), host=NASTY)

    eventually(lambda: out.exists() and out.read_text().endswith("\n"), "the command to run")
    install.run("waiting", install.door_sys())

    facts = json.loads(out.read_text())
    assert facts.pop("others")[0].startswith("$(reboot)")
    assert facts == {
        "event": "invited",
        "player": bob.id,
        "name": "Bob",
        "board": "local",
        "user_number": "12",
        "table": table,
        "game": "dallas",
        "message": "You are invited to play Dallas in Double Dealer.",
    }


def test_notify_has_the_boards_own_environment(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", "/bbs/lib")
    out = tmp_path / "told"
    script = "import os, sys; open(sys.argv[1], 'w').write(os.environ['PYTHONPATH'])"
    detached.start_detached([sys.executable, "-c", script, str(out)], ["{}"], tmp_path)
    eventually(lambda: out.exists() and out.read_text(), "the command to run")
    assert out.read_text() == "/bbs/lib"


@pytest.mark.parametrize(
    ("command", "seconds", "words"),
    [
        (["sleep", "600"], 0.05, "stopped after"),
        (["false"], 30, "exited with 1"),
        (["/no/such"], 30, "could not be run"),
    ],
)
def test_a_notify_that_hangs_or_fails_is_only_logged(caplog, command, seconds, words):
    with caplog.at_level(logging.WARNING):
        detached.run(command, "{}", seconds)
    assert words in caplog.text
