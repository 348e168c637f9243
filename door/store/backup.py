"""Backups: the one check, a copy of the store while it is in use, and the dated copy of each day."""

import errno
import hashlib
import os
import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import date
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from door import files
from door.errors import Failure
from door.store import database, errors
from door.store.errors import Lost, StoreError

DAILY, WEEKLY = 7, 4  # how many dated backups are kept
SPARE_BYTES = 64 << 20  # a dated backup leaves this much of its disk for the store to grow in


class Dated(NamedTuple):
    day: date
    install: str
    path: Path


def check(db: Connection, path: Path) -> None:
    """What the store must pass to be backed up, and a backup to be restored. It reads everything."""
    with database.explained(path):
        if not database.version(db, path):
            raise StoreError(path, "the store is empty", "Check --data.")
        # Unlike quick_check, this holds each index against its table.
        if db.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            raise StoreError(path, *errors.DAMAGED)


def install_id(db: Connection) -> str:
    """The same in every backup of one store. It tells nothing of the secret."""
    return hashlib.sha256(b"install " + database.install_secret(db)).hexdigest()[:8]


@contextmanager
def reading(store: Path) -> Iterator[Connection]:
    """One moment of the store, in the format that it has. Nothing is upgraded, mended or made."""
    database.must_exist(store)
    if database.has_stray_log(store):
        raise Lost(store, *errors.REPLACED)
    with database.explained(store):
        try:
            db = _begin_reading(store, "NORMAL")
        except sqlite3.OperationalError as error:
            if errors.is_locked(error):
                raise
            # A full disk has no room for the log's index. With the file to itself, a connection needs none.
            db = _begin_reading(store, "EXCLUSIVE")
        with closing(db):
            yield db


def _begin_reading(store: Path, locking: str) -> Connection:
    db = sqlite3.connect(store, timeout=database.LOCK_SECONDS, isolation_level=None)
    try:
        db.execute(f"PRAGMA locking_mode = {locking}")
        db.execute("BEGIN")
        if not database.version(db, store):
            raise StoreError(store, "the store is empty", "Check --data.")
    except BaseException:
        db.close()
        raise
    return db


def open_backup(path: Path) -> Connection:
    """Read-only. Raises OSError, which names a cause where SQLite would say only that it cannot open it."""
    os.close(os.open(path, os.O_RDONLY))
    # A plain copy of the store is in WAL mode, for which SQLite would make two files beside it.
    how = "mode=ro" if os.path.exists(f"{path}-wal") else "immutable=1"
    return sqlite3.connect(f"{path.absolute().as_uri()}?{how}", uri=True)


def refuse_itself(store: Path, other: Path) -> None:
    for own in (f"{os.path.realpath(store)}{ending}" for ending in database.ENDINGS):
        if os.path.realpath(other) == own:
            raise Failure(f"{other} is the store itself. Name another file.")


def back_up(store: Path, target: Path, agree: Callable[[], None] = lambda: None) -> None:
    """Copy one moment of the store, in the format that it has. A failure leaves `target` as it was.

    `agree` is called before a file is replaced, and raises to keep it.
    """
    refuse_itself(store, target)
    with database.explained(store):
        database.drop_stray_log(store)
    try:
        if target.exists():
            _refuse_to_lose(store, target)
            agree()
        with files.replacing(target, store=store) as draft:
            _copy_checked(store, draft, lambda: False)
    except OSError as error:
        raise Failure(f"{target}: cannot write the backup: {error.strerror or error}") from error


def _refuse_to_lose(store: Path, target: Path) -> None:
    """A wrong --data must not cost the only copy of the real store."""
    with reading(store) as db:
        ours, we_have_players = install_id(db), _has_players(db)
    try:
        with closing(open_backup(target)) as earlier:
            theirs, it_has_players = install_id(earlier), _has_players(earlier)
    except sqlite3.Error:
        return  # it is no backup, or one past saving
    if theirs != ours:
        raise Failure(f"{target} is a backup of another install than {store}. Check --data, or move it.")
    if it_has_players and not we_have_players:
        raise Failure(f"{target} has players, and {store} has none. Check --data, or move it.")


def _has_players(db: Connection) -> bool:
    return bool(db.execute("SELECT 1 FROM players").fetchone())


def _copy_checked(store: Path, draft: Path, stopping: Callable[[], bool]) -> None:
    """The copy is what is checked, so the store is read only once. A fault of the draft's is an OSError."""

    def after_a_step() -> None:
        if stopping():
            raise InterruptedError

    with reading(store) as db:
        try:
            database.copy(db, draft, after_a_step)
        except sqlite3.OperationalError as error:
            raise OSError(str(error)) from error
    with closing(sqlite3.connect(draft)) as copied:
        copied.set_progress_handler(stopping, 1_000_000)
        try:
            check(copied, store)
        except StoreError as error:
            after_a_step()
            raise StoreError(store, error.cause, "Nothing was copied; keep your earlier backups.") from error


# The dated backups.


def dated(folder: Path, install: str | None = None) -> list[Dated]:
    """Newest first: this install's, or without one every install's. Raises OSError."""
    found = []
    for path in folder.iterdir() if folder.exists() else ():
        day, _, owner = path.stem.removeprefix("doubledealer-").rpartition("-")
        with suppress(ValueError):
            backup = Dated(date.fromisoformat(day), owner, path)
            if path == _name(folder, backup.day, owner) and install in (None, owner):
                found.append(backup)
    return sorted(found, reverse=True)


def latest(folder: Path, install: str | None, today: date) -> Dated | None:
    """One from the future was made while the clock was wrong."""
    return next((backup for backup in dated(folder, install) if backup.day <= today), None)


def space(store: Path, folder: Path) -> tuple[int, int]:
    """The bytes that a dated backup needs to find free in `folder`, and those that are."""
    size = sum(os.path.getsize(name) for name in (store, f"{store}-wal") if os.path.exists(name))
    there = next(each for each in (folder, *folder.absolute().parents) if each.exists())
    return size + SPARE_BYTES, shutil.disk_usage(there).free


def back_up_today(
    store: Path, folder: Path, install: str, today: date, stopping: Callable[[], bool] = lambda: False
) -> Path | None:
    """Returns the new backup, or None if today has one or another process is making it.

    Raises StoreError or OSError, and InterruptedError soon after `stopping` is true.
    """
    target = _name(folder, today, install)
    # A file with today's date may have been made long ago, by a clock that was ahead.
    last_made = folder / f".doubledealer-{install}.last"

    def is_done() -> bool:
        return target.exists() and last_made.exists() and last_made.read_bytes() == target.name.encode()

    if is_done():
        return None
    try:
        with database.exclusively(store, 0, database.backup_lock(store)):
            if is_done():
                return None
            files.make_folder(folder)
            with database.draft(folder / f".doubledealer-{install}.partial", store) as draft:
                needed, free = space(store, folder)
                if free < needed:
                    raise OSError(errno.ENOSPC, f"it needs {needed >> 20} MB, and {free >> 20} MB are free")
                _copy_checked(store, draft, stopping)
                files.put_in_place(draft, target)
            files.write_whole(last_made, target.name.encode(), store=store)
    except sqlite3.Error as error:
        if errors.is_locked(error):
            return None
        raise database.explain(store, error) from error
    return target


def prune(folder: Path, install: str, today: date) -> None:
    """By count, so that a board that was down for a month keeps what it had. The future is left alone."""
    past = [backup for backup in dated(folder, install) if backup.day <= today]
    older = past[DAILY:]
    first_of_week = {backup.day.isocalendar()[:2]: backup for backup in older}
    weekly = list(first_of_week.values())[:WEEKLY]
    for backup in older:
        if backup not in weekly:
            backup.path.unlink(missing_ok=True)


def _name(folder: Path, day: date, install: str) -> Path:
    return folder / f"doubledealer-{day}-{install}.db"
