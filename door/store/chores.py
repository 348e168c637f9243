"""The lock for long work on the whole file, such as an upgrade or a restore.

It lets one process at a time do such work, and lets the others say why they wait. It is an empty SQLite
file beside the store, since SQLite's locks work on every system and go when their holder is killed.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from door.store.file import create


@contextmanager
def doing(store: Path, seconds: float) -> Iterator[None]:
    """Raises SQLite's "locked" if another process's chore outlasts `seconds`."""
    create(_lock(store), beside=store)
    with closing(sqlite3.connect(_lock(store), timeout=seconds, isolation_level=None)) as lock:
        lock.execute("PRAGMA journal_mode = MEMORY")
        lock.execute("BEGIN EXCLUSIVE")
        yield


def ever_done(store: Path) -> bool:
    return os.path.exists(_lock(store))


def under_way(store: Path) -> bool:
    if ever_done(store):
        with suppress(sqlite3.Error), closing(sqlite3.connect(_lock(store), timeout=0)) as lock:
            try:
                lock.execute("PRAGMA user_version")
            except sqlite3.OperationalError as error:
                return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


def _lock(store: Path) -> Path:
    return store.with_suffix(".lock")
