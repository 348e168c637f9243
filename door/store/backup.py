"""Copying the store while it is in use."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from door.errors import Failure
from door.files import replacing
from door.store import copies, database, faults
from door.store.errors import StoreError
from door.store.file import ENDINGS, FILE_MODE


def back_up(store: Path, target: Path) -> None:
    """Copy one moment of the store, in the format that it has. A failure leaves `target` as it was."""
    refuse_itself(store, target)
    database.must_exist(store)
    with database.explained(store), closing(_open(store)) as db:
        if not copies.is_sound(db):
            raise StoreError(store, "the store is damaged", "Nothing was copied; keep your earlier backups.")
        try:
            with replacing(target, FILE_MODE) as draft:
                copies.copy(db, draft)
        except (OSError, sqlite3.Error) as error:
            why = getattr(error, "strerror", error)
            raise Failure(f"{target}: cannot write the backup: {why}") from error


def refuse_itself(store: Path, other: Path) -> None:
    if os.path.realpath(other) in [os.path.realpath(store) + end for end in ENDINGS]:
        raise Failure(f"{other} is the store itself. Name another file.")


def _open(store: Path) -> sqlite3.Connection:
    try:
        return _reading(store, "NORMAL")
    except sqlite3.OperationalError as error:
        if faults.is_locked(error):
            raise
        # A full disk has no room for the log's index. A connection that has the file to itself needs none.
        return _reading(store, "EXCLUSIVE")


def _reading(store: Path, locking: str) -> sqlite3.Connection:
    db = sqlite3.connect(store, timeout=database.PATIENCE, isolation_level=None)
    try:
        db.execute(f"PRAGMA locking_mode = {locking}")
        db.execute("BEGIN")
        database.version(db, store)
    except BaseException:
        db.close()
        raise
    return db
