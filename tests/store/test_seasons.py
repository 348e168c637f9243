"""`doubledealer season`."""

import json
from datetime import timedelta

import pytest

from door.catalog import GAMES
from door.gazette import reporting
from door.rankings import score_tables
from door.store import sysop
from tests.store.helpers import DAY, caller, dallas, demented, lines
from tests.support.clocks import held_at
from tests.support.saves import BOOK


@pytest.fixture
def run(path, commands):
    return lambda *words, code=0: commands.said(*words, code=code, data=path.parent, clock=held_at(DAY))


def hall(db, today=DAY):
    return [
        (each.period, each.contest.key, each.rows[0].name)
        for each in score_tables.hall_of_fame(db, BOOK, today)
    ]


def test_a_season_crowns_the_leaders_starts_afresh_and_loses_nothing(db, run):
    ann, bob = caller(db, "Ann"), caller(db, "Bob")
    demented(db, ann, 9000)
    dallas(db, bob, True)
    before = json.loads(run("scores", "--json"))

    assert "Ann" in run("season", "Spring", "2026")

    after = json.loads(run("scores", "--json"))
    assert [table for table in after["tables"] if table["span"] != "season"] == before["tables"]
    fresh = [(table["period"], table["rows"]) for table in after["tables"] if table["span"] == "season"]
    assert fresh == [("Spring 2026", [])] * 3
    assert hall(db) == [("Before Spring 2026", "money", "Ann"), ("Before Spring 2026", "points", "Bob")]
    demented(db, bob, 1000)
    assert lines(db, "money", span="season") == [(1, "Bob")]
    assert lines(db, "money") == [(1, "Ann"), (2, "Bob")]

    run("season", "Summer")

    assert hall(db)[0] == ("Spring 2026", "money", "Bob")
    for day, told in ((DAY, ["Bob"]), (DAY + timedelta(1), [])):
        stories = reporting.stories(reporting.Sources(db, GAMES, day, True))
        assert [each.who for each in stories if each.facts.get("period") == "Spring 2026"] == told
    assert [period for period, *_ in hall(db, DAY + timedelta(30))][1:3] == ["2026-03", "Spring 2026"]


def test_a_crown_passes_on_with_a_ban_and_comes_back(db, run):
    ann, bob = caller(db, "Ann"), caller(db, "Bob")
    demented(db, ann, 9000)
    demented(db, bob, 1000)
    run("season", "Spring")
    demented(db, ann, 500)
    sysop.set_banned(db, BOOK, ann.id, True, held_at(DAY))
    assert hall(db) == [("Before Spring", "money", "Bob")]
    run("players", "unban", "Ann")
    assert hall(db) == [("Before Spring", "money", "Ann")]
    assert lines(db, "money", "money", span="season") == [(1, "Ann", 500)]


@pytest.mark.parametrize(
    ("name", "words"),
    [(" ", "1 to 20"), ("x" * 21, "1 to 20"), ("\x1b[2J", "printable"), ("SPRING", "already")],
)
def test_a_bad_name_changes_nothing(db, run, name, words):
    run("season", "Spring")
    assert words in run("season", name, code=1)
    assert score_tables.table(db, BOOK.contests["money"], "season", DAY).period == "Spring"


def test_the_bulletins_and_the_log_follow(db, run, path):
    (path.parent / "doubledealer.toml").write_text('[games]\nbulletins = "text"')
    demented(db, caller(db, "Ann"), 9000)
    run("season", "@X0F Cup")
    assert "season _X0F Cup" in (path.parent / "text" / "dd-demented.txt").read_text()
    assert "Before _X0F Cup" in (path.parent / "text" / "dd-fame.txt").read_text()
    assert "@X0F Cup" in (path.parent / "doubledealer.log").read_text()
