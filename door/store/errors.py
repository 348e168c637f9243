"""The ways in which the store says no. A write that raises has changed nothing."""

import sqlite3
from pathlib import Path

from door.errors import NO_STORE, Failure

# What is wrong with the file: the cause, and the cure.
_RESTORE = "Put a backup in its place with `doubledealer restore FILE`."
LOCKED = ("the store is locked by another program", "Close whatever holds it and try again.")
BEING_REWRITTEN = ("the store is being upgraded or restored", "Try again in a few minutes.")
READ_ONLY = ("the store is read-only", "Let this user write to the file and its folder.")
GONE = (
    "the store has been moved or deleted",
    "Move it back, or put a backup in its place with `doubledealer restore FILE`.",
)
LOG_GONE = (
    "the store's log has been moved or deleted",
    "Stop the server and start it again. Never remove the -wal and -shm files.",
)
REPLACED = (
    "the store has been replaced by another file",
    "Stop the server and all doors: the next to start takes that file as it is. "
    "`doubledealer restore FILE` needs no stop.",
)
DAMAGED = ("the store is damaged", _RESTORE)
OVERWRITTEN = ("the store is damaged, or is being copied over", _RESTORE)
_FAULTS = {
    sqlite3.SQLITE_BUSY: LOCKED,
    sqlite3.SQLITE_PROTOCOL: LOCKED,
    sqlite3.SQLITE_READONLY: READ_ONLY,
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: ("the store is damaged or is not a database", _RESTORE),
    sqlite3.SQLITE_FULL: ("the store's disk is full", "Free some space and try again."),
    sqlite3.SQLITE_IOERR: ("the store's disk is full or failing", "Check the disk and any quota."),
    sqlite3.SQLITE_CANTOPEN: ("the store cannot be opened", "Check who may use the file and its folder."),
}


def words_for(error: Exception) -> tuple[str, str]:
    return _FAULTS.get(_code(error), ("the store cannot be read", f"SQLite says: {error}."))


def is_locked(error: Exception) -> bool:
    return _FAULTS.get(_code(error)) is LOCKED


def is_damage(error: Exception) -> bool:
    return _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


class StoreError(Failure):
    """The file cannot be used. `cause` is fit for a caller; the whole message is for the sysop."""

    def __init__(self, path: Path, cause: str, advice: str) -> None:
        super().__init__(f"{path}: {cause}. {advice}", NO_STORE)
        self.path = path
        self.cause = cause
        self.advice = advice
        self.apology = f"Sorry: {cause}. Please tell the sysop."


class Lost(StoreError):
    """What this process has written is no longer the store: it was moved, deleted, replaced or restored."""

    def __init__(self, path: Path, cause: str, advice: str, *, reopen: bool = False) -> None:
        super().__init__(path, cause, advice)
        self.reopen = reopen  # another store is there, and it is safe to use


class Refused(Failure):
    """A rule forbids what was asked. The message says which, in words fit for whoever asked."""


class Banned(Refused):
    """The sysop has shut this player out."""


class TakenOver(Exception):
    """This call may no longer write: a newer one has signed in, or the sysop has stepped in."""


class DayClosed(Exception):
    """Midnight has closed this try at the Daily Deal."""


class Stale(Exception):
    """The game has had another event since this writer last looked."""
