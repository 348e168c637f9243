"""Which ports this install's running servers hold, so that `doctor` can tell them from another program's."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from door.store import database, errors


@contextmanager
def holding(store: Path, port: int) -> Iterator[None]:
    """The lock goes with a process that is killed. A server that cannot take it serves all the same."""
    with ExitStack() as stack:
        with suppress(sqlite3.Error, OSError):
            stack.enter_context(database.exclusively(store, 0.1, _lock_file(store, port)))
        yield


def is_held(store: Path, port: int) -> bool:
    try:
        with closing(sqlite3.connect(f"{_lock_file(store, port).as_uri()}?mode=ro", 0, uri=True)) as lock:
            lock.execute("PRAGMA user_version")
    except sqlite3.Error as error:
        return errors.is_locked(error)
    return False


def _lock_file(store: Path, port: int) -> Path:
    return store.absolute().with_name(f".port-{port}.lock")
