"""Bringing the released store up to date, however that is interrupted or crowded."""

import asyncio
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from door.cli import main
from door.store import database, schema
from door.store.errors import StoreError
from door.store.threads import Store
from tests.released.readings import STORE
from tests.support.depth import many
from tests.support.program import ROOT

# Forks an upgrade that is killed at its first statement, another at a later one, and so on until one lives.
KILLED = """
import itertools, os, pathlib, signal, sqlite3, sys
from door.store import database

def upgrade(fatal):
    connect, statements = sqlite3.connect, itertools.count()
    def doomed(*args, **options):
        db = connect(*args, **options)
        db.execute("PRAGMA cache_size = 1")  # so that half-done work reaches the disk, as a big store's does
        db.set_trace_callback(lambda _: next(statements) == fatal and os.kill(os.getpid(), signal.SIGKILL))
        return db
    sqlite3.connect = doomed
    database.connect(pathlib.Path(sys.argv[1]), write=True).close()
    os._exit(0)

for fatal in itertools.count(0, int(sys.argv[2])):
    if not os.fork():
        upgrade(fatal)
    if not os.wait()[1]:
        break
    input("killed\\n")
"""


def contents(path):
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        return db.execute("PRAGMA user_version").fetchone()[0], list(db.iterdump())


@pytest.fixture
def released(path):
    return contents(path)


def kept(path):
    return sorted(file.name for file in path.parent.glob("doubledealer.*.*"))


def test_a_copy_of_the_old_store_is_kept_and_never_replaces_another(path, released, capsys):
    for _ in range(2):
        path.write_bytes(STORE.read_bytes())
        with database.opened(path) as db:
            assert db.execute("PRAGMA foreign_key_check").fetchall() == []
    assert kept(path) == ["doubledealer.format1-2.db", "doubledealer.format1.db"]
    assert contents(path.with_name("doubledealer.format1.db")) == released
    assert "upgrading the store" in capsys.readouterr().err


@pytest.mark.skipif(sys.platform == "win32", reason="needs modes")
def test_an_upgrade_is_logged_and_leaves_no_older_log_open_to_every_account(path):
    path.chmod(0o640)
    logs = [path.with_name(name) for name in ("doubledealer.log", "doubledealer.log.1")]
    for log in logs:
        log.write_text("Bob came in [#2, telnet, 203.0.113.7]\n")
        log.chmod(0o644)
    assert main(["scores", "--data", str(path.parent)]) == 0
    assert [log.stat().st_mode & 0o777 for log in logs] == [0o640, 0o640]
    assert f"is kept as {path.with_name('doubledealer.format1.db')}" in logs[0].read_text()


@pytest.mark.skipif(sys.platform == "win32", reason="needs fork")
def test_a_kill_at_any_point_leaves_the_old_store_whole(path, released):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    formats = []
    command = [sys.executable, "-c", KILLED, path, str(many(9, 4))]  # statements from one kill to the next
    with subprocess.Popen(command, cwd=ROOT, **pipes) as upgrades:
        while upgrades.stdout.readline() == "killed\n":
            found = contents(path)
            assert found == released or found[0] == len(schema.MIGRATIONS)
            formats.append(found[0])
            upgrades.stdin.write("\n")
    assert formats.count(1) > 5 and contents(path)[0] == len(schema.MIGRATIONS)
    assert contents(path.with_name("doubledealer.format1.db")) == released
    assert not list(path.parent.glob("*partial*"))


def test_doors_that_start_at_once_upgrade_it_once(path, released, install):
    doors = [
        install.on_pty("door", install.door_sys(f"Caller {n}", f"Newcomer{n}", 50 + n, node=n))
        for n in range(4)
    ]
    for door in doors:
        door.expect("Press Enter")
    assert install.query("SELECT count(*) FROM players WHERE name LIKE 'Newcomer%'") == [(4,)]
    assert kept(path) == ["doubledealer.format1.db"]
    assert contents(path.with_name("doubledealer.format1.db")) == released


async def test_a_process_waits_out_anothers_upgrade_and_says_why(path, monkeypatch):
    monkeypatch.setattr(database, "LOCK_SECONDS", 0.01)
    told = asyncio.Event()
    with database.exclusively(path, 0):
        monkeypatch.setattr(database, "UPGRADE_SECONDS", 0.1)
        with pytest.raises(StoreError, match="being upgraded"):
            await Store.open(path)
        monkeypatch.setattr(database, "UPGRADE_SECONDS", 60)
        opening = asyncio.create_task(Store.open(path, told.set))
        await told.wait()
        await asyncio.sleep(0.2)
        assert not opening.done()
    (await opening).close()


def test_a_caller_who_arrives_meanwhile_is_told_why_and_let_in_afterwards(path, install):
    with database.exclusively(path, 0):
        staying, leaving = (
            install.on_pty("door", install.door_sys(node=n)).expect("upgrading") for n in (1, 2)
        )
        leaving.close()
        assert leaving.process.wait(30) == 0
    staying.expect("Press Enter")


def test_a_backup_leaves_the_format_alone_and_can_be_restored(path, released, tmp_path):
    data = ["--data", str(path.parent), "--yes"]
    assert main(["backup", str(tmp_path / "old.db"), *data]) == 0
    assert contents(path) == contents(tmp_path / "old.db") == released

    assert main(["restore", str(tmp_path / "old.db"), *data]) == 0
    assert contents(path)[0] == len(schema.MIGRATIONS)
    assert contents(path.with_name("doubledealer.replaced.db")) == contents(tmp_path / "old.db") == released
