"""Endings, the Daily Deal's result, the menu's remarks and the news."""

import json
import re
from datetime import date, datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from door.play.daily import next_deal
from door.store import ratings, seasons
from door.store.scores import Row
from tests.support.players import start_demented
from tests.support.saves import BOOK, book_demented, cut_short, example, resume, sign_in, write

WAIT = r"in( \d+ h)?( \d+ min)?"


def test_one_key_plays_again_until_the_days_games_are_spent(install):
    install.settings(games="animations = false\nper_day = 2")
    caller = start_demented(install.door()).press("1").press("q").press("e", "Game over")
    assert "number 1" not in caller.text  # of one, and with nothing won

    caller.press("a", "Which box").press("q", "not ranked yet").press("e", "You placed no card")

    assert "Play again" not in caller.text and install.query("SELECT count(*) FROM results") == [(1,)]
    caller.press("\r", rf"Opens to you at midnight, {WAIT}")


def test_places_that_differ_are_told_apart(install):
    book_demented(install, "Old Zeb", 99_000_000, 20, date.today() - timedelta(40))
    book_demented(install, "Broke", 0, 21)
    caller = resume(install, cut_short(example("demented"), 7, 1)).press("q").press("e", "Game over")

    assert "You are number 1 today and this month; number 2 of all time." in caller.text


@pytest.mark.parametrize(
    "now, wait",
    [
        (datetime(2026, 1, 5, 18, 40), "in 5 h 20 min"),
        (datetime(2026, 1, 5, 23, 59, 59), "in 1 min"),
        (datetime(2026, 3, 8, tzinfo=ZoneInfo("America/Chicago")), "in 23 h"),
    ],
)
def test_the_wait_for_new_cards(now, wait):
    assert next_deal(now) == wait


def row(**figures):
    return Row(1, 1, "Ace", 4, 1, 0, 0, None, "")._replace(**figures)


def test_nothing_won_is_no_honour_and_careless_play_no_news():
    assert [BOOK.contests["points"].honoured(row(points=points)) for points in (-2, 0, 1)] == [
        False,
        False,
        True,
    ]
    assert not any(
        BOOK.contests[contest].honoured(row(wins=0))
        for contest in ("money", "daily-demented", "daily-dallas")
    )
    fair, wild = (BOOK.contests["accuracy"].newsworthy(row(inaccuracy=melds)) for melds in (0.9, 3.8))
    assert fair and not wild


def test_a_long_table_runs_on_over_leaves(install):
    for number in range(12):
        book_demented(
            install, f"Caller {number}", 1000 * (20 - number), 20 + number, date.today() - timedelta(1)
        )
    caller = install.door().press("s")
    first, second = (
        re.findall(r"^ +(\d+)  Caller", text, re.M) for text in (caller.text, caller.press("n").text)
    )

    assert first + second == [str(place) for place in range(1, 13)] and "N Next" not in caller.text


def test_seasons_ratings_and_head_to_head(install):
    book_demented(install, "Old Zeb", 611_000, 20)

    def history(db):
        ace, zeb = sign_in(db).id, sign_in(db, "Old Zeb", None, 20).id
        ratings.rate(db, "dallas", {ace: 1, zeb: 2}, date.today())
        seasons.begin(db, "Spring", date.today())

    write(install, history)
    caller = install.door()

    assert "Nobody yet" in caller.press("s").press("s", "season Spring").text
    assert re.search(r"Spring +Demented Dealer +Old Zeb +\$611,000", caller.press("6").text)
    assert re.search(r"» +1  Ace +1\d{3}\? +1 +1\n +2  Old Zeb +1\d{3}\? +0 +1", caller.press("7").text)
    assert "Old Zeb" not in caller.press("g", "Demented Dealer: ratings").text
    assert re.search(r"Old Zeb +Dallas +1 +0 +0", caller.press("\r").press("y").press("2").text)

    install.clock.leap(24 * 60 * 60)
    stories = json.loads(install.run("gazette", "--json").stdout)["stories"]
    assert any(re.search("Before Spring", each["text"]) and "Old Zeb" in each["players"] for each in stories)


def test_no_screen_has_words_in_dark_grey():
    snapshots = list((Path(__file__).parents[1] / "games" / "snapshots").iterdir())
    for path in snapshots:
        lines = path.read_text(encoding="utf-8").splitlines()
        cells = (cell for y in range(24) for cell in zip(lines[y], lines[25 + y], strict=False))
        assert not [char for char, ink in cells if ink == "8" and char.isalnum()], path.name
    assert snapshots
