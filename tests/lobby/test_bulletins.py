"""The bulletins are right after whatever outdates them."""

import asyncio
import json
import re
from datetime import date

import pytest

from door.lobby.bulletin_writer import BulletinWriter
from door.lobby.bulletins import every_file
from door.settings import Settings
from door.settings.model import Games
from door.store import ratings
from tests.support.clocks import DAY, held_at
from tests.support.saves import BOOK, book_demented, sign_in, write
from tests.support.servers import eventually


@pytest.fixture
def bulletin(install):
    install.settings(games='bulletins = "text"')
    return install.data / "text" / "dd-demented.txt"


def test_the_command_writes_them_before_any_call_and_touches_none_that_is_right(install, bulletin):
    write(install, sign_in)
    assert install.run("bulletins").returncode == 0
    assert "Nobody yet" in bulletin.read_text()
    assert "sysop: The bulletins" in install.log
    dallas = bulletin.with_name("dd-dallas.txt")
    untouched = dallas.stat().st_ino

    book_demented(install, "Marguerite", 5000, 20)
    install.run("bulletins")

    assert "Marguerite" in bulletin.read_text() and dallas.stat().st_ino == untouched


@pytest.mark.parametrize("overtaken", [False, True])
def test_a_command_builds_them_again_only_if_the_store_has_moved_on(
    install, bulletin, run, monkeypatch, overtaken
):
    write(install, sign_in)
    builds = []

    def build(*args):
        builds.append(every_file(*args))
        if overtaken and len(builds) == 1:
            book_demented(install, "Marguerite", 5000, 20)
        return builds[-1]

    monkeypatch.setattr("door.lobby.bulletins.every_file", build)
    assert run("bulletins").code == 0
    assert len(builds) == (2 if overtaken else 1)
    assert ("Marguerite" in bulletin.read_text()) is overtaken


def test_the_ratings_have_a_bulletin_and_a_place_in_scores(install, bulletin):
    def rate(db):
        winner, loser = sign_in(db, "Pipe|07", None, 20), sign_in(db)
        return ratings.rate(db, "dallas", {winner.id: 1, loser.id: 2}, date.today())[winner.id][0]

    rating = write(install, rate)
    install.run("bulletins")

    assert re.search(rf"1  Pipe_07 +{rating}\? +1 +1", bulletin.with_name("dd-ratings.txt").read_text())
    assert re.search(rf"Dallas: ratings\n.*\n1  Pipe\|07 +{rating}\?", install.run("scores").stdout)
    (table,) = json.loads(install.run("scores", "--json").stdout)["ratings"]
    assert (table["game"], table["rows"][0]["rating"], table["rows"][0]["provisional"]) == (
        "dallas",
        rating,
        True,
    )


def test_the_command_says_when_there_is_no_folder(install):
    done = install.run("bulletins")
    assert done.returncode == 3 and "games.bulletins" in done.stderr


def test_a_call_that_ends_at_the_title_replaces_stale_and_missing_ones(install, bulletin):
    bulletin.parent.mkdir()
    bulletin.write_text("last December's")
    caller = install.on_pty("door", install.door_sys()).expect("Press Enter")
    caller.close()
    caller.process.wait(10)
    assert str(date.today()) in bulletin.read_text() and bulletin.with_name("dd-fame.ans").exists()


def test_a_server_writes_them_as_it_starts(install, bulletin):
    install.serve()
    eventually(bulletin.exists)


async def test_they_turn_over_at_midnight_with_nobody_calling(install, bulletin, monkeypatch):
    monkeypatch.setattr("door.lobby.bulletin_writer._LOOK_SECONDS", 0.01)
    book_demented(install, "Marguerite", 5000, 20)
    settings, clock = Settings(install.data, games=Games(bulletins=bulletin.parent)), held_at(date.today())
    bulletins = BulletinWriter(BOOK, clock, lambda: settings)
    bulletins.update()
    await asyncio.to_thread(eventually, bulletin.exists)
    assert bulletin.read_text().count("Marguerite") == 3

    clock.leap(40 * DAY)

    await asyncio.to_thread(eventually, lambda: bulletin.read_text().count("Marguerite") == 1)
    await bulletins.close()
    assert "Marguerite" in bulletin.with_name("dd-fame.txt").read_text()
