"""The score screens and the bulletins."""

import re
import unicodedata
from datetime import date, timedelta

import pyte
import pytest

from tests.support.players import start_demented
from tests.support.saves import book_demented

LONG_NAME = "Bartholomew Featherstonehaughs"
RESULTS = [("Minus", -5), ("Zero", 0), ("Tie One", 32768), ("Tie Two", 32768), (LONG_NAME, 1_000_000)]
ODD_NAMES = [
    "José Müller",
    "山田太郎",
    "Eve\x1b[2J\x07",
    "|04Red@X0F@ @HANGUP@",
    "ｐｉｐｅ｜０４",
    "Bob'); DROP--",
    "e\u0301\u202eo",
]


@pytest.fixture
def bulletins(install):
    install.settings(games='animations = false\nbulletins = "text"')
    return install.data / "text"


def finish_a_game(caller):
    start_demented(caller).press("1").press("q").press("e", "Game over").press("\r", "What will it be")
    return caller


def leave(caller):
    caller.press("q").exit_code()


def placings(lines):
    found = (re.match(r"»? +(\d+)  (.+?)  +(-?\$[\d,]+) +\d+$", line) for line in lines)
    return [match.groups() for match in found if match]


def test_screen_and_bulletins_agree(install, bulletins):
    for number, (name, money) in enumerate(RESULTS, 20):
        book_demented(install, name, money, number)
    caller = finish_a_game(install.door())
    on_screen = placings(caller.press("s").lines)
    leave(caller.press("\r"))

    assert [(place, money) for place, _, money in on_screen] == list(
        zip("122446", ["$1,000,000", "$32,768", "$32,768", "$0", "$0", "-$5"], strict=True)
    )
    assert (on_screen[0][1], on_screen[-1][1]) == (LONG_NAME, "Minus")
    text = (bulletins / "dd-demented.txt").read_text(encoding="ascii")
    assert placings(text.splitlines())[-6:] == on_screen
    screen = pyte.Screen(80, 60)
    pyte.Stream(screen).feed((bulletins / "dd-demented.ans").read_bytes().decode("cp437"))
    assert placings(line.rstrip() for line in screen.display)[-6:] == on_screen
    assert len(list(bulletins.iterdir())) == 24  # eight of each kind, and no draft left behind


@pytest.mark.parametrize("encoding", ["cp437", "utf-8"])
def test_odd_names_keep_the_columns_straight_and_stay_inert(install, bulletins, encoding):
    for number, name in enumerate(ODD_NAMES, 20):
        book_demented(install, name, 1000 * number, number)
    path = install.door_sys(alias="山\x1b[31m|07")
    caller = install.call(path, encoding).expect("Press Enter")
    finish_a_game(caller.press("\r")).press("s")

    figure_ends = {
        max(x for x in range(80) if caller.screen.buffer[y][x].data.strip()) for y in range(12, 21)
    }
    assert len(figure_ends) == 1
    assert "José Müller" in caller.text and ("山田太郎" in caller.text) == (encoding == "utf-8")
    assert b"\x07" not in caller.raw and "\u202e".encode() not in caller.raw
    leave(caller.press("\r"))
    for file in bulletins.iterdir():
        text = re.sub(r"\x1b\[[0-9;]*m", "", file.read_bytes().decode("cp437")).replace("\r\n", "")
        assert not any(char in "|@" or unicodedata.category(char) == "Cc" for char in text)
    rows = [line for line in (bulletins / "dd-demented.txt").read_text().splitlines() if "$" in line]
    assert len({len(row) for row in rows}) == 1


def test_a_bulletin_folder_that_cannot_be_written_spoils_no_game(install, bulletins):
    bulletins.write_text("a file in the way")

    leave(finish_a_game(install.door()))

    assert "bulletins" in install.log
    assert install.query("SELECT count(*) FROM results") == [(1,)]


def test_the_hall_of_fame_needs_no_upkeep(install):
    today = date.today()
    book_demented(install, "Old Zeb", 2_000_000, 20, today.replace(day=1) - timedelta(days=40))
    book_demented(install, "Marguerite", 5_000, 21, today - timedelta(days=1))

    caller = install.door()

    assert re.search(r"Demented Dealer +Old Zeb +\$2,000,000", caller.press("s").press("6").text)
    assert "Nobody yet. The Dailies have their own tables." in caller.press("1").press("t").text


def test_the_sysops_changes_reach_the_bulletins(install, bulletins):
    leave(finish_a_game(install.door()))
    assert "Ace" in (bulletins / "dd-demented.txt").read_text()

    assert install.run("players", "ban", "Ace", "--yes").returncode == 0

    assert "Ace" not in (bulletins / "dd-demented.txt").read_text()


def test_the_players_own_page(install):
    caller = finish_a_game(install.door()).press("y")

    assert "Streak: 1 day" in caller.text
    assert re.search(r"Ranked games +1", caller.text)
    assert caller.text.lower().count("points") == 1 and caller.text.lower().count("best game") == 2
    assert re.search(r"Demented Dealer +quit, \$0", caller.text)
