"""The store's file: opening it, a transaction on it, keeping it whole, and saying what is wrong with it."""

import errno
import os
import sqlite3
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from sqlite3 import Connection
from typing import TypeVar

from door import files
from door.log import log_once
from door.store import errors, schema, stamps
from door.store.errors import Lost, StoreError

T = TypeVar("T")
FileId = tuple[int, int] | None

LOCK_SECONDS = 5.0  # to wait for another program's lock
UPGRADE_SECONDS = 600.0  # and for another process to upgrade the store
ENDINGS = ("", "-wal", "-shm")  # the store, its log and the log's index
LOG_BYTES = 4 << 20  # a longer log is folded into the file without waiting for a pause
_ONE_TRY = 0.05  # SQLite's own wait cannot be interrupted, so it is taken in short turns
_IN_USE_BYTE = 128  # of the log's index: SQLite keeps a shared lock on it while the store is open


class StoreFile(Connection):
    """A connection that knows its files. SQLite writes on when one has gone, and says that all is well."""

    _held: tuple[FileId, ...] = ()
    _names: tuple[str, ...] = ()
    _last_seen: object = None  # the file's size and times, when its stamp was last read
    _changes = 0

    def begin(self, *, write: bool) -> object:
        """Try once to start a transaction. No later statement in it can find the store locked.

        Returns a value that stays the same until the store is restored or replaced.
        """
        self.check()
        self.execute("BEGIN IMMEDIATE" if write else "BEGIN")
        try:
            # An upgrade may have come while this process was running.
            _refuse_newer(self._path, self.execute("PRAGMA user_version").fetchone()[0])
            self._changes = self.total_changes
            return self._held[0], self.execute("SELECT token FROM history").fetchone()
        except BaseException:
            self.rollback()
            raise

    def save(self) -> bool:
        """Commit, and return once that is on the disk. Returns whether any row has changed."""
        changed = self.total_changes != self._changes
        if changed:
            stamps.write(self)
        self.commit()
        return changed

    def fold_log(self) -> bool:
        """Copy the log into the file, so that the file alone is the store. Returns whether that is so now.

        SQLite before 3.51.3 can lose commits if one connection restarts the log while another checkpoints
        it (sqlite.org/wal.html#walresetbug). So automatic checkpoints are off, and this connection holds
        the write lock while a second one checkpoints. The FULL, RESTART and TRUNCATE modes would not do:
        when they cannot get that lock they carry on without it.
        """
        if self.log_bytes() == stamps.ONE_PAGE_LOG:
            return True
        with suppress(sqlite3.Error, StoreError):
            with self, closing(sqlite3.connect(self._names[0], timeout=0)) as second:
                self.begin(write=True)
                second.execute("PRAGMA checkpoint_fullfsync = ON")
                busy, pages, copied = second.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
            if not busy and copied == pages:
                with self:  # this restarts the log, which then fits no earlier copy of the file
                    self.begin(write=True)
                    stamps.write(self)
        return self.log_bytes() == stamps.ONE_PAGE_LOG

    def log_bytes(self) -> int:
        try:
            return os.path.getsize(self._names[1])
        except OSError:
            return 0

    def hold(self, path: Path) -> None:
        """Note the files, once SQLite has all three open."""
        self._path = path
        self._names = (str(path.absolute()), *(os.path.realpath(path) + end for end in ENDINGS[1:]))
        self._held = self._in_place()

    def check(self) -> None:
        """Raises Lost unless the next process to open the store would find what this one writes."""
        found = self._in_place()
        if found == self._held:
            self._check_contents()
            return
        (store, log, index), (our_store, our_log, our_index) = found, self._held
        if store != our_store or log in (None, our_log):
            # So that the file is whole, wherever it has gone. No write can race this: all are refused.
            usurped = store not in (None, our_store) and log == our_log
            mode = "RESTART" if usurped else "TRUNCATE"  # an empty log would fit the other file
            with suppress(sqlite3.Error, OSError):
                busy, _, _ = self.execute(f"PRAGMA wal_checkpoint({mode})").fetchone()
                if usurped and not busy:
                    stamps.void_log(self._path)  # so that no newcomer shares it while we have it open
        if store == our_store:
            raise Lost(self._path, *errors.LOG_GONE)
        if store is None:
            raise Lost(self._path, *errors.GONE)
        # With our index still beside it, the other file would be read as if it were ours.
        raise Lost(self._path, *errors.REPLACED, reopen=index != our_index)

    def close(self) -> None:
        """The last connection to close folds the log in: not if the file has moved, but into any copy."""
        with suppress(sqlite3.Error, OSError):
            self.rollback()
            try:
                self.check()
            except Lost:
                if self._in_place() == self._held and stamps.log_fits(self._path) is False:
                    stamps.void_log(self._path)
        super().close()

    def _check_contents(self) -> None:
        """`cp` writes into the file that is there. So does a fold, and the stamps tell the two apart."""
        if not self._names:
            return
        try:
            found = os.stat(self._names[0])
            seen = found.st_size, found.st_mtime_ns, found.st_ctime_ns
            if seen == self._last_seen:
                return
            stamp, fits = stamps.stamp_and_fit(self._path)
        except (sqlite3.Error, OSError) as error:
            if not errors.is_damage(error):
                return  # perhaps out of descriptors, which must not stop a save
            if not self._last_seen:
                return  # the log may mend it, after a power cut or half of a first fold
            raise Lost(self._path, *errors.OVERWRITTEN) from error
        if fits is False:
            raise Lost(self._path, *errors.REPLACED)
        if stamp != stamps.NONE:  # or its tables are still in the log, and folding them in will tear it
            self._last_seen = seen

    def _in_place(self) -> tuple[FileId, ...]:
        return tuple(map(_identify, self._names))


def _identify(name: str) -> FileId:
    try:
        found = os.stat(name)
    except OSError:
        return None
    return found.st_dev, found.st_ino


# Opening.


@contextmanager
def opened(path: Path, *, write: bool = False) -> Iterator[Connection]:
    """One transaction on a store that exists already, for a command."""

    def upgrading() -> None:
        print(f"{path}: upgrading the store, which is done once. Please wait.", file=sys.stderr, flush=True)

    must_exist(path)
    with explained(path), closing(connect(path, write=write, upgrading=upgrading)) as db:
        retry_while_locked(lambda: db.begin(write=write))
        yield db
        if db.save():
            db.fold_log()


def connect(path: Path, *, write: bool, upgrading: Callable[[], object] = lambda: None) -> StoreFile:
    """Open the store and bring it up to date. To `write`, create it where there is none.

    `upgrading` is called before any wait for an older store to be upgraded, here or by another process.
    """
    refuse_if_lost(path)
    if write:
        _create(path)
    drop_stray_log(path)
    db = sqlite3.connect(path, timeout=_ONE_TRY, isolation_level=None, factory=StoreFile)
    try:
        found = retry_while_locked(lambda: _prepare(db, path))
        if found == 0:
            retry_while_locked(lambda: _lay_out(db, path))
        elif found < len(schema.MIGRATIONS):
            upgrading()
            _upgrade(db, path)
        db.execute(f"PRAGMA query_only = {not write}")
    except BaseException:
        db.close()
        raise
    return db


def must_exist(path: Path) -> None:
    refuse_if_lost(path)
    try:
        path.stat()
    except OSError as error:
        raise StoreError(path, "the store cannot be opened", f"{error.strerror}: check --data.") from error


def version(db: Connection, path: Path) -> int:
    """The store's format, or 0 for an empty file. Refuses a file that this program cannot use."""
    owner, found, tables = db.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if owner != schema.APPLICATION_ID and (owner or found or tables):
        raise StoreError(path, "the store is another program's database", "Move it, or change --data.")
    _refuse_newer(path, found)
    return int(found)


def install_secret(db: Connection) -> bytes:
    """The random bytes that a store is made with. Its Dailies and its ids are derived from them."""
    return bytes(db.execute("SELECT secret FROM install").fetchone()[0])


def configure(db: Connection) -> None:
    db.execute("PRAGMA wal_autocheckpoint = 0")  # see StoreFile.fold_log
    db.execute("PRAGMA journal_size_limit = 0")  # a restarted log keeps no old stamps
    db.execute("PRAGMA synchronous = FULL")  # nobody sees a commit before it is on the disk
    db.execute("PRAGMA fullfsync = ON")  # which on macOS takes this too
    db.execute("PRAGMA foreign_keys = ON")
    db.execute("PRAGMA temp_store = MEMORY")  # so a server that is out of descriptors still saves


def has_stray_log(path: Path) -> bool:
    """Whether another file has been put in the store's place, and the old one's log is still there."""
    try:
        return stamps.log_of(path).exists() and stamps.log_fits(path) is False
    except (sqlite3.Error, OSError):
        return False  # opening it will say what is wrong


def drop_stray_log(path: Path) -> None:
    """Such a file is taken up whole, once no process has the old one open."""
    if not has_stray_log(path):
        return
    with exclusively(path, LOCK_SECONDS):
        if not has_stray_log(path):
            return
        if _is_open_elsewhere(path):
            raise Lost(path, *errors.REPLACED)
        try:
            set_log_aside(path)
        except OSError as error:
            raise StoreError(path, *errors.READ_ONLY) from error
    log_once(path.parent, f"{path} is another file than before, and is now the store")


def set_log_aside(path: Path) -> None:
    """With the file that it was written for, if the sysop kept that, it holds the latest moves."""
    log = stamps.log_of(path)
    if log.stat().st_size > stamps.ONE_PAGE_LOG:
        log.rename(f"{free_name(path, 'replaced')}-wal")
    for ending in ENDINGS[1:]:
        Path(f"{os.path.realpath(path)}{ending}").unlink(missing_ok=True)


def refuse_if_lost(path: Path) -> None:
    """An empty store must not quietly take the place of one that has left copies."""
    with suppress(OSError):  # opening it will say what is wrong
        if path.exists() and path.stat().st_size:
            return
        signs = [*path.parent.glob(f"{path.stem}.*.db")]  # kept by an upgrade or a restore
        if any((backups := path.with_name(files.BACKUPS_NAME)).glob(f"{path.stem}-*.db")):
            signs.append(backups)
        if backup_lock(path).exists():  # the backups may be in another folder
            signs.append(backup_lock(path))
        if signs:
            advice = (
                "Move it back, or put a backup in its place: `doubledealer restore` lists them. To start "
                f"afresh, move these out of its folder: {', '.join(sorted(each.name for each in signs))}"
            )
            raise StoreError(path, errors.GONE[0], advice)


def _create(path: Path) -> None:
    try:
        if not path.exists():
            files.make_folder(path.parent)
            if _lock_file(path).exists() or any(os.path.exists(f"{path}{end}") for end in ENDINGS[1:]):
                with exclusively(path, LOCK_SECONDS):
                    _create_among_remains(path)
            files.create(path, path)  # SQLite would make it world-readable
    except OSError as error:
        raise StoreError(path, "the store cannot be created", f"{error}.") from error
    if not os.access(path, os.W_OK):
        raise StoreError(path, *errors.READ_ONLY)


def _create_among_remains(path: Path) -> None:
    """A store that was moved away has left its log, and a process may still have that open."""
    log = Path(f"{path}-wal")
    if path.exists():
        return
    if (log.exists() and log.stat().st_size) or _is_open_elsewhere(path):
        advice = (
            f"Move it back, or use `doubledealer restore FILE`. To start afresh, stop the server and delete "
            f"{log.name}, which may hold its latest moves."
        )
        raise StoreError(path, "the store has been moved or deleted", advice)
    for ending in ENDINGS[1:]:
        Path(f"{path}{ending}").unlink(missing_ok=True)
    files.create(path, path)


def _is_open_elsewhere(path: Path) -> bool:
    """Whether another process has the log open. Windows lets nobody move or delete it if so."""
    if sys.platform == "win32":
        return False
    import fcntl

    try:
        with open(f"{os.path.realpath(path)}-shm", "r+b") as index:
            fcntl.lockf(index, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, _IN_USE_BYTE)
    except OSError as error:
        return error.errno in (errno.EAGAIN, errno.EACCES)
    return False


def _prepare(db: StoreFile, path: Path) -> int:
    version(db, path)  # nothing is written until the file is known to be ours
    db.execute("PRAGMA journal_mode = WAL")
    configure(db)
    (found,) = db.execute("PRAGMA user_version").fetchone()  # a read, which opens the log
    db.hold(path)
    return int(found)


def _lay_out(db: Connection, path: Path) -> None:
    with db:
        db.execute("BEGIN IMMEDIATE")
        schema.migrate(db, version(db, path))  # another process may have got there first


def _refuse_newer(path: Path, version: int) -> None:
    if version > len(schema.MIGRATIONS):
        advice = f"It is at version {version} and this program knows {len(schema.MIGRATIONS)}: upgrade."
        raise StoreError(path, "the store belongs to a newer Double Dealer", advice)


# Upgrading, and the copies that an upgrade or a restore keeps.


def _upgrade(db: StoreFile, path: Path) -> None:
    with ExitStack() as stack:
        try:
            retry_while_locked(lambda: stack.enter_context(exclusively(path, _ONE_TRY)), UPGRADE_SECONDS)
            if version(db, path) < len(schema.MIGRATIONS):  # unless the process before us has done it
                kept = _migrate_and_keep_copy(path)
                db.fold_log()
                log_once(path.parent, f"the store is upgraded, and the old one is kept as {kept}")
        except OSError as error:
            raise StoreError(
                path, "the store cannot be upgraded", f"Nothing has changed. {error}."
            ) from error


def _migrate_and_keep_copy(path: Path) -> Path:
    """One transaction, so that a kill at any point leaves the old store whole. Returns the copy."""
    with closing(for_migrating(path)) as db, db, draft(path.with_suffix(".old.partial"), path) as old_copy:
        retry_while_locked(lambda: db.execute("BEGIN IMMEDIATE"))
        old = version(db, path)
        with closing(sqlite3.connect(path)) as reader:  # SQLite copies from no connection that is writing
            copy(reader, old_copy)
        schema.migrate(db, old)
        kept = free_name(path, f"format{old}")
        files.put_in_place(old_copy, kept)
    return kept


def for_migrating(path: Path) -> Connection:
    db = sqlite3.connect(path, timeout=_ONE_TRY, isolation_level=None)
    retry_while_locked(lambda: configure(db))
    db.execute("PRAGMA cache_size = -64000")
    db.execute("PRAGMA secure_delete = OFF")  # or every table that is replaced is first written over
    return db


@contextmanager
def draft(path: Path, store: Path) -> Iterator[Path]:
    """An empty file for a copy, in place of any that a killed process left. It goes unless renamed."""

    def remove() -> None:
        for ending in (*ENDINGS, "-journal"):
            with suppress(OSError):
                os.unlink(f"{path}{ending}")

    remove()
    files.create(path, store)
    try:
        yield path
    finally:
        remove()


def copy(db: Connection, target: Path, after_a_step: Callable[[], object] = lambda: None) -> None:
    """What `db` sees, as a single file that opens on any disk. `files.put_in_place` flushes it."""
    with closing(sqlite3.connect(target)) as copied:
        copied.execute("PRAGMA synchronous = OFF")
        db.backup(copied, pages=256, progress=lambda *_: after_a_step())
        copied.execute("PRAGMA journal_mode = DELETE")
        if stamps.read(copied) != stamps.NONE:
            with copied:
                stamps.write(copied)  # so that it never passes for the file that the log belongs to


def free_name(store: Path, label: str) -> Path:
    """`doubledealer.LABEL.db`, with a number if that is taken: no copy replaces another."""
    names = (store.with_suffix(f".{label}-{n}.db" if n > 1 else f".{label}.db") for n in count(1))
    return next(name for name in names if not any(os.path.lexists(f"{name}{end}") for end in ENDINGS))


# Locks and faults.


def retry_while_locked(attempt: Callable[[], T], seconds: float | None = None) -> T:
    deadline = time.monotonic() + (LOCK_SECONDS if seconds is None else seconds)
    while True:
        try:
            return attempt()
        except sqlite3.OperationalError as error:
            if not errors.is_locked(error) or time.monotonic() > deadline:
                raise
        time.sleep(0.002)  # a change of journal mode fails at once, without SQLite's wait


@contextmanager
def exclusively(store: Path, seconds: float, lock_file: Path | None = None) -> Iterator[None]:
    """One process at a time upgrades or restores. Raises SQLite's "locked" after `seconds`.

    The lock is an empty SQLite file, since those locks work on every system and go with a killed holder.
    """
    lock_file = lock_file or _lock_file(store)
    files.create(lock_file, store)
    with closing(sqlite3.connect(lock_file, timeout=seconds, isolation_level=None)) as lock:
        lock.execute("PRAGMA journal_mode = MEMORY")
        lock.execute("BEGIN EXCLUSIVE")
        yield


def backup_lock(store: Path) -> Path:
    return store.with_suffix(".backup.lock")


def _lock_file(store: Path) -> Path:
    return store.with_suffix(".lock")


def _is_being_rewritten(store: Path) -> bool:
    if _lock_file(store).exists():
        try:
            with closing(sqlite3.connect(_lock_file(store), timeout=0)) as lock:
                lock.execute("PRAGMA user_version")
        except sqlite3.Error as error:
            return errors.is_locked(error)
    return False


def explain(path: Path, error: Exception) -> Exception:
    """A StoreError for a fault of the file or its disk; any other error as it is."""
    if type(error) not in (sqlite3.OperationalError, sqlite3.DatabaseError):
        return error
    waiting = errors.is_locked(error) and _is_being_rewritten(path)
    fault = StoreError(path, *(errors.BEING_REWRITTEN if waiting else errors.words_for(error)))
    fault.__cause__ = error
    return fault


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise explain(path, error) from error
