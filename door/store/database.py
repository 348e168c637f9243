"""Opening the file, taking its locks, and saying what is wrong with it."""

import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from sqlite3 import Connection
from typing import TypeVar

from door.store import schema
from door.store.errors import StoreError

T = TypeVar("T")

FILE_MODE = 0o660  # less the umask: the file holds password hashes and the Daily Deal's secret
PATIENCE = 5.0  # seconds to wait for another program's lock
_ONE_TRY = 0.05  # SQLite's own wait cannot be interrupted, so it is taken in short turns

_LOCKED = ("the store is locked by another program", "Close whatever holds it and try again.")
_READ_ONLY = ("the store is read-only", "Let this user write to the file and its folder.")
_DAMAGED = ("the store is damaged", "Restore it from a backup.")
_FAULTS = {
    sqlite3.SQLITE_BUSY: _LOCKED,
    sqlite3.SQLITE_PROTOCOL: _LOCKED,
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: ("the store is damaged or is not a database", "Restore it from a backup."),
    sqlite3.SQLITE_FULL: ("the store's disk is full", "Free some space and try again."),
    sqlite3.SQLITE_IOERR: ("the store's disk is full or failing", "Check the disk and any quota."),
    sqlite3.SQLITE_CANTOPEN: ("the store cannot be opened", "Check who may use the file and its folder."),
}


def explain(path: Path, error: Exception) -> Exception:
    """A StoreError for a fault of the file or its disk; any other error as it is."""
    if type(error) not in (sqlite3.OperationalError, sqlite3.DatabaseError):
        return error
    cause, advice = _FAULTS.get(_code(error), ("the store cannot be read", f"SQLite says: {error}."))
    fault = StoreError(path, cause, advice)
    fault.__cause__ = error
    return fault


def is_locked(error: Exception) -> bool:
    return _FAULTS.get(_code(error)) is _LOCKED


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def connect(path: Path, *, write: bool) -> Connection:
    """Open the store and bring it up to date. To `write`, create it where there is none."""
    if write:
        _create_file(path)
    db = sqlite3.connect(path, timeout=_ONE_TRY, isolation_level=None)
    try:
        _patiently(lambda: _prepare(db, path))
        db.execute(f"PRAGMA query_only = {not write}")
    except BaseException:
        db.close()
        raise
    return db


def begin(db: Connection, path: Path, *, write: bool) -> None:
    """Try once to start a transaction. No later statement in it can find the store locked."""
    db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
    try:
        # An upgrade may have come while this process was running.
        _refuse_newer(path, db.execute("PRAGMA user_version").fetchone()[0])
    except BaseException:
        db.rollback()
        raise


@contextmanager
def opened(path: Path, *, write: bool = False) -> Iterator[Connection]:
    """One transaction on a store that exists already, for a command."""
    try:
        path.stat()
    except OSError as error:
        raise StoreError(path, "the store cannot be opened", f"{error.strerror}: check --data.") from error
    try:
        with closing(connect(path, write=write)) as db:
            _patiently(lambda: begin(db, path, write=write))
            yield db
            db.commit()
    except sqlite3.Error as error:
        raise explain(path, error) from error


def _create_file(path: Path) -> None:
    """SQLite would make the file world-readable. Its -wal and -shm files copy the mode given here."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # Only a new file may be opened: closing any descriptor drops this process's locks on it.
        with suppress(FileExistsError):
            os.close(os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, FILE_MODE))
    except OSError as error:
        raise StoreError(path, "the store cannot be created", f"{error}.") from error
    if not os.access(path, os.W_OK):
        raise StoreError(path, *_READ_ONLY)


def _prepare(db: Connection, path: Path) -> None:
    # Nothing is written until the file is known to be ours.
    version = _version(db, path)
    db.execute("PRAGMA journal_mode = WAL")
    db.execute("PRAGMA synchronous = NORMAL")
    db.execute("PRAGMA foreign_keys = ON")
    db.execute("PRAGMA temp_store = MEMORY")  # so a server that is out of descriptors still saves
    if version < len(schema.MIGRATIONS):
        with db:
            db.execute("BEGIN IMMEDIATE")
            schema.migrate(db, _version(db, path))  # another process may have got there first


def _version(db: Connection, path: Path) -> int:
    owner, version, tables = db.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if owner != schema.APPLICATION_ID and (owner or version or tables):
        raise StoreError(path, "the store is another program's database", "Move it, or change --data.")
    _refuse_newer(path, version)
    return int(version)


def _refuse_newer(path: Path, version: int) -> None:
    if version > len(schema.MIGRATIONS):
        advice = f"It is at version {version} and this program knows {len(schema.MIGRATIONS)}: upgrade."
        raise StoreError(path, "the store belongs to a newer Double Dealer", advice)


def _patiently(attempt: Callable[[], T]) -> T:
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            return attempt()
        except sqlite3.OperationalError as error:
            if not is_locked(error) or time.monotonic() > deadline:
                raise
        time.sleep(0.002)  # a change of journal mode fails at once, without SQLite's wait
