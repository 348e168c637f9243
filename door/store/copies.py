"""Whole copies of the store: a backup, and what an upgrade or a restore keeps of the file before it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path

from door.store.file import ENDINGS, create


@contextmanager
def draft(store: Path, label: str) -> Iterator[Path]:
    """An empty file beside the store, in place of any that a killed chore left. It goes unless renamed."""
    path = store.with_suffix(f".{label}.partial")
    _remove(path)
    create(path, beside=store)
    try:
        yield path
    finally:
        _remove(path)


def copy(db: sqlite3.Connection, target: Path) -> None:
    """What `db` sees, as a single file that opens on any disk."""
    with closing(sqlite3.connect(target)) as copied:
        db.backup(copied)
        copied.execute("PRAGMA journal_mode = DELETE")


def is_sound(db: sqlite3.Connection) -> bool:
    return bool(db.execute("PRAGMA quick_check(1)").fetchone() == ("ok",))


def free_name(store: Path, label: str) -> Path:
    """`doubledealer.LABEL.db`, with a number if that is taken: no copy replaces another."""
    names = (store.with_suffix(f".{label}{f'-{n}' * (n > 1)}.db") for n in count(1))
    return next(name for name in names if not any(os.path.lexists(f"{name}{end}") for end in ENDINGS))


def _remove(path: Path) -> None:
    for ending in (*ENDINGS, "-journal"):
        with suppress(OSError):
            os.unlink(f"{path}{ending}")
