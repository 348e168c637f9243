"""A released store gets its titles and streaks from its history."""

import shutil
from pathlib import Path

import pytest

from door.store import database, games, standings
from tests.support.saves import BOOK


@pytest.mark.parametrize("release", ["first", "second"])
def test_titles_and_streaks_come_from_the_games_played(install, release):
    path = shutil.copyfile(Path(__file__).with_name(release) / "doubledealer.db", install.store)
    with database.opened(path, write=True) as db:
        players = [player for (player,) in db.execute("SELECT id FROM players")]
        wins = {
            (player, bot)
            for player in players
            for game in games.select(db, "player = ? AND mode = 'ranked' AND won AND NOT hinted", player)
            for bot in game.bots
        }
        assert wins and set(db.execute("SELECT player, bot FROM titles")) == wins

        def derived():
            return [db.execute(f"SELECT * FROM {table}").fetchall() for table in ("titles", "streaks")]

        upgraded = derived()
        for player in players:
            standings.rebuild(db, BOOK, player)
        assert all(upgraded) and derived() == upgraded
