"""Which ports this install's running servers hold. Its doors and `doctor` cannot see a server's flags."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from door import files
from door.store import database, errors


@contextmanager
def holding(store: Path, way: str, port: int) -> Iterator[None]:
    """The lock goes with a process that is killed. A server that cannot take it serves all the same."""
    with ExitStack() as stack:
        with suppress(sqlite3.Error, OSError):
            lock = store.absolute().with_name(f".port-{port}-{way}.lock")
            stack.enter_context(database.exclusively(store, 0.1, lock))
        yield


def is_held(store: Path, port: int) -> bool:
    return any(map(_is_locked, store.absolute().parent.glob(f".port-{port}-*.lock")))


def port_of(store: Path, way: str) -> int:
    """Or 0, if no server has one for this way in."""
    locks = sorted(store.absolute().parent.glob(f".port-*-{way}.lock"))
    return next((int(lock.name.split("-")[1]) for lock in locks if _is_locked(lock)), 0)


def announce_site(store: Path, port: int, site: str) -> None:
    """The page's address, for as long as this web port is held."""
    with suppress(OSError):
        files.write_whole(_site_file(store, port), site.encode(), store=store)


def site_of(store: Path) -> str | None:
    """As a running server announced it, or None."""
    with suppress(OSError, UnicodeError):
        if port := port_of(store, "web"):
            return _site_file(store, port).read_text("utf-8")
    return None


def _site_file(store: Path, port: int) -> Path:
    return store.with_name(f".port-{port}-web.site")


def _is_locked(lock: Path) -> bool:
    try:
        with closing(sqlite3.connect(f"{lock.as_uri()}?mode=ro", 0, uri=True)) as db:
            db.execute("PRAGMA user_version")
    except sqlite3.Error as error:
        return errors.is_locked(error)
    return False
