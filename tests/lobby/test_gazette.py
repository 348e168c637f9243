"""The Gazette as callers and the sysop meet it."""

import json
from datetime import date, timedelta

import pytest

from door.store import room
from door.store.tables.model import Offer
from tests.support import saves
from tests.support.staging import Staged, players

YESTERDAY = date.today() - timedelta(1)


@pytest.fixture
def board(install):
    """Ace set a record yesterday, on a board that is ten days old."""
    saves.book_demented(install, "Old Zeb", 500_000, 1, YESTERDAY - timedelta(9))
    saves.book_demented(install, "Ace", 1_611_000, 7, YESTERDAY)
    install.query("UPDATE players SET registered = ?", str(YESTERDAY - timedelta(9)))
    return install


def at_the_paper(install, **caller):
    door = install.call(install.door_sys(**{"name": "Ace", "alias": ""} | caller))
    return door.expect("Press Enter").press("\r", r"No\. 11")


def stories(install, *flags):
    return json.loads(install.run("gazette", "--json", *flags).stdout)["stories"]


def test_it_comes_once_a_day_and_from_the_menu_with_a_week_of_back_numbers(board):
    saves.write(board, lambda db: room.pin(db, "Down on Sunday, for the roof."))
    caller = at_the_paper(board)
    assert "RECORD" in caller.text and "$1,611,000" in caller.text and "NOTICE Down on Sunday" in caller.text
    caller.press("\r", "What will it be").expect("(?i)Ace.*record|record.*Ace").press("q").until_closed()
    caller = board.call(board.door_sys(name="Ace", alias="")).expect("Press Enter")
    caller.press("\r", "What will it be").press("g", r"No\. 11")
    for number in range(10, 3, -1):
        caller.press("b", rf"No\. {number}\b")
        assert "house" in caller.text and "NOTICE" not in caller.text
    assert "Back numbers" not in caller.text
    caller.press("n", r"No\. 5").press("\r", "What will it be")


def test_it_comes_after_the_tables_that_wait(board):
    ann, bob = players(board, "Ann", "Bob", first=50)
    board.query("UPDATE players SET registered = ?", str(YESTERDAY - timedelta(9)))
    Staged(bob, Offer(ann.id))
    ann.call("Waiting for you").press("\r", r"No\. 11").press("\r", "What will it be")


def test_plain_text_reads_every_story(board):
    door = board.call(board.door_sys(name="Ace", alias="", graphics="NG"))
    heard = " ".join(door.expect("Press Enter").press("\r", "You are in the paper").raw.decode().split())
    assert "The Gazette, No. 11." in heard
    assert all(story["text"] in heard for story in stories(board))


def test_a_boast_is_printed_everywhere_until_it_is_muted_or_removed(board):
    board.settings(games='animations = false\nbulletins = "out"')
    (board.data / "out").mkdir()
    bulletin = board.data / "out" / "dd-gazette.txt"
    at_the_paper(board).press("a", "Your boast").press("Gate |07 open\r", r'"Gate \|07 open" - Ace')
    assert stories(board)[0]["text"].endswith('"Gate |07 open" - Ace')
    assert board.run("bulletins").returncode == 0 and '"Gate _07 open" - Ace' in bulletin.read_text()
    assert bulletin.read_text().count("_") == 1
    other = at_the_paper(board, name="Old Zeb", number=1, node=2).expect("Gate")
    assert "Add a boast" not in other.text
    assert "Gate" not in other.press("u", "Mute Ace").press("1", r"No\. 11").text
    assert "Gate |07 open" in board.run("gazette", "boasts").stdout
    assert board.run("gazette", "boasts", "--remove", 1).stdout.startswith("Removed boast 1, by ")
    assert "Gate" not in bulletin.read_text() + board.run("gazette").stdout
    assert "no boast 1" in board.run("gazette", "boasts", "--remove", 1).stderr


def test_with_stock_phrases_only_a_boast_is_one_of_those(board):
    board.settings('[tables]\nchat = "phrases"')
    at_the_paper(board).press("a", "Which").press("2", '"It was nothing." - Ace')


def test_a_win_that_would_make_the_paper_is_offered_a_boast(install):
    caller = saves.resume(install, saves.cut_short(saves.example("demented"), 7, 8))
    while "Game over" not in caller.text:
        caller.press("123456789\r" if "Boast" not in caller.text else "")
    caller.press("b", "Your boast").press("Read it and weep\r", "Game over")
    install.clock.leap(24 * 60 * 60)
    assert any(story["text"].endswith('"Read it and weep" - Ace') for story in stories(install))


def test_a_table_that_wants_a_player_is_a_key_away(board):
    dee, cy = players(board, "Dee", "Cy")
    Staged(dee, Offer(), Offer()).settle()
    Staged(cy, Offer(), private=True).settle()
    caller = at_the_paper(board).expect(r"WANTED(.|\n)*1 Dee +Dallas")
    assert "Cy" not in caller.text
    caller.press("1", "table 3")


def test_the_command(board):
    told = json.loads(board.run("gazette", "--json").stdout)
    lead, *rest = told["stories"]
    assert told["day"] == str(date.today()) and set(lead) == {"kind", "players", "text"}
    assert lead["kind"] == "record" and sorted(lead["players"]) == ["Ace", "Old Zeb"]
    assert [story["kind"] for story in rest].count("house") == 2
    assert lead["text"] in " ".join(board.run("gazette").stdout.split())
    assert "record" not in [story["kind"] for story in stories(board, "--day", YESTERDAY)]
    for day, why in (
        ("9999-12-31", "no Gazette for"),
        ("0001-01-01", "no Gazette for"),
        ("soon", "not a date"),
    ):
        refused = board.run("gazette", "--day", day)
        assert refused.returncode and why in refused.stderr
