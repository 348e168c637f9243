"""A store that is moved or deleted while in use, its write-ahead log, and a disk with no room."""

import gc
import os
import sqlite3
import weakref
from contextlib import closing, suppress

import pytest

from door.errors import NO_STORE
from door.store import database, sysop, threads
from door.store.backup import back_up, back_up_today
from door.store.errors import Lost, Refused, StoreError
from door.store.threads import Store
from tests.store.helpers import DAY, caller
from tests.support.clocks import held_at
from tests.support.players import start_demented

pytestmark = pytest.mark.skipif(os.name != "posix", reason="Windows lets nobody move an open file")


def listed(db):
    return [player.name for player in sysop.everyone(db)]


def listed_in(path):
    with database.opened(path) as db:
        return listed(db)


@pytest.fixture
async def store(path):
    with closing(await Store.open(path)) as opened:
        await opened.write(caller, "Ann")
        yield opened


@pytest.mark.parametrize(
    ("mishap", "cause"),
    [
        (lambda path: path.unlink(), "the store has been moved or deleted"),
        (
            lambda path: path.parent.rename(path.parent.with_name("old")),
            "the store has been moved or deleted",
        ),
        (lambda path: os.unlink(f"{path}-wal"), "the store's log has been moved or deleted"),
        (lambda path: os.unlink(f"{path}-shm"), "the store's log has been moved or deleted"),
        (lambda path: (path.unlink(), path.touch()), "the store has been replaced by another file"),
    ],
)
async def test_no_write_is_acknowledged_once_a_file_has_gone(store, path, mishap, cause):
    mishap(path)
    for _ in range(2):
        with pytest.raises(Lost) as caught:
            await store.write(caller, "Bob")
        assert caught.value.cause == cause


async def test_a_store_that_is_moved_back_carries_on(store, path):
    away = path.rename(path.with_name("away.db"))
    with pytest.raises(Lost):
        await store.write(caller, "Bob")
    away.rename(path)
    await store.write(caller, "Cy")
    assert listed_in(path) == ["Ann", "Cy"]


async def test_a_moved_store_is_left_whole_though_its_log_stayed_behind(store, path):
    away = path.rename(path.with_name("away.db"))
    store.close()
    assert listed_in(away) == ["Ann"]


async def test_what_was_in_a_deleted_log_is_saved(store, path):
    os.unlink(f"{path}-wal")
    store.close()
    assert listed_in(path) == ["Ann"]


async def test_no_new_store_is_begun_over_the_log_of_a_missing_one(store, path):
    away = path.rename(path.with_name("away.db"))
    with pytest.raises(StoreError, match="moved or deleted"):
        await Store.open(path)
    away.rename(path)
    assert listed_in(path) == ["Ann"]


async def test_a_running_process_turns_to_a_store_begun_afresh(store, path):
    replaced = []
    store.on_replace(lambda: replaced.append(True))
    path.unlink()
    with pytest.raises(Lost):
        await store.write(caller, "Bob")
    with closing(await Store.open(path)) as fresh:
        await fresh.write(caller, "Cy")
        with pytest.raises(Lost, match="restored or replaced"):
            await store.write(caller, "Bob")
        await store.write(caller, "Di")
        assert await store.read(listed) == await fresh.read(listed) == ["Cy", "Di"]
    assert replaced == [True]


def test_the_caller_is_told_and_the_cause_is_logged(install):
    ace = start_demented(install.serve().register("Ace"))
    (install.data / "doubledealer.db").unlink()
    ace.press("1", "the store has been moved or deleted")
    assert "doubledealer.db: the store has been moved or deleted" in install.log


def test_no_door_begins_an_empty_store_while_a_server_waits_for_the_moved_one(install):
    server, path = install.serve(), install.data / "doubledealer.db"
    ace = start_demented(server.register("Ace"))
    away = path.rename(path.with_name("away.db"))
    ace.press("1", "Try again")
    install.on_pty("door", install.door_sys()).expect("moved or deleted|Sorry")
    assert not path.exists()
    away.rename(path)
    ace.press("\r", "Which box")
    assert install.moves() == ["1"]

    path.unlink()
    ace.press("2", "Try again")
    server.process.kill()
    server.process.wait()
    install.door()


async def test_a_refusal_keeps_nothing_of_its_call_alive(store):
    class Call:
        async def run(self):
            with suppress(Refused):
                await store.write(refuse, self)

    def refuse(db, call):
        try:
            db.execute("INSERT INTO install VALUES (NULL)")
        except sqlite3.IntegrityError as error:
            raise Refused("No.") from error

    call = Call()
    gone = weakref.ref(call)
    gc.disable()
    try:
        await call.run()
        del call
        await store.write(listed)  # for the loop and the writer's thread to be done with the last
        assert gone() is None
    finally:
        gc.enable()


async def test_a_bug_in_a_query_still_says_where(store):
    with pytest.raises(ZeroDivisionError) as caught:
        await store.read(lambda db: 1 / 0)
    assert "1 / 0" in caught.value.__notes__[0]


def grow(db, megabytes):
    db.execute("INSERT INTO install VALUES (randomblob(?))", (megabytes << 20,))


async def test_the_log_shrinks_once_a_long_read_is_over(store, path, monkeypatch):
    monkeypatch.setattr(threads, "_RETRY_FOLD_SECONDS", 0)
    with database.opened(path):
        for _ in range(3):
            await store.write(grow, 3)
        assert os.path.getsize(f"{path}-wal") > 9 << 20
    for name in ("Bob", "Cy"):  # the second is answered after the first has been tidied up after
        await store.write(caller, name)
    assert os.path.getsize(f"{path}-wal") <= database.LOG_BYTES
    assert listed_in(path) == ["Ann", "Bob", "Cy"]


def test_nobody_can_write_while_the_log_is_checkpointed(db, path, monkeypatch):
    """SQLite's WAL-reset fault needs a write during a checkpoint."""
    connect, could_write = sqlite3.connect, []

    def try_to_write(statement):
        if "wal_checkpoint" in statement:
            with closing(connect(path, timeout=0)) as other:
                with suppress(sqlite3.OperationalError):
                    other.execute("BEGIN IMMEDIATE")
                could_write.append(other.in_transaction)

    def traced(*args, **options):
        connection = connect(*args, **options)
        connection.set_trace_callback(try_to_write)
        return connection

    grow(db, 5)
    assert path.stat().st_size < 1 << 20  # SQLite made no checkpoint of its own
    monkeypatch.setattr(sqlite3, "connect", traced)
    with database.opened(path, write=True) as writing:
        caller(writing, "Ann")
    assert could_write == [False]
    assert path.stat().st_size > 5 << 20


def test_a_backup_needs_no_room_beside_the_store(path, tmp_path):
    with closing(database.connect(path, write=True)) as db:
        caller(db, "Ann")
    os.symlink("nowhere", f"{path}-shm")  # as on a full disk, the log's index cannot be made
    with pytest.raises(StoreError):
        listed_in(path)
    back_up(path, tmp_path / "copy.db")
    assert listed_in(tmp_path / "copy.db") == ["Ann"]


@pytest.mark.parametrize("folder", ["data/backups", "elsewhere"])
@pytest.mark.parametrize("lose", [os.unlink, lambda path: os.truncate(path, 0)])
def test_an_install_with_backups_starts_afresh_only_on_purpose(path, tmp_path, commands, folder, lose):
    def run(*words, **options):
        return commands.said(*words, data=path.parent, clock=held_at(DAY), **options)

    with closing(database.connect(path, write=True)) as db:
        caller(db, "Ann")
    copy = back_up_today(path, tmp_path / folder, "ours", DAY)
    lose(path)
    for words in (["players"], ["setup", "mystic"], ["backup", tmp_path / "copy.db"]):
        assert "doubledealer restore" in run(*words, code=NO_STORE)
    run("restore", copy, "--yes")
    assert listed_in(path) == ["Ann"]

    lose(path)
    for name in run("players", code=NO_STORE).strip().rpartition(": ")[2].split(", "):
        path.with_name(name).rename(tmp_path / name)
    run("setup", "mystic")
    assert listed_in(path) == []
