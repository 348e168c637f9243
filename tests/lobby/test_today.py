"""The menu opens on today, and a Daily ends in a result to share."""

import json
import re
import time
from contextlib import closing
from datetime import date, timedelta
from random import Random

import pytest

from door.catalog import GAMES
from door.lobby import today
from door.matches.dailies import own_moves, replay
from door.store import dailies, database, events, players, weeks
from door.store.tables.model import Offer
from door.ui.spoken import paragraphs
from tests.store import helpers
from tests.support.clocks import held_at
from tests.support.players import play_dallas, play_demented, start_dallas, start_demented
from tests.support.saves import dallas, write
from tests.support.staging import Staged
from tests.support.staging import players as callers
from tests.support.web import Page, web_server

MONDAY = date(2026, 3, 9)


@pytest.fixture(autouse=True)
def on_monday(install):
    install.clock.set(held_at(MONDAY).now())


def ace(db):
    return players.sign_in_caller(db, "local", 7, "Tess Terwilliger", "Ace", MONDAY - timedelta(30))


def test_enter_goes_through_the_day_and_the_result_can_be_shared(install):
    install.settings('[board]\nname = "The Derrick"')
    write(
        install, lambda db: [helpers.demented(db, ace(db), 1, day=MONDAY - timedelta(n)) for n in range(1, 7)]
    )
    caller = install.door().expect("Today, Monday 9 March")
    assert "Enter: Daily Demented Dealer" in caller.prompt and "6 days; bronze at 7" in caller.text
    assert "The house" not in caller.press("s").press("4").text

    play_demented(start_demented(caller.press("\r"), "\r"))
    assert "7 days in a row!" in caller.text and re.search(r"The house made \$.* for the Week", caller.text)
    shared = caller.press("c", "Against the house").text
    assert re.search(r"Round 1 +\$[\d,]+ +(above|level|below) +\$", shared)
    signs = [
        {"above": "+", "level": "=", "below": "-"}[word] for word in re.findall("above|level|below", shared)
    ]
    assert (
        len(signs) == 7
        and f"\nDaily Demented Dealer, 2026-03-09\nAgainst the house: {' '.join(signs)}\n" in shared
    )
    assert re.search(r"\n\$[\d,]+, \d+ melds?, grade .*\. Streak: 7 days\nThe Derrick\n", shared)

    caller.press("\r", "Game over").press("\r", r"Played today: \$[\d,]+, for \d points?")
    assert "Enter: Daily Dallas" in caller.prompt
    assert caller.press("3", "Against the house").lines[:21] == shared.split("\n")[:21]
    caller.press("?", "without seeing ahead").press("\r", "Against the house")
    assert re.search(r"H +The house +\$", caller.press("\r").press("s").press("4").text)
    assert re.search(r"1 +Ace +[1-6] +1 ", caller.press("8", "The Week: from 9 Mar").text)


def test_plain_text_names_only_the_days_that_earned_points():
    tries = [
        weeks.Try(str(MONDAY + timedelta(n)), "dallas", points, 0, 0, None) for n, points in ((0, 3), (2, 5))
    ]
    friday = today.Today(MONDAY + timedelta(4))
    assert paragraphs([today.week(friday._replace(tries=tries))])[0] == "Points: 3 on Monday, 5 on Wednesday."
    assert paragraphs([today.week(friday)]) == ["The Week: 0 points\nStreak: play today to start one"]


def test_a_try_at_dallas_replays_from_the_players_moves_alone(install):
    caller = play_dallas(start_dallas(install.door(), key="4"), Random(0))
    caller.press("c", "Against the house")

    with closing(database.connect(install.store, write=False)) as db:
        daily, history = dailies.dealt(db, "dallas", MONDAY), events.since(db, 1)
    outcome = replay(GAMES["dallas"].match, daily, own_moves(history))
    points = {1: 5, 2: 3, 3: 1}[outcome.place]
    assert outcome.finished and install.query("SELECT money, week_points, house_point FROM results") == [
        (outcome.money, points, outcome.money >= daily.house.money)
    ]


def test_the_menu_turns_over_at_midnight_by_itself(install):
    write(install, lambda db: helpers.demented(db, ace(db), 1000, 0, MONDAY, daily=True))
    install.clock.set(install.clock.local().replace(hour=23, minute=59, second=40).timestamp())
    caller = install.door().expect("Played today")

    install.clock.leap(20)

    assert "Played today" not in caller.expect("Today, Tuesday 10 March").text


def test_the_next_call_has_the_house_play_if_the_last_could_not(install):
    write(install, lambda db: helpers.demented(db, ace(db), 99_000_000, 0, MONDAY, daily=True))
    caller = install.door()
    caller.press("3", "Total").press("\r", "for 6 points")


def test_a_title_and_the_champions_mark_are_worn(install):
    def earn(db):
        helpers.dallas(db, ace(db), True, day=MONDAY - timedelta(1), level="tenderfoot")
        helpers.demented(db, ace(db), 1, 0, MONDAY - timedelta(1), daily=True)

    write(install, earn)
    caller = install.door()
    caller.press("w", r"Ace +\* Roustabout")
    assert "Ace, Roustabout * Last week's champion" in caller.press("\r").press("y").text
    assert "* Last week: Ace" in caller.press("\r").press("s").press("8").text
    caller.press("\r").press("2", "Skeeter")


def test_a_shorter_game_is_chosen_kept_and_remembered(install):
    caller = install.door().press("2", "Enter to deal").press("t", r"First to \$5,000,000")
    assert "earns no points" in caller.text
    start_dallas(caller.press("t", r"First to \$10,000,000"), key="l")
    caller.press("q").press("e", "Game over")
    assert "number 1" not in caller.text
    caller.press("\r").press("2", r"First to \$10,000,000")
    assert install.query("SELECT target FROM games") == [(10_000_000,)]


def test_an_ordinary_game_after_a_daily_is_on_the_players_own_terms(install):
    caller = start_dallas(install.door(), key="4").press("q").press("e", "Game over")
    caller.press("a", r"First to \$20,000,000")


def test_plain_text_reads_the_day_and_the_scores_command_has_the_week(install):
    def earn(db):
        players.set_preferences(db, ace(db), {"screen": "plain"})
        helpers.demented(db, ace(db), 1000, 0.3, MONDAY, daily=True)

    write(install, earn)
    week = json.loads(install.run("scores", "--json").stdout)["tables"][-1]
    row = {"player": 1, "place": 1, "name": "Ace", "points": 4, "days": 1, "inaccuracy": 0.3}
    assert week == {"contest": "week", "span": "week", "period": "2026-W11", "rows": [row]}

    said = install.door().expect("Enter: Daily Dallas").text
    assert all(words in said for words in ("Today, Monday 9 March", "The Week: 4 points", "Streak: 1 day"))


def test_the_page_shares_coloured_squares(install):
    page = Page(web_server(install)).register("Ann").press("Enter", "Daily Deal").press("Enter", "Which box")
    for box in "123456789":
        page.send(key=box).settle()
    page.press("Enter", "Round 2").press("Q", "Keep this game").press("E", "Game over").press(
        "C", "Against the"
    )

    (share,) = (part["text"] for part in page.shown.values() if part["kind"] == "share")
    assert re.search("\nAgainst the house: [🟩🟨🟥]\n", share) and "ended early" in share


def test_a_title_shows_at_a_table_and_a_bot_has_a_rung(install):
    install.clock.set(time.time())
    ann, bob = callers(install, "Ann", "Bob")
    write(install, lambda db: helpers.dallas(db, bob.stored(db), True, level="sooner"))
    Staged(ann, bob, Offer(), Offer(bot="rustler"))
    assert "Driller" in ann.at_table("a bot, rung 6").text


def test_a_title_shows_at_the_dallas_table(install):
    install.clock.set(time.time())
    ann, bob = callers(install, "Ann", "Bob")
    write(install, lambda db: helpers.dallas(db, bob.stored(db), True, level="sooner"))
    Staged(ann, bob, record=dallas("", "oil land")).settle()
    ann.at_table("Bob Driller")
