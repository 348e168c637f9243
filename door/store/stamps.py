"""Telling whether the write-ahead log belongs to the file beside it.

SQLite lays the log over whatever file has the store's name. So every commit of ours writes a new random
stamp, and keeps the one before it. However much of the log has been folded in, the right file's stamp
is somewhere in the log, and that of a file copied over it is not.
"""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

_PREFIX = b"\xff\0DDlr\0\xff"  # not UTF-8, so no caller can type it
NONE = _PREFIX + bytes(16)  # of an empty file, or an older format
_HEADER, _FRAME = 32, 24 + 4096  # the log's layout: sqlite.org/fileformat2.html#walformat
ONE_PAGE_LOG = _HEADER + _FRAME


def write(db: sqlite3.Connection, before: bytes | None = None) -> None:
    db.execute("UPDATE history SET stamp = ?, stamp_before = coalesce(?, stamp)", (_new(), before))


def read(db: sqlite3.Connection) -> bytes:
    if not db.execute("SELECT 1 FROM pragma_table_info('history') WHERE name = 'stamp'").fetchone():
        return NONE
    return bytes(db.execute("SELECT coalesce(max(stamp), ?) FROM history", (NONE,)).fetchone()[0])


def _of_file(path: Path) -> bytes:
    """Of the file without its log. Raises SQLite's error if it is no database."""
    name = f"{path.absolute().as_uri()}?mode=ro&immutable=1"  # immutable alone makes a missing file
    with closing(sqlite3.connect(name, uri=True)) as db:
        db.execute("PRAGMA writable_schema = ON")  # in mid-fold it may be shorter than its header says
        return read(db)


def log_fits(path: Path) -> bool | None:
    """Whether the log was written on top of this file. None if it has no stamp to tell by."""
    return stamp_and_fit(path)[1]


def stamp_and_fit(path: Path) -> tuple[bytes, bool | None]:
    """The file's own stamp, and whether the log fits it."""
    for _ in range(3):  # another process may fold the log and restart it while this one reads
        fits = _search(log_of(path), stamp := _of_file(path))
        if fits is not False:
            break
    return stamp, fits


def void_log(path: Path) -> None:
    """Leave a log that has no page to fold in, and that fits no file."""
    with log_of(path).open("r+b") as log:  # in place, since at no moment may it be empty
        log.truncate(log.write(bytes(_HEADER) + _new()))


def log_of(path: Path) -> Path:
    return Path(f"{os.path.realpath(path)}-wal")


def _search(log: Path, stamp: bytes) -> bool | None:
    stamped = False
    try:
        with log.open("rb") as file:  # SQLite has no lock on the log for this to drop
            file.seek(_HEADER)
            while frames := file.read(64 * _FRAME):
                if frames.rfind(stamp) >= 0:  # `in` is five times slower through empty pages
                    return True
                stamped = stamped or frames.rfind(_PREFIX) >= 0
    except FileNotFoundError:
        return None
    return False if stamped else None


def _new() -> bytes:
    return _PREFIX + os.urandom(16)
