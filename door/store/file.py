"""A connection that knows which files it has open, and keeps the write-ahead log short."""

import errno
import os
import sqlite3
import sys
import time
from contextlib import closing, suppress
from pathlib import Path

from door.store.errors import Lost

FILE_MODE = 0o660  # less the umask: the file holds password hashes and the Daily Deal's secret
ENDINGS = ("", "-wal", "-shm")  # the store, its log and the log's index
LOG_BYTES = 4 << 20  # a longer log is folded into the store, and cut back to this
_FOLD_SECONDS = 0.25  # between tries, while a long read keeps the log in use
_IN_USE_BYTE = 128  # of the log's index: SQLite keeps a shared lock on it while the store is open

FileId = tuple[int, int] | None


class StoreFile(sqlite3.Connection):
    """SQLite goes on writing to a file that has been moved or deleted, and says that all is well."""

    held: tuple[FileId, ...] = ()
    _names: tuple[str, ...] = ()
    _next_fold = 0.0

    def hold(self, path: Path) -> None:
        """Note the files, once SQLite has all three open."""
        self._path = path
        self._names = (str(path.absolute()), *(os.path.realpath(path) + end for end in ENDINGS[1:]))
        self.held = self._in_place()

    def check(self) -> None:
        """Raises Lost unless the next process to open the store would find what this one writes."""
        found = self._in_place()
        if found == self.held:
            return
        (store, log, index), (our_store, our_log, our_index) = found, self.held
        if store != our_store or log in (None, our_log):
            # So that the file is whole, wherever it has gone. No write can race this: all are refused.
            with suppress(sqlite3.Error):
                self.execute("PRAGMA wal_checkpoint(TRUNCATE)").close()
        if store == our_store:
            advice = "Stop the server and start it again. Never remove the -wal and -shm files."
            raise Lost(self._path, "the store's log has been moved or deleted", advice)
        if store is None:
            advice = "Move it back, or put a backup in its place with `doubledealer restore FILE`."
            raise Lost(self._path, "the store has been moved or deleted", advice)
        advice = "Stop the server and all doors, then use `doubledealer restore FILE`."
        # With our index still beside it, the other file would be read as if it were ours.
        raise Lost(
            self._path, "the store has been replaced by another file", advice, reopen=index != our_index
        )

    def log_is_long(self) -> bool:
        try:
            return os.path.getsize(self._names[1]) > LOG_BYTES
        except OSError:
            return False

    def fold_log(self) -> None:
        """Copy a long log into the store and cut it back. A failure leaves that to a later write.

        SQLite before 3.51.3 can lose commits if one connection restarts the log while another checkpoints
        it (sqlite.org/wal.html#walresetbug). So automatic checkpoints are off, and this connection holds
        the write lock while a second one checkpoints. The FULL, RESTART and TRUNCATE modes would not do:
        when they cannot get that lock they carry on without it.
        """
        if time.monotonic() < self._next_fold or not self.log_is_long() or self._in_place() != self.held:
            return
        self._next_fold = time.monotonic() + _FOLD_SECONDS
        with suppress(sqlite3.Error):
            with self, closing(sqlite3.connect(self._names[0], timeout=0)) as second:
                self.execute("BEGIN IMMEDIATE")
                _, pages, copied = second.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
            if copied == pages:
                with self:  # the log is restarted, and cut, by the next write
                    self.execute("BEGIN IMMEDIATE")
                    (version,) = self.execute("PRAGMA user_version").fetchone()
                    self.execute(f"PRAGMA user_version = {version}")

    def close(self) -> None:
        """The last connection to close folds the log in, but SQLite skips that for a file that has moved."""
        with suppress(Lost, sqlite3.Error):
            self.rollback()
            self.check()
        super().close()

    def _in_place(self) -> tuple[FileId, ...]:
        return tuple(map(_identify, self._names))


def _identify(name: str) -> FileId:
    try:
        found = os.stat(name)
    except OSError:
        return None
    return found.st_dev, found.st_ino


def is_open_elsewhere(path: Path) -> bool:
    """Whether another process still has a missing store open. Windows lets no open file go missing."""
    if sys.platform == "win32":
        return False
    import fcntl

    try:
        with open(f"{path}-shm", "r+b") as index:
            fcntl.lockf(index, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, _IN_USE_BYTE)
    except OSError as error:
        return error.errno in (errno.EAGAIN, errno.EACCES)
    return False


def create(path: Path, beside: Path | None = None) -> None:
    """Make an empty file, unless there is one. SQLite would make it world-readable.

    One made `beside` a store gets its owner and mode, so that what root makes serves the board's user.
    """
    try:
        # Only a new file may be opened: closing any descriptor drops this process's locks on it.
        made = os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, FILE_MODE)
    except FileExistsError:
        return
    if beside and sys.platform != "win32":
        with suppress(OSError):
            if beside.exists():
                os.fchmod(made, beside.stat().st_mode & 0o777)
            model = (beside if beside.exists() else beside.parent).stat()
            os.fchown(made, model.st_uid, model.st_gid)
    os.close(made)
