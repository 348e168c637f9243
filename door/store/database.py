"""Opening the file, bringing it up to date, and taking its locks."""

import os
import sqlite3
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from sqlite3 import Connection
from typing import TypeVar

from door.store import chores, faults, schema
from door.store.errors import StoreError
from door.store.file import ENDINGS, LOG_BYTES, StoreFile, create, is_open_elsewhere

T = TypeVar("T")

PATIENCE = 5.0  # seconds to wait for another program's lock
UPGRADE_PATIENCE = 600.0  # and for another process to upgrade the store
_ONE_TRY = 0.05  # SQLite's own wait cannot be interrupted, so it is taken in short turns


def connect(path: Path, *, write: bool, upgrading: Callable[[], object] = lambda: None) -> StoreFile:
    """Open the store and bring it up to date. To `write`, create it where there is none.

    `upgrading` is called before any wait for an older store to be upgraded, here or by another process.
    """
    if write:
        _create(path)
    db = sqlite3.connect(path, timeout=_ONE_TRY, isolation_level=None, factory=StoreFile)
    try:
        found = patiently(lambda: _prepare(db, path))
        if found == 0:
            patiently(lambda: _lay_out(db, path))
        elif found < len(schema.MIGRATIONS):
            upgrading()
            _upgrade(db, path)
        db.execute(f"PRAGMA query_only = {not write}")
    except BaseException:
        db.close()
        raise
    return db


def begin(db: StoreFile, path: Path, *, write: bool) -> object:
    """Try once to start a transaction. No later statement in it can find the store locked.

    Returns a value that stays the same until the store is restored or replaced.
    """
    db.check()
    db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
    try:
        # An upgrade may have come while this process was running.
        _refuse_newer(path, db.execute("PRAGMA user_version").fetchone()[0])
        return db.held[0], db.execute("SELECT token FROM history").fetchone()
    except BaseException:
        db.rollback()
        raise


@contextmanager
def opened(path: Path, *, write: bool = False) -> Iterator[Connection]:
    """One transaction on a store that exists already, for a command."""

    def upgrading() -> None:
        print(f"{path}: upgrading the store, which is done once. Please wait.", file=sys.stderr, flush=True)

    must_exist(path)
    with explained(path), closing(connect(path, write=write, upgrading=upgrading)) as db:
        patiently(lambda: begin(db, path, write=write))
        yield db
        db.commit()
        if write:
            db.fold_log()


def must_exist(path: Path) -> None:
    try:
        path.stat()
    except OSError as error:
        raise StoreError(path, "the store cannot be opened", f"{error.strerror}: check --data.") from error


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise faults.explain(path, error) from error


def version(db: Connection, path: Path) -> int:
    """The store's format, or 0 for an empty file. Refuses a file that this program cannot use."""
    owner, found, tables = db.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if owner != schema.APPLICATION_ID and (owner or found or tables):
        raise StoreError(path, "the store is another program's database", "Move it, or change --data.")
    _refuse_newer(path, found)
    return int(found)


def patiently(attempt: Callable[[], T], seconds: float | None = None) -> T:
    deadline = time.monotonic() + (PATIENCE if seconds is None else seconds)
    while True:
        try:
            return attempt()
        except sqlite3.OperationalError as error:
            if not faults.is_locked(error) or time.monotonic() > deadline:
                raise
        time.sleep(0.002)  # a change of journal mode fails at once, without SQLite's wait


def configure(db: Connection) -> None:
    db.execute("PRAGMA wal_autocheckpoint = 0")  # see StoreFile.fold_log
    db.execute(f"PRAGMA journal_size_limit = {LOG_BYTES}")
    db.execute("PRAGMA synchronous = NORMAL")
    db.execute("PRAGMA foreign_keys = ON")
    db.execute("PRAGMA temp_store = MEMORY")  # so a server that is out of descriptors still saves


def for_migrating(path: Path) -> Connection:
    db = sqlite3.connect(path, timeout=_ONE_TRY, isolation_level=None)
    patiently(lambda: configure(db))
    db.execute("PRAGMA cache_size = -64000")
    db.execute("PRAGMA secure_delete = OFF")  # or every table that is replaced is first written over
    return db


def _create(path: Path) -> None:
    try:
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            if chores.ever_done(path) or any(os.path.exists(f"{path}{end}") for end in ENDINGS[1:]):
                with chores.doing(path, PATIENCE):
                    _create_among_remains(path)
            create(path)
    except OSError as error:
        raise StoreError(path, "the store cannot be created", f"{error}.") from error
    if not os.access(path, os.W_OK):
        raise StoreError(path, *faults.READ_ONLY)


def _create_among_remains(path: Path) -> None:
    """A store that was moved away has left its log, and a process may still have that open."""
    log = Path(f"{path}-wal")
    if path.exists():
        return
    if (log.exists() and log.stat().st_size) or is_open_elsewhere(path):
        advice = (
            f"Move it back, or use `doubledealer restore FILE`. To start afresh, stop the server and delete "
            f"{log.name}, which may hold its latest moves."
        )
        raise StoreError(path, "the store has been moved or deleted", advice)
    for ending in ENDINGS[1:]:
        with suppress(FileNotFoundError):
            os.unlink(f"{path}{ending}")
    create(path)


def _prepare(db: StoreFile, path: Path) -> int:
    version(db, path)  # nothing is written until the file is known to be ours
    db.execute("PRAGMA journal_mode = WAL")
    configure(db)
    (found,) = db.execute("PRAGMA user_version").fetchone()  # a read, which opens the log
    db.hold(path)
    return int(found)


def _lay_out(db: Connection, path: Path) -> None:
    with db:
        db.execute("BEGIN IMMEDIATE")
        schema.migrate(db, version(db, path))  # another process may have got there first


def _upgrade(db: StoreFile, path: Path) -> None:
    with ExitStack() as stack:
        try:
            patiently(lambda: stack.enter_context(chores.doing(path, _ONE_TRY)), UPGRADE_PATIENCE)
            if version(db, path) < len(schema.MIGRATIONS):  # unless the process before us has done it
                _migrate_and_keep_copy(path)
        except OSError as error:
            raise StoreError(
                path, "the store cannot be upgraded", f"Nothing has changed. {error}."
            ) from error
    db.fold_log()


def _migrate_and_keep_copy(path: Path) -> None:
    """One transaction, so that a kill at any point leaves the old store whole."""
    from door.store import copies  # wanted once in a store's life

    with closing(for_migrating(path)) as db, db, copies.draft(path, "old") as draft:
        patiently(lambda: db.execute("BEGIN IMMEDIATE"))
        old = version(db, path)
        with closing(sqlite3.connect(path)) as reader:  # SQLite copies from no connection that is writing
            copies.copy(reader, draft)
        schema.migrate(db, old)
        draft.rename(copies.free_name(path, f"format{old}"))


def _refuse_newer(path: Path, version: int) -> None:
    if version > len(schema.MIGRATIONS):
        advice = f"It is at version {version} and this program knows {len(schema.MIGRATIONS)}: upgrade."
        raise StoreError(path, "the store belongs to a newer Double Dealer", advice)
