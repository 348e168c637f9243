"""Putting a backup in the store's place, while callers are on or not."""

import os
import sqlite3
import stat
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from door import files
from door.clock import Clock
from door.errors import Failure
from door.store import database, errors, room, schema, stamps, timekeeping
from door.store.backup import check, install_id, open_backup, refuse_itself
from door.store.carry_over import carry_over
from door.store.database import ENDINGS, StoreFile
from door.store.errors import StoreError
from door.store.standings import Rules


class Restored(NamedTuple):
    kept: Path | None  # the store that was replaced, if there was one
    report: list[str]  # of what was carried over from it


def restore(
    store: Path, backup: Path, rules: Rules, clock: Clock, agree: Callable[[Connection], None]
) -> Restored:
    """A failure leaves the store as it was.

    `agree` is shown the backup once it has passed its check, and raises to call the restore off.
    """
    refuse_itself(store, backup)
    store = store.resolve()
    report: list[str] = []

    def take_over(overwritten: bool = False) -> None:
        with ExitStack() as stack, ready:
            old = _open_replaced(store, stack)
            ready.execute("BEGIN")
            report.extend(_take_over(old, ready, rules, clock, overwritten))

    try:
        files.make_folder(store.parent)
        with (
            database.explained(store),
            database.draft(store.with_suffix(f".new-{os.getpid()}.partial"), store) as draft,
            ExitStack() as lock,
        ):
            _copy_checked(backup, draft, store)
            with closing(database.for_migrating(draft)) as ready:
                _make_ready(ready, backup)
                agree(ready)
                lock.enter_context(database.exclusively(store, database.LOCK_SECONDS))
                if _is_usable(store):
                    return Restored(_write_over(store, ready, take_over), report)
                take_over(overwritten=database.has_stray_log(store))
            return Restored(_swap(store, draft), report)
    except OSError as error:
        raise StoreError(store, "the store was not restored", f"{error}.") from error


def _copy_checked(backup: Path, draft: Path, store: Path) -> None:
    try:
        if not stat.S_ISREG(backup.stat().st_mode):
            raise Failure(f"{backup} is a folder or a device. Nothing was changed.")
        with database.explained(backup), closing(open_backup(backup)) as db:
            check(db, backup)
            with database.explained(store):
                database.copy(db, draft)
    except FileNotFoundError as error:
        raise Failure(f"{backup}: there is no such file. Nothing was changed.") from error
    except OSError as error:
        raise Failure(
            f"{backup}: this user cannot read it: {error.strerror}. Nothing was changed."
        ) from error
    except StoreError as error:
        if error.path != backup:
            raise
        cause = error.cause.replace("the store", "this backup", 1)
        raise Failure(f"{backup}: {cause}. Nothing was changed.") from error


def _make_ready(ready: Connection, backup: Path) -> None:
    with ready:
        ready.execute("BEGIN")
        schema.migrate(ready, database.version(ready, backup))
        ready.execute("UPDATE history SET token = random()")
        ready.execute("DELETE FROM processes")  # whoever was on when the backup was made
        ready.execute("DELETE FROM link_codes")  # which may have been used since
        ready.execute("UPDATE players SET sysop = 0")  # only the replaced store can say who still is one
        room.publish(ready)


def _is_usable(store: Path) -> bool:
    """Whether SQLite can be trusted to copy it and to write over it."""
    if not store.exists() or database.has_stray_log(store):
        return False
    try:
        with closing(sqlite3.connect(store, timeout=database.LOCK_SECONDS)) as db:
            check(db, store)
    except StoreError as error:
        if isinstance(error.__cause__, sqlite3.Error) and not errors.is_damage(error.__cause__):
            raise  # it may be sound, and only locked or closed to this user
        return False
    return True


def _write_over(store: Path, ready: Connection, take_over: Callable[[], None]) -> Path:
    """One transaction, under SQLite's own locks: every process sees the old store or the new."""
    kept = database.free_name(store, "replaced")
    deadline = time.monotonic() + database.LOCK_SECONDS

    def after_a_page(status: int, left: int, pages: int) -> None:
        if status == sqlite3.SQLITE_BUSY and time.monotonic() > deadline:
            raise StoreError(store, *errors.LOCKED)
        if status == sqlite3.SQLITE_OK and left == pages - 1 and not kept.exists():
            take_over()  # the write lock is now ours, so nothing is missed
            _keep(store, kept, ready)

    with closing(sqlite3.connect(store, timeout=0.05, isolation_level=None, factory=StoreFile)) as live:
        database.configure(live)
        database.version(live, store)  # a read, which opens the log
        live.hold(store)
        ready.backup(live, pages=1, progress=after_a_page, sleep=0.002)
        live.fold_log()
    return kept


def _keep(store: Path, kept: Path, ready: Connection) -> None:
    with (
        closing(sqlite3.connect(store)) as old,
        database.draft(store.with_suffix(".old.partial"), store) as draft,
    ):
        database.copy(old, draft)
        files.put_in_place(draft, kept)
        stamps.write(ready, before=stamps.read(old))


def _swap(store: Path, draft: Path) -> Path | None:
    """For a store that is missing or damaged. A process that still has it open turns to the new file."""
    if database.has_stray_log(store):
        stamps.void_log(store)  # or a process that has both open would fold it into the file that is kept
    kept = database.free_name(store, "replaced")
    for ending in ENDINGS:
        with suppress(FileNotFoundError):
            os.rename(f"{store}{ending}", f"{kept}{ending}")
    files.put_in_place(draft, store)
    return kept if kept.exists() else None


def _open_replaced(store: Path, stack: ExitStack) -> Connection | None:
    """The store as it stands, in today's format, if it opens at all. It is not changed."""
    if not store.exists():
        return None
    has_log = stamps.log_of(store).exists() and not database.has_stray_log(store)
    try:
        name = f"{store.as_uri()}?{'mode=ro' if has_log else 'immutable=1'}"
        old = stack.enter_context(closing(sqlite3.connect(name, uri=True, isolation_level=None)))
        found = database.version(old, store)
        if 0 < found < len(schema.MIGRATIONS):
            draft = stack.enter_context(database.draft(store.with_suffix(".old.partial"), store))
            database.copy(old, draft)
            old = stack.enter_context(closing(database.for_migrating(draft)))
            old.execute("BEGIN")
            schema.migrate(old, found)
        install_id(old)
    except (StoreError, sqlite3.Error):
        return None
    return old


def _take_over(
    old: Connection | None, ready: Connection, rules: Rules, clock: Clock, overwritten: bool
) -> list[str]:
    ready.execute("SAVEPOINT room")
    try:
        if old:
            _outrun(old, ready)
            room.carry_over(old, ready, clock.now())
        noted = timekeeping.restored(ready, old, clock, rules)
    except sqlite3.DatabaseError as error:
        if not errors.is_damage(error):
            raise
        ready.execute("ROLLBACK TO room")
        noted = timekeeping.restored(ready, None, clock, rules)
    clock.calibration = noted.calibration
    ours = old if old and install_id(old) == install_id(ready) else None
    report = carry_over(ours, ready, rules, clock, overwritten=overwritten)
    if old:
        with suppress(sqlite3.DatabaseError):  # so that no call from before can write as its player
            (lease,) = old.execute("SELECT coalesce(max(lease), 0) FROM players").fetchone()
            ready.execute("UPDATE players SET lease = lease + ? + 1", (lease,))
    return report


def _outrun(old: Connection, ready: Connection) -> None:
    """No id that the replaced store gave out is given out again."""
    last_ids = dict(ready.execute("SELECT name, seq FROM sqlite_sequence"))
    for table, last in old.execute("SELECT name, seq FROM sqlite_sequence"):
        last_ids[table] = max(last, last_ids.get(table, 0))
    ready.execute("DELETE FROM sqlite_sequence")
    ready.executemany("INSERT INTO sqlite_sequence VALUES (?, ?)", last_ids.items())
