"""Finding a drop file on disk, and how long it lets the caller stay."""

import os
import stat
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from door.clock import DAY
from door.errors import Failure
from dropfiles import FORMATS, MAX_BYTES, DropFile, DropFileError, format_of, parse
from dropfiles.parsing import line_speed, security_level
from dropfiles.record import Counted

# One launch writes its files milliseconds apart, but FAT keeps time in steps of two seconds.
_SAME_LAUNCH_SECONDS = 2
_CAPPED = 32767
_SLOW_SPEEDS = range(110, 9601)
_LAST_SECONDS = 30  # the middle of the minute that a board has rounded away


class Found(NamedTuple):
    path: Path
    record: DropFile
    mtime: float
    stamp: tuple[int, ...]
    """Equal only for the same file, not written since."""
    slow: bool = False
    """It tells of a slow modem."""
    level: int = 0
    """The caller's security level."""


def read_drop_file(path: Path) -> Found:
    """Read the drop file at `path`, or the fresh one in that folder. Raises Failure."""
    try:
        path = as_on_disk(path)
        return _read_folder(path) if path.is_dir() else _read_file(path)
    except OSError as error:
        raise _unreadable(path, error) from None


def call_seconds(record: DropFile, unknown_minutes: int) -> tuple[int | None, str | None]:
    """The call's length (None: no limit), and a line for the log if the file's figure was not taken."""
    seconds = record.seconds_left
    if record.untimed:
        return None, None
    exact = record.format == "BBSDEV.DRP"
    if seconds is not None and seconds <= 0 and isinstance(record, Counted):
        if exact:
            return 1, "the deadline in BBSDEV.DRP has passed; the caller is out of time"
        note = f"{record.format} gives no time left, rounded down; the call has {_LAST_SECONDS} seconds"
        return _LAST_SECONDS, note
    if seconds is None or seconds <= 0:
        said = "no time left figure" if seconds is None else f"{seconds} seconds left"
        allowed = f"{unknown_minutes} minutes" if unknown_minutes else "no limit"
        note = f"{record.format} gives {said}; the call has {allowed} (door.unknown_time_minutes)"
        return unknown_minutes * 60 or None, note
    if seconds > DAY or (seconds == _CAPPED and not exact):
        why = "more than a day" if seconds > DAY else "the most that the board can write"
        return None, f"{record.format} gives {seconds} seconds left, {why}; the call has no limit"
    return seconds, None


def as_on_disk(path: Path) -> Path:
    """DOS boards shout their paths, and Unix minds."""
    if path.exists() or path.parent == path:
        return path
    folder = as_on_disk(path.parent)
    # On Windows a quoted folder that ends in a backslash arrives with the closing quote attached.
    wanted = path.name.removesuffix('"').casefold()
    with suppress(OSError):
        if matches := [entry for entry in folder.iterdir() if entry.name.casefold() == wanted]:
            return max(matches, key=lambda match: match.stat().st_mtime)
    return path


def _read_folder(folder: Path) -> Found:
    files = []
    for name in os.listdir(folder):
        if format := format_of(name):
            with suppress(FileNotFoundError):
                status = (folder / name).stat()
                if stat.S_ISREG(status.st_mode):
                    files.append((FORMATS.index(format), status.st_mtime, name))
    if not files:
        raise Failure(f"{folder}: no drop file in this folder (looked for {', '.join(FORMATS)})")
    newest = max(mtime for _, mtime, _ in files)
    # An older file is never a fallback: it would let this caller in as an earlier one.
    fresh = [(rank, -mtime, name) for rank, mtime, name in files if newest - mtime <= _SAME_LAUNCH_SECONDS]
    failures = []
    for _, _, name in sorted(fresh):
        try:
            return _read_file(folder / name)
        except Failure as failure:
            failures.append(failure)
    raise failures[0]


def _read_file(path: Path) -> Found:
    try:
        # Merely opening a device can disturb it, so look first; then again, in case of a swap.
        _need_plain_file(path, path.stat())
        with open(path, "rb", opener=_open_without_waiting) as file:
            status = os.fstat(file.fileno())
            _need_plain_file(path, status)
            data = file.read(MAX_BYTES + 1)
        record = parse(data, path.name, time.time())
    except OSError as error:
        raise _unreadable(path, error) from None
    except DropFileError as error:
        raise Failure(f"{path}: {error}") from None
    stamp = status.st_dev, status.st_ino, status.st_mtime_ns
    slow = (line_speed(data, record.format) or 0) in _SLOW_SPEEDS
    return Found(path, record, status.st_mtime, stamp, slow, security_level(data, record.format))


def _open_without_waiting(path: str, flags: int) -> int:
    return os.open(path, flags | getattr(os, "O_NONBLOCK", 0))


def _need_plain_file(path: Path, status: os.stat_result) -> None:
    if not stat.S_ISREG(status.st_mode):
        raise Failure(f"{path}: a pipe, socket or device, not a drop file")


def _unreadable(path: Path, error: OSError) -> Failure:
    if not isinstance(error, FileNotFoundError):
        return Failure(f"{path}: cannot be read: {error.strerror}")
    hint = ""
    if path.name.upper() == "XTRN.DAT":
        hint = "; with Synchronet's 31-line DOOR.SYS, pass %n in place of %f"
    elif not path.is_absolute():
        hint = "; a board may start the door in any folder, so give the full path"
    return Failure(f"{path}: no such file or folder{hint}")
