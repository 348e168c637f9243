"""An empty store, copied into place: running every migration for one would be most of a short test."""

import sqlite3
from contextlib import closing
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from door.store import database, stamps

SECRET = Random(0).randbytes(32)


@cache
def blank():
    with TemporaryDirectory() as folder:
        path = Path(folder, "doubledealer.db")
        with closing(database.connect(path, write=True)) as db:
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        return path.read_bytes()


def ensure_store(path, seed=0):
    """Unless there is one, or any trace of one. The seed gives its secret, and so its Daily Deals."""
    if not any(path.parent.glob(f"{path.name}*")):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(0o600)
        path.write_bytes(blank())
        with closing(sqlite3.connect(path)) as db, db:
            db.execute("UPDATE install SET secret = ?", (Random(seed).randbytes(32),))
            db.execute("UPDATE history SET token = random()")
            stamps.write(db)  # or each transaction would search the log for one
