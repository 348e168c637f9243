"""Putting a backup in the store's place, while callers are on or not."""

import os
import sqlite3
import stat
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from sqlite3 import Connection

from door import files
from door.errors import Failure
from door.store import database, errors, room, schema, stamps
from door.store.backup import check, open_backup, refuse_itself
from door.store.database import ENDINGS, StoreFile
from door.store.errors import StoreError


def restore(store: Path, backup: Path, agree: Callable[[Connection], None]) -> Path | None:
    """Returns where the replaced store is kept, if there was one. A failure leaves the store as it was.

    `agree` is shown the backup once it has passed its checks, and raises to call the restore off.
    """
    refuse_itself(store, backup)
    store = store.resolve()
    try:
        files.make_folder(store.parent)
        with (
            database.explained(store),
            database.draft(store.with_suffix(f".new-{os.getpid()}.partial"), store) as draft,
        ):
            _copy_checked(backup, draft, store)
            with closing(database.for_migrating(draft)) as ready:
                _make_ready(ready, backup)
                agree(ready)
            with database.exclusively(store, database.LOCK_SECONDS):
                return _write_over(store, draft) if _is_usable(store) else _swap(store, draft)
    except OSError as error:
        raise StoreError(store, "the store was not restored", f"{error}.") from error


def _copy_checked(backup: Path, draft: Path, store: Path) -> None:
    try:
        if not stat.S_ISREG(backup.stat().st_mode):
            raise Failure(f"{backup} is a folder or a device. Nothing was changed.")
        with database.explained(backup), closing(open_backup(backup)) as db:
            check(db, backup)
            with database.explained(store):
                database.copy(db, draft)
    except FileNotFoundError as error:
        raise Failure(f"{backup}: there is no such file. Nothing was changed.") from error
    except OSError as error:
        raise Failure(
            f"{backup}: this user cannot read it: {error.strerror}. Nothing was changed."
        ) from error
    except StoreError as error:
        if error.path != backup:
            raise
        cause = error.cause.replace("the store", "this backup", 1)
        raise Failure(f"{backup}: {cause}. Nothing was changed.") from error


def _make_ready(ready: Connection, backup: Path) -> None:
    with ready:
        ready.execute("BEGIN")
        schema.migrate(ready, database.version(ready, backup))
        ready.execute("UPDATE history SET token = random()")
        ready.execute("DELETE FROM processes")  # whoever was on when the backup was made


def _is_usable(store: Path) -> bool:
    """Whether SQLite can be trusted to copy it and to write over it."""
    if not store.exists() or database.has_stray_log(store):
        return False
    try:
        with closing(sqlite3.connect(store, timeout=database.LOCK_SECONDS)) as db:
            return database.version(db, store) > 0 and db.execute("PRAGMA quick_check(1)").fetchone() == (
                "ok",
            )
    except StoreError:  # a newer format, or another program's
        return False
    except sqlite3.DatabaseError as error:
        if errors.is_damage(error):
            return False
        raise


def _write_over(store: Path, draft: Path) -> Path:
    """One transaction, under SQLite's own locks: every process sees the old store or the new."""
    kept = database.free_name(store, "replaced")
    deadline = time.monotonic() + database.LOCK_SECONDS

    def after_a_page(status: int, left: int, pages: int) -> None:
        if status == sqlite3.SQLITE_BUSY and time.monotonic() > deadline:
            raise StoreError(store, *errors.LOCKED)
        if status == sqlite3.SQLITE_OK and left == pages - 1 and not kept.exists():
            _keep(store, kept, ready)  # the write lock is now ours, so the copy lacks nothing

    with (
        closing(sqlite3.connect(draft, isolation_level=None)) as ready,
        closing(sqlite3.connect(store, timeout=0.05, isolation_level=None, factory=StoreFile)) as live,
    ):
        database.configure(live)
        database.version(live, store)  # a read, which opens the log
        live.hold(store)
        ready.backup(live, pages=1, progress=after_a_page, sleep=0.002)
        live.fold_log()
    return kept


def _keep(store: Path, kept: Path, ready: Connection) -> None:
    with (
        closing(sqlite3.connect(store)) as old,
        database.draft(store.with_suffix(".old.partial"), store) as draft,
    ):
        database.copy(old, draft)
        files.put_in_place(draft, kept)
        _outrun(old, ready)
        stamps.write(ready, before=stamps.read(old))


def _outrun(old: Connection, ready: Connection) -> None:
    """Nothing from the replaced past may count in the restored one: no lease, no id, no deal that is out."""
    with ready:
        ready.execute("BEGIN")
        (lease,) = old.execute("SELECT coalesce(max(lease), 0) FROM players").fetchone()
        ready.execute("UPDATE players SET lease = lease + ? + 1", (lease,))
        last_ids = dict(ready.execute("SELECT name, seq FROM sqlite_sequence"))
        for table, last in old.execute("SELECT name, seq FROM sqlite_sequence"):
            last_ids[table] = max(last, last_ids.get(table, 0))
        ready.execute("DELETE FROM sqlite_sequence")
        ready.executemany("INSERT INTO sqlite_sequence VALUES (?, ?)", last_ids.items())
        with suppress(sqlite3.OperationalError):  # format 1 has none of these tables
            days = old.execute("SELECT day FROM revealed_days")
            ready.executemany("INSERT OR IGNORE INTO revealed_days VALUES (?)", days)
            room.carry_over(old, ready, time.time())


def _swap(store: Path, draft: Path) -> Path | None:
    """For a store that is missing or damaged. A process that still has it open turns to the new file."""
    if database.has_stray_log(store):
        stamps.void_log(store)  # or a process that has both open would fold it into the file that is kept
    kept = database.free_name(store, "replaced")
    for ending in ENDINGS:
        with suppress(FileNotFoundError):
            os.rename(f"{store}{ending}", f"{kept}{ending}")
    files.put_in_place(draft, store)
    return kept if kept.exists() else None
