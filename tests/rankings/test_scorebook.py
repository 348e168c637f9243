"""A game that only describes its scoring has its tables, bulletins and honours."""

from pathlib import Path

import pytest

from ansi import colours
from door.gazette import reporting
from door.lobby import bulletins
from door.matches.kind import GameKind
from door.rankings import score_tables
from door.rankings.scoring import MONEY, Contest, Plaque, Scorebook, Scoring
from door.store import careers, games, standings
from tests.store.helpers import DAY, caller
from tests.support import saves

GOLF = Scoring(
    key="golf",
    title="Golf",
    hue=colours.GREEN,
    contests=(
        Contest(
            "lowest", "Golf", "Golf", "Lowest first.", "dd-golf", (MONEY,), rank=lambda it: (-it.money, 0)
        ),
    ),
    daily=Contest("daily-golf", "Daily Golf", "Daily Golf", "Today's.", "dd-daily", spans=("day",)),
    plaque=lambda career: Plaque("games", str(career.games), []),
)
BOOK = Scorebook([*saves.BOOK.games.values(), GOLF])


@pytest.fixture
def db(tmp_path):
    with saves.connect(tmp_path / "doubledealer.db") as connection:
        yield connection


def play(db, name, money, mode=games.Mode.RANKED):
    player = caller(db, name)
    game = games.start(db, BOOK, player, "golf", "{}", DAY, mode=mode)
    return games.save(db, BOOK, player, game.id, 1, games.Progress([], results={0: games.Result(money)}), DAY)


def test_a_third_game_ranks_by_its_own_rule(db):
    play(db, "Ann", 70)
    play(db, "Bob", 80)
    assert play(db, "Bob", 60) == standings.Earned(0, ("lowest",), ("lowest",))
    play(db, "Cy", 99, games.Mode.DAILY)

    tables = {
        table.title: [row.name for row in table.rows] for table in score_tables.every_table(db, BOOK, DAY)
    }
    assert {title: names for title, names in tables.items() if names} == {
        "Golf: today": ["Bob", "Ann"],
        "Golf: this month": ["Bob", "Ann"],
        "Golf: all time": ["Bob", "Ann"],
        "Daily Golf: today": ["Cy"],
        "The Week: from 9 Mar 2026": ["Cy"],
    }
    kinds = {key: GameKind(game, "", Path(), "", "", range(0)) for key, game in BOOK.games.items()}
    stories = reporting.stories(reporting.Sources(db, kinds, DAY, True))
    told = {
        (each.who, each.facts.get("game"), each.facts.get("feat", each.facts.get("money")))
        for each in stories
    }
    assert {("Bob", "Golf", "$60"), ("Cy", "Daily Golf", 99)} <= told
    files = bulletins.contents(db, BOOK, "", DAY)
    assert b"Bob" in files["dd-golf.txt"] and b"Cy" in files["dd-daily.txt"]
    assert b"Golf: ratings" in files["dd-ratings.txt"]
    assert careers.of(db, caller(db, "Bob").id, "golf").games == 2
