"""A store that is locked, full, read-only, damaged, foreign, old or new; and the threads that report it."""

import asyncio
import os
import sqlite3
import subprocess
import sys
import tempfile
import threading
from contextlib import closing

import pytest

from door.errors import NO_STORE
from door.store import database, schema, sysop
from door.store.errors import StoreError
from door.store.threads import Store
from tests.store.helpers import DAY, caller, moves, start
from tests.support.saves import add

posix = pytest.mark.skipif(os.name != "posix", reason="needs Unix permissions or limits")


@pytest.fixture
async def store(path):
    with closing(await Store.open(path)) as opened:
        yield opened


def listed(db):
    return [player.name for player in sysop.everyone(db)]


def run_sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return db.execute(statement).fetchall()


def text_file(path):
    path.write_bytes(b"Dear sysop,\n" * 500)


def foreign(path):
    run_sql(path, "CREATE TABLE recipes (name)")


def newer(path):
    database.connect(path, write=True).close()
    run_sql(path, "PRAGMA user_version = 99")


def cut_short(path):
    database.connect(path, write=True).close()
    path.write_bytes(path.read_bytes()[:6000])


@pytest.mark.parametrize(
    ("spoil", "words"),
    [(text_file, "not a database"), (foreign, "another program"), (newer, "newer"), (cut_short, "damaged")],
)
async def test_a_bad_file_is_named_and_left_alone(path, spoil, words):
    path.parent.mkdir()
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(StoreError, match=words) as caught:
        await Store.open(path)
    assert str(path) in str(caught.value) and caught.value.exit_code == NO_STORE
    with pytest.raises(StoreError, match=words), database.opened(path, write=True):
        pass
    assert path.read_bytes() == before


async def test_a_folder_that_cannot_be_made(path):
    path.parent.write_text("in the way")
    with pytest.raises(StoreError, match="cannot be created"):
        await Store.open(path)


async def test_an_upgrade_stops_a_running_older_program(store, db):
    db.execute("PRAGMA user_version = 99")
    with pytest.raises(StoreError, match="newer"):
        await store.write(caller, "Ann")
    assert listed(db) == []


def test_migrations_run_once_in_order_and_keep_the_data(db, path, monkeypatch):
    caller(db, "Ann")
    steps = [lambda db: db.execute("CREATE TABLE a (b)"), lambda db: db.execute("INSERT INTO a VALUES (1)")]
    monkeypatch.setattr(schema, "MIGRATIONS", schema.MIGRATIONS + steps)
    for _ in range(2):
        database.connect(path, write=True).close()
    assert db.execute("SELECT b FROM a").fetchall() == [(1,)]
    assert db.execute("PRAGMA user_version").fetchone() == (len(schema.MIGRATIONS),)
    assert listed(db) == ["Ann"]


def test_a_failed_migration_changes_nothing(db, path, monkeypatch):
    caller(db, "Ann")
    before = list(db.iterdump()), run_sql(path, "PRAGMA user_version")
    steps = [lambda db: db.execute("DELETE FROM players"), lambda db: db.execute("DROP TABLE missing")]
    monkeypatch.setattr(schema, "MIGRATIONS", schema.MIGRATIONS + steps)
    with pytest.raises(StoreError, match="no such table"), database.opened(path):
        pass
    assert (list(db.iterdump()), run_sql(path, "PRAGMA user_version")) == before


async def test_reads_go_on_while_a_write_waits_for_the_lock(store, db):
    db.execute("BEGIN IMMEDIATE")
    write = asyncio.create_task(store.write(caller, "Ann"))
    for _ in range(20):
        assert await store.read(listed) == []
    assert not write.done()
    db.rollback()
    await write
    assert await store.read(listed) == ["Ann"]


async def test_a_long_lock_fails_every_write_and_they_can_be_retried(store, db, path, monkeypatch):
    monkeypatch.setattr(database, "LOCK_SECONDS", 0.1)
    db.execute("BEGIN IMMEDIATE")
    failed = await asyncio.gather(
        *(store.write(caller, f"P{n}") for n in range(2000)), return_exceptions=True
    )
    assert {error.cause for error in failed} == {"the store is locked by another program"}
    with pytest.raises(StoreError, match="locked"), database.opened(path, write=True):
        pass
    db.rollback()
    await store.write(caller, "Ann")
    assert listed(db) == ["Ann"]


async def test_closing_does_not_wait_out_a_lock(store, db, monkeypatch):
    monkeypatch.setattr(database, "LOCK_SECONDS", float("inf"))
    db.execute("BEGIN IMMEDIATE")
    write = asyncio.create_task(store.write(caller, "Ann"))
    await asyncio.sleep(0)
    store.close()
    with pytest.raises(StoreError, match="locked"):
        await write
    with pytest.raises(StoreError, match="closed"):
        await store.read(listed)


async def together(store, *queries):
    """Queue writes behind one that is held up, so that they share a transaction."""
    running, go = threading.Event(), threading.Event()
    first = asyncio.create_task(store.write(lambda db: (running.set(), go.wait())))
    await asyncio.to_thread(running.wait)
    tasks = [asyncio.create_task(store.write(query)) for query in queries]
    await asyncio.sleep(0)
    first.cancel()
    go.set()
    return tasks


async def test_one_failed_or_cancelled_write_leaves_the_others_whole(store):
    tasks = await together(
        store,
        lambda db: caller(db, "Ann"),
        lambda db: (caller(db, "Bob"), 1 / 0),
        lambda db: caller(db, "Cy"),
    )
    tasks[0].cancel()
    with pytest.raises(ZeroDivisionError):
        await tasks[1]
    await tasks[2]
    assert await store.read(listed) == ["Ann", "Cy"]


async def test_closing_finishes_what_is_queued(store, db):
    (write,) = await together(store, lambda db: caller(db, "Ann"))
    store.close()
    assert listed(db) == ["Ann"]
    await write


async def test_the_reader_cannot_write(store):
    with pytest.raises(StoreError, match="read-only"):
        await store.read(caller, "Ann")


async def test_a_full_store_never_claims_a_write_that_it_lost(store, db):
    ann = caller(db, "Ann")
    game = start(db, ann)

    def big(db):
        add(db, ann, game.id, DAY, moves=["a"], deal=f'{{"x": "{"x" * 100_000}"}}')

    await store.write(lambda db: db.execute("PRAGMA max_page_count = 1").fetchall())
    tasks = await together(store, lambda db: caller(db, "Bob"), big)
    bob, failed = await asyncio.gather(*tasks, return_exceptions=True)
    assert "full" in failed.cause
    assert ("Bob" in listed(db)) != isinstance(bob, StoreError)
    assert moves(db, game) == [[]]

    await store.write(lambda db: db.execute("PRAGMA max_page_count = 9999").fetchall())
    await store.write(big)
    assert moves(db, game) == [["a"], []]


def python(code, *args):
    head = "import asyncio, os, sys, pathlib, resource\nfrom door.store.threads import Store\n"
    done = subprocess.run([sys.executable, "-c", head + code, *args], capture_output=True, text=True)
    return done.stdout + done.stderr


@posix
def test_a_read_only_store():
    code = """
path = pathlib.Path(sys.argv[1], "store.db")
if os.getuid() == 0:  # root may write to anything
    os.setuid(65534)
async def main():
    (await Store.open(path)).close()
    path.chmod(0o400)
    await Store.open(path)
asyncio.run(main())
"""
    with tempfile.TemporaryDirectory() as folder:  # pytest's own is closed to other users
        os.chmod(folder, 0o777)
        assert "store.db: the store is read-only" in python(code, folder)
        assert os.listdir(folder) == ["store.db"]


@posix
def test_a_commit_that_the_disk_refuses_can_be_retried_with_no_descriptor_to_spare(path):
    code = """
from door.store.errors import StoreError
async def main():
    store = await Store.open(pathlib.Path(sys.argv[1]))
    grow = lambda db: db.execute("INSERT INTO install VALUES (zeroblob(300000))").rowcount
    resource.setrlimit(resource.RLIMIT_NOFILE, (3, 3))
    _, most = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, most))
    try:
        await store.write(grow)
    except StoreError as error:
        print(error.cause)
    resource.setrlimit(resource.RLIMIT_FSIZE, (most, most))
    await store.write(grow)
    print(await store.read(lambda db: db.execute("SELECT count(*) FROM install").fetchone()))
    store.close()
asyncio.run(main())
"""
    assert python(code, path) == "the store's disk is full or failing\n(2,)\n"


@posix
@pytest.mark.parametrize(("umask", "mode"), [(0o022, 0o640), (0o002, 0o660), (0o077, 0o600)])
def test_the_files_are_never_world_readable(path, umask, mode):
    before = os.umask(umask)
    try:
        with closing(database.connect(path, write=True)):
            assert [file.stat().st_mode & 0o777 for file in path.parent.iterdir()] == [mode] * 3
    finally:
        os.umask(before)
