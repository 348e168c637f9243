"""Node ports: the drop file that vouches for a caller must be fresh, and is good for one call."""

import hashlib
import time
from contextlib import suppress
from pathlib import Path

from door.boards.dropfile import Found, read_drop_file
from door.errors import Failure
from dropfiles import DropFile

_FRESH_SECONDS = 60


def claim(path: Path, data: Path) -> DropFile:
    """Raises Failure, with an apology that says why."""
    try:
        found = read_drop_file(path)
    except Failure as failure:
        raise _refusal(str(failure), "is missing or cannot be read") from None
    if abs(time.time() - found.mtime) >= _FRESH_SECONDS:
        raise _refusal(f"{found.path}: not written within the last minute", "is too old")
    try:
        _mark_used(found, data / "used-drop-files")
    except FileExistsError:
        raise _refusal(f"{found.path}: already used for a call", "has already been used") from None
    return found.record


def _mark_used(found: Found, folder: Path) -> None:
    """On disk, so that not even a restart lets a file in twice."""
    folder.mkdir(exist_ok=True)
    for mark in folder.iterdir():
        with suppress(OSError):
            if time.time() - mark.stat().st_mtime > 2 * _FRESH_SECONDS:
                mark.unlink()
    record = found.record
    identity = (found.stamp, record.name, record.alias, record.user_number)
    (folder / hashlib.sha256(ascii(identity).encode()).hexdigest()).touch(exist_ok=False)


def _refusal(cause: str, words: str) -> Failure:
    failure = Failure(cause)
    failure.apology = f"Sorry, this node's drop file {words}. Please enter the door again from your BBS."
    return failure
