"""`doubledealer restore`."""

import os
import sqlite3
from contextlib import closing

import pytest

from door.cli import main
from door.store import database, players, sysop
from door.store import restore as restoring
from door.store.backup import back_up
from door.store.errors import Lost, TakenOver
from door.store.threads import Store
from tests.store.helpers import caller
from tests.support.players import start_demented
from tests.support.saves import book_demented
from tests.support.stores import ensure_store


def listed(db):
    return [player.name for player in sysop.everyone(db)]


def listed_in(path):
    with database.opened(path) as db:
        assert db.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        return listed(db)


def restore(path, backup, *flags):
    return main(["restore", str(backup), "--data", str(path.parent), *flags])


def run_sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.executescript(statement)


@pytest.fixture
def backup(path, tmp_path):
    """Has Ann. The store has Ann and Bob."""
    ensure_store(path)
    with closing(database.connect(path, write=True)) as db:
        caller(db, "Ann")
        back_up(path, tmp_path / "back #1?.db")
        caller(db, "Bob")
    return tmp_path / "back #1?.db"


def test_it_keeps_each_store_that_it_replaces_and_leaves_the_backup_alone(path, backup, capsys):
    before = backup.read_bytes()
    for _ in range(2):
        assert restore(path, backup, "--yes") == 0
    assert listed_in(path) == listed_in(path.with_name("doubledealer.replaced-2.db")) == ["Ann"]
    assert listed_in(path.with_name("doubledealer.replaced.db")) == ["Ann", "Bob"]
    said = capsys.readouterr()
    assert "doubledealer.replaced.db" in said.out and not said.err
    assert backup.read_bytes() == before
    assert not list(path.parent.glob("*partial*"))


def test_another_installs_backup_is_named_before_the_question(path, backup, tmp_path, capsys):
    other = tmp_path / "other" / path.name
    other.parent.mkdir()
    database.connect(other, write=True).close()
    assert restore(other, backup) == 1
    assert "backup of another install" in capsys.readouterr().err


async def test_a_process_that_was_running_drops_its_past_and_carries_on(path, backup):
    with closing(await Store.open(path)) as store:
        replaced = []
        store.on_replace(lambda: replaced.append(True))
        ann, cy = await store.write(caller, "Ann"), await store.write(caller, "Cy")

        assert restore(path, backup, "--yes") == 0

        with pytest.raises(Lost, match="restored"):
            await store.write(caller, "Late")
        assert replaced == [True]
        newcomers = [await store.write(caller, name) for name in ("Ann", "Di", "Ed")]
        assert cy.id not in [player.id for player in newcomers]
        for stale in (ann, cy):
            with pytest.raises(TakenOver):
                await store.write(players.set_preferences, stale, {"animations": False})
        assert await store.read(listed) == ["Ann", "Di", "Ed"]
    assert listed_in(path.with_name("doubledealer.replaced.db")) == ["Ann", "Bob", "Cy"]


def test_no_write_slips_in_between_the_copy_that_is_kept_and_the_restore(path, backup, monkeypatch):
    keep, refusals = restoring._keep, []

    def keep_then_write(*args):
        keep(*args)
        with closing(sqlite3.connect(path, timeout=0)) as other, pytest.raises(sqlite3.Error) as caught:
            caller(other, "Cy")
        refusals.append(database.explain(path, caught.value).cause)

    monkeypatch.setattr(restoring, "_keep", keep_then_write)
    assert restore(path, backup, "--yes") == 0
    assert refusals == ["the store is being upgraded or restored"]


def test_callers_are_told_and_the_server_and_bulletins_follow(install):
    install.settings(games='animations = false\nbulletins = "text"')
    server, backup = install.serve(), install.folder / "backup.db"
    server.register("Bonnie").close()
    assert install.run("backup", backup).returncode == 0
    book_demented(install, "Latecomer", 5000, 99)
    install.run("bulletins")
    assert "Latecomer" in (install.data / "text" / "dd-demented.txt").read_text()
    callers = [start_demented(caller).press("1") for caller in (server.log_in("Bonnie"), install.door())]

    assert install.run("restore", backup, "--yes").returncode == 0

    for playing in callers:
        playing.expect("restored")
    assert install.moves() == [] and "sysop: Restored" in install.log
    assert "Latecomer" not in (install.data / "text" / "dd-demented.txt").read_text()
    start_demented(server.log_in("Bonnie")).press("2")
    assert install.moves() == ["2"]


def scribble(path):
    with path.open("r+b") as file:
        file.seek(4096)
        file.write(b"\xff" * 40_000)


@pytest.mark.parametrize(
    "mishap",
    [
        scribble,
        lambda path: path.write_text("Dear sysop,\n" * 99),
        lambda path: run_sql(path, "PRAGMA user_version = 99"),
    ],
)
def test_it_replaces_a_store_that_cannot_be_used_and_keeps_its_bytes(path, backup, mishap):
    mishap(path)
    before = path.read_bytes()
    assert restore(path, backup, "--yes") == 0
    assert listed_in(path) == ["Ann"]
    assert path.with_name("doubledealer.replaced.db").read_bytes() == before


@pytest.mark.skipif(os.name != "posix", reason="Windows lets nobody delete an open file")
async def test_it_replaces_a_store_that_was_deleted_under_a_running_process(path, backup):
    with closing(await Store.open(path)) as store:
        await store.write(caller, "Cy")
        path.unlink()
        assert main(["backup", str(backup.with_name("late.db")), "--data", str(path.parent)]) == 4
        assert not path.exists()
        assert restore(path, backup, "--yes") == 0
        assert not path.with_name("doubledealer.replaced.db").exists()
        with pytest.raises(Lost):
            await store.write(caller, "Late")
        await store.write(caller, "Di")
        assert await store.read(listed) == ["Ann", "Di"]
    assert listed_in(path) == ["Ann", "Di"]


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (os.unlink, "no such file"),
        (scribble, "this backup is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-4096]), "this backup is damaged"),
        (lambda path: path.write_bytes(b""), "this backup is empty"),
        (lambda path: path.write_text("Dear sysop,\n" * 99), "not a database"),
        (lambda path: run_sql(path, "PRAGMA application_id = 7"), "another program's"),
        (lambda path: run_sql(path, "PRAGMA user_version = 99"), "newer"),
    ],
)
def test_a_bad_backup_changes_nothing(path, backup, capsys, spoil, words):
    spoil(backup)
    assert restore(path, backup, "--yes") == 1
    assert words in capsys.readouterr().err
    assert os.listdir(path.parent) == [path.name] and listed_in(path) == ["Ann", "Bob"]


def test_it_asks_first_and_refuses_the_store_itself_and_gives_up_on_a_lock(
    path, backup, db, capsys, monkeypatch
):
    assert restore(path, backup) == restore(path, path, "--yes") == 1
    monkeypatch.setattr(database, "LOCK_SECONDS", 0.1)
    db.execute("BEGIN IMMEDIATE")
    assert restore(path, backup, "--yes") == 4
    said = capsys.readouterr().err
    assert "players: 1, games: 0" in said and "the store itself" in said and "locked" in said
    assert listed_in(path) == ["Ann", "Bob"]
