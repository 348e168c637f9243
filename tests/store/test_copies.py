"""Commits are flushed, the file alone is the store, and a file put over it is never mixed with its log."""

import asyncio
import os
import shutil
import sqlite3
import sys
import time
from contextlib import closing

import pytest

from door.store import database, stamps, sysop, threads
from door.store.backup import back_up
from door.store.errors import Lost
from door.store.threads import Store
from tests.store.helpers import caller
from tests.support.depth import many
from tests.support.players import start_demented
from tests.support.terminal import PATIENCE

pytestmark = pytest.mark.skipif(os.name != "posix", reason="Windows lets nobody replace an open file")


def names(path, how="immutable=1"):
    """By default in the file alone, as a copy of it would have them."""
    with closing(sqlite3.connect(f"{path.as_uri()}?{how}", uri=True)) as db:
        assert db.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        return [name for (name,) in db.execute("SELECT name FROM players ORDER BY name")]


def folded(path):
    deadline = time.monotonic() + PATIENCE
    while stamps.log_of(path).stat().st_size != stamps.ONE_PAGE_LOG:
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return path


def cp(source, target):
    target.write_bytes(source.read_bytes())


def mv(source, target):
    os.replace(shutil.copy(source, f"{target}.new"), target)


@pytest.fixture
def prompt_folds(install, monkeypatch):
    monkeypatch.setattr(threads, "FOLD_SECONDS", 0)
    install.prelude = "import door.store.threads as t; t.FOLD_SECONDS = t._CHECK_SECONDS = 0"


async def test_every_commit_is_flushed_before_it_is_answered(path):
    with closing(await Store.open(path)) as store:
        full = 2
        assert await store.write(lambda db: db.execute("PRAGMA synchronous").fetchone()) == (full,)


def test_a_backup_is_flushed_and_then_its_folder(db, path, tmp_path, monkeypatch):
    flushed, target = [], tmp_path / "copy.db"
    monkeypatch.setattr(os, "fsync", lambda fd: flushed.append((os.fstat(fd).st_ino, target.exists())))
    back_up(path, target)
    assert flushed == [(target.stat().st_ino, False), (tmp_path.stat().st_ino, True)]


async def test_the_file_alone_is_the_store_after_a_pause(path, prompt_folds):
    with closing(await Store.open(path)) as store:
        await store.write(caller, "Ann")
        assert names(folded(path)) == ["Ann"]


async def test_a_process_folds_as_it_leaves_though_others_stay(path, db):
    with closing(await Store.open(path)) as store:
        await store.write(caller, "Ann")
    assert names(path) == ["Ann"]
    with database.opened(path, write=True) as command:
        caller(command, "Bob")
    assert names(path) == ["Ann", "Bob"]


async def test_what_another_process_left_in_the_log_is_folded_too(path, prompt_folds, db):
    with closing(await Store.open(path)):
        folded(path)
        db.begin(write=True)
        caller(db, "Ann")
        db.save()
        assert names(folded(path)) == ["Ann"]


async def test_a_touch_or_another_programs_checkpoint_raises_no_alarm(path):
    with closing(await Store.open(path)) as store:
        for name in ("Ann", "Bob", "Cy"):
            await store.write(caller, name)
            path.touch()
            with closing(sqlite3.connect(path)) as other:
                other.execute("PRAGMA wal_checkpoint(PASSIVE)")
        assert len(await store.read(sysop.everyone)) == 3


async def test_processes_that_fold_at_every_turn_raise_no_alarm(path, prompt_folds):
    with closing(await Store.open(path)) as one, closing(await Store.open(path)) as other:

        async def play(store, name):
            for number in range(60):
                await store.write(caller, f"{name}{number}")
                await store.read(sysop.everyone)

        await asyncio.gather(play(one, "A"), play(other, "B"))
    assert len(names(path)) == 120


@pytest.mark.parametrize("put", [cp, mv])
@pytest.mark.parametrize(
    ("idle", "ending"),
    [(True, "terminate"), (False, "kill"), *many([], [(True, "kill"), (False, "terminate")])],
)
def test_a_file_put_over_the_store_stops_all_writing_and_is_then_taken_up_whole(
    install, request, put, idle, ending
):
    path, earlier = install.data / "doubledealer.db", install.folder / "earlier.db"
    with closing(database.connect(path, write=True)) as db:
        caller(db, "Ann")
    cp(path, earlier)
    if idle:
        request.getfixturevalue("prompt_folds")
    server = install.serve()
    assert install.run("pin", "Hello").returncode == 0
    ace = start_demented(server.register("Ace"))
    if idle:
        folded(path)

    put(earlier, path)

    newcomer = install.run("pin", "Howdy")
    assert newcomer.returncode == 4 and "replaced by another file" in newcomer.stderr
    ace.press("1", "replaced by another")
    getattr(server.process, ending)()
    server.process.wait()
    assert path.read_bytes() == earlier.read_bytes()
    install.door()
    assert names(path, "mode=ro") == ["Ace", "Ann"] and install.moves() == []
    assert install.query("SELECT count(*) FROM accounts") == [(0,)]


def test_a_replaced_stores_log_never_fits_the_other_file(path, tmp_path):
    def look(frame, event, argument):
        """At every call and return, as a command might from another process."""
        sizes.add(log.stat().st_size)

    log, sizes = stamps.log_of(path), set()
    with closing(database.connect(path, write=True)) as db:
        back_up(path, tmp_path / "other.db")
        os.replace(tmp_path / "other.db", path)
        sys.setprofile(look)
        try:
            with pytest.raises(Lost, match="replaced by another file"):
                db.check()
        finally:
            sys.setprofile(None)
        assert min(sizes) > 0 and stamps.log_fits(path) is False


async def test_a_file_copied_over_a_store_that_has_yet_to_write_is_noticed(path, tmp_path):
    for each in (path, tmp_path / "other.db"):
        with closing(await Store.open(each)) as store:
            await store.write(caller, "Ann")
    with closing(await Store.open(path)) as store:
        cp(tmp_path / "other.db", path)
        with pytest.raises(Lost, match="replaced by another file"):
            await store.write(caller, "Bob")


async def test_even_a_backup_of_this_moment_is_noticed(path, tmp_path):
    with closing(await Store.open(path)) as store:
        await store.write(caller, "Ann")
        back_up(path, tmp_path / "now.db")
        cp(tmp_path / "now.db", path)
        with pytest.raises(Lost, match="replaced by another file"):
            await store.write(caller, "Bob")


async def test_a_copy_from_just_before_a_command_is_noticed(path, tmp_path):
    with closing(await Store.open(path)) as store:
        cp(path, tmp_path / "before.db")
        with database.opened(path, write=True) as command:
            caller(command, "Ann")
        cp(tmp_path / "before.db", path)
        with pytest.raises(Lost, match="replaced by another file"):
            await store.write(caller, "Bob")


async def test_a_copy_of_the_whole_folder_keeps_what_is_in_its_log(path, tmp_path):
    with closing(await Store.open(path)) as store:
        await store.write(caller, "Ann")
        shutil.copytree(path.parent, tmp_path / "archive", ignore=shutil.ignore_patterns("*-shm"))
    with database.opened(tmp_path / "archive" / path.name) as db:
        assert [player.name for player in sysop.everyone(db)] == ["Ann"]


def test_half_of_a_new_stores_first_fold_is_not_taken_for_a_copy(tmp_path):
    path = tmp_path / "doubledealer.db"
    with closing(database.connect(path, write=True)) as db:
        db.check()
        db.execute("PRAGMA wal_checkpoint(PASSIVE)")
        whole = path.read_bytes()
        for size in range(4096, len(whole) + 1, 4096):  # as the fold wrote it
            path.write_bytes(whole[:size])
            db.check()
        assert db.fold_log()
    assert names(path) == []
