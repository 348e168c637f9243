"""A game that the door has never heard of: one package, and its line in the catalog."""

import json
import re

import pytest

from tests.support.program import ROOT
from tests.support.web import Page, web_server

MENU = "What will it be"


@pytest.fixture(autouse=True)
def in_the_catalog(install):
    install.prelude = (
        "from door.catalog import GAMES; from tests.games.ends import KIND; GAMES['ends'] = KIND"
    )


def row(caller):
    return re.search(r"Row: (.*)\.", caller.text)[1].split()


def take(caller, left):
    """The right card, after which so many are left when the caller is next asked."""
    return caller.press("r", rf"Row: (\$\d+ ?){{{left}}}\.[\s\S]*Which end")


def scored(caller):
    return re.search(r"You scored (\$[\d,]*\d)", caller.text)[1]


def test_it_is_on_the_menu_with_a_daily_practice_and_help(install):
    caller = install.door()
    assert re.search(r"3  Ends +Take a card", caller.text) and re.search(r"6  Daily Ends", caller.text)
    assert "1-6 Play" in caller.text
    caller.press("p", "Practice which").press("3", "Press Enter to deal").press("?", "Whoever has taken more")


def test_it_saves_and_resumes(install):
    caller = install.door().press("3", "Press Enter to deal").press("\r", "Which end")
    dealt = row(caller)
    take(caller, 5).press("q", "Keep this game").press("k", "Carry on your game")
    assert row(install.door().press("3", "Which end")) == dealt[:-1]


def finish_alone(caller, key):
    caller.press(key, "Press Enter to deal").press("\r", "Which end")
    dealt = row(caller)
    for left in range(5, 0, -1):
        take(caller, left)
    caller.press("r", "Game over")
    assert scored(caller) == f"${sum(int(card[1:]) for card in dealt):,}"
    return dealt


def test_it_has_a_score_table_and_exports(install):
    caller = install.door()
    dealt = finish_alone(caller, "3")
    money = scored(caller)
    key = re.search(r"(\d) Ends", caller.press("\r", MENU).press("s", "Scores").text)[1]
    caller.press(key, rf"1 +Ace +{re.escape(money)}")

    assert install.run("export", "Ace", "--out", install.folder / "out").returncode == 0
    (path,) = (install.folder / "out").glob("*-ends-*.json")
    (played,) = json.loads(path.read_text())["rounds"]
    assert played == {"row": [int(card[1:]) for card in dealt], "moves": ["right"] * 6}


def test_it_is_on_the_own_page_among_the_tabs_and_in_the_json(install):
    caller = install.door()
    finish_alone(caller, "3")
    money = scored(caller)

    caller.press("\r", MENU).press("y", rf"Ends +{re.escape(money)}").press("n", "Ends: ")
    tabs = " ".join(caller.press("\r", MENU).press("s", "Scores").lines[1:3])
    assert re.findall(r"\d (Daily \w+|Ratings)", tabs) == [
        "Daily Demented",
        "Daily Dallas",
        "Daily Ends",
        "Ratings",
    ]
    tables = json.loads(install.run("scores", "--json").stdout)["tables"]
    assert [(table["span"], row["name"]) for table in tables for row in table["rows"]] == [
        (span, "Ace") for span in ("day", "month", "all")
    ]


def test_its_daily_is_the_same_for_all_and_one_try(install):
    first, second = install.door(), install.door(name="Bo Diddley", alias="Bo", number=8, node=2)
    assert finish_alone(first, "6") == finish_alone(second, "6")
    first.press("\r", "Played today").press("6", r"Daily Ends, \d{4}")


def open_a_table(caller):
    caller.press("t", "Press N").press("n", "A new table").press("g", r"\[Ends\]")
    return caller


def test_it_is_played_at_a_shared_table_with_talk_and_ratings(install):
    host, guest = install.door(), install.door(name="Bo Diddley", alias="Bo", number=8, node=2)
    open_a_table(host).press("\r", "Waiting for players")
    guest.press("t", "Ends, slow").press("1", "Row:")
    for caller in (host, guest):
        caller.expect("Which end|'s turn")
    first, second = sorted((host, guest), key=lambda caller: "Which end" not in caller.text)
    second.press("/", "Say:").press("Howdy\r", "'s turn")
    first.press("o", "Howdy").press("\r", "Which end")
    for left in range(6, 0, -1):
        (second if left % 2 else first).expect(rf"Row: (\$\d+ ?){{{left}}}\.[\s\S]*Which end").send("r")

    assert ["You win!" in caller.expect("Game over").text for caller in (host, guest)].count(True) == 1
    assert install.query("SELECT game, count(*) FROM ratings") == [("ends", 2)]


def test_its_bot_takes_a_seat_at_a_table(install):
    host = open_a_table(install.door()).press("\r", "Waiting for players")
    host.press("b", "Lefty").press("\r", "Row:")
    while "Game over" not in host.expect("Which end|Game over").text:
        host.press("r", r"Lefty \(bot\)'s turn|Game over")
    assert "Lefty" in host.text and install.moves().count("left") == 3


def test_it_works_in_plain_text(install):
    caller = install.on_pty("door", install.door_sys(graphics="NG")).expect("Press Enter").press("\r", MENU)
    caller.press("3", "Press Enter to deal").press("\r", "Which end").press("r", r"Taken: \$[1-9]")
    assert b"\x1b" not in caller.raw and install.moves() == ["right"]


def test_it_works_on_the_page(install):
    page = Page(web_server(install)).guest().press("3", "Press Enter to deal").press("Enter", "Which end")
    assert {"L", "R"} <= {key for key, *_ in page.facts["buttons"]}
    dealt = row(page)
    assert row(page.press("L", r"Taken: \$[1-9]")) == dealt[1:]


# Beside the games themselves: migrations of stores that knew these two, and help and art about both.
_MAY_NAME_GAMES = ("games/", "catalog.py", "store/schema/", "help/", "art/")


def test_no_game_is_named_outside_its_package():
    door = ROOT / "door"
    files = [path for path in door.rglob("*") if path.is_file() and "__pycache__" not in path.parts]
    named = [
        f"{path.relative_to(door)}:{number}"
        for path in files
        if not path.relative_to(door).as_posix().startswith(_MAY_NAME_GAMES)
        for number, line in enumerate(path.read_bytes().splitlines(), 1)
        if re.search(rb"(?i)dallas|demented", line)
    ]
    assert len(files) > 50 and named == []
