"""Saying what is wrong with the file, in a sysop's words."""

import sqlite3
from pathlib import Path

from door.store import chores
from door.store.errors import StoreError

LOCKED = ("the store is locked by another program", "Close whatever holds it and try again.")
READ_ONLY = ("the store is read-only", "Let this user write to the file and its folder.")
_IN_HAND = ("the store is being upgraded or restored", "Try again in a few minutes.")
_RESTORE = "Put a backup in its place with `doubledealer restore FILE`."
_FAULTS = {
    sqlite3.SQLITE_BUSY: LOCKED,
    sqlite3.SQLITE_PROTOCOL: LOCKED,
    sqlite3.SQLITE_READONLY: READ_ONLY,
    sqlite3.SQLITE_CORRUPT: ("the store is damaged", _RESTORE),
    sqlite3.SQLITE_NOTADB: ("the store is damaged or is not a database", _RESTORE),
    sqlite3.SQLITE_FULL: ("the store's disk is full", "Free some space and try again."),
    sqlite3.SQLITE_IOERR: ("the store's disk is full or failing", "Check the disk and any quota."),
    sqlite3.SQLITE_CANTOPEN: ("the store cannot be opened", "Check who may use the file and its folder."),
}


def explain(path: Path, error: Exception) -> Exception:
    """A StoreError for a fault of the file or its disk; any other error as it is."""
    if type(error) not in (sqlite3.OperationalError, sqlite3.DatabaseError):
        return error
    words = _FAULTS.get(_code(error), ("the store cannot be read", f"SQLite says: {error}."))
    fault = StoreError(path, *(_IN_HAND if words is LOCKED and chores.under_way(path) else words))
    fault.__cause__ = error
    return fault


def is_locked(error: Exception) -> bool:
    return _FAULTS.get(_code(error)) is LOCKED


def is_damage(error: Exception) -> bool:
    return _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
