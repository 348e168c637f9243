"""Copying the store while it is in use."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from door.errors import Failure
from door.files import replacing
from door.store import database
from door.store.errors import StoreError


def back_up(store: Path, target: Path) -> None:
    """Copy one moment of the store to a single file. A copy that fails leaves `target` as it was."""
    if os.path.realpath(target) in [os.path.realpath(store) + end for end in ("", "-wal", "-shm")]:
        raise Failure(f"{target} is the store itself. Name another file.")
    with database.opened(store) as db:
        if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise StoreError(store, "the store is damaged", "Nothing was copied; keep your earlier backups.")
        try:
            with replacing(target, database.FILE_MODE) as draft, closing(sqlite3.connect(draft)) as copy:
                db.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")  # one file, which opens on any disk
        except (OSError, sqlite3.Error) as error:
            raise Failure(
                f"{target}: cannot write the backup: {getattr(error, 'strerror', error)}"
            ) from error
