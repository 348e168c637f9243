"""The sysop's log: one size-capped file that the server and every door process share."""

import logging
import os
import sys
import threading
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from door import files
from door.text import escaped

LOG_NAME = "doubledealer.log"

log = logging.getLogger("doubledealer")


class _Style:
    """The defaults serve until the settings have been read."""

    timezone = ""
    cap = 512 * 1024  # and as much again in doubledealer.log.1


class _CappedFile(logging.Handler):
    """Opens the file for each line. RotatingFileHandler holds it open, so two processes would fight."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self._path = path

    def emit(self, record: logging.LogRecord) -> None:
        text = self.format(record)
        try:
            files.make_folder(self._path.parent)
            with open(self._path, "a", encoding="utf-8", errors="backslashreplace", opener=_open) as file:
                file.write(text + "\n")
                full = file.tell() > _Style.cap
            if full:
                with suppress(OSError):  # another process has just done it, or on Windows has it open
                    if self._path.stat().st_size > _Style.cap:  # or a new file would replace the history
                        os.replace(self._path, f"{self._path}.1")
        except OSError:
            # With no log to be had, standard error is the sysop's last chance to learn the cause.
            if record.levelno >= logging.ERROR and sys.stderr:
                with suppress(OSError):
                    print(escaped(record.getMessage()), end="\r\n", file=sys.stderr)  # it may be a raw pty


def _open(name: str, flags: int) -> int:
    """The log holds addresses. It is fitted at every line, so one that others could read is put right."""
    try:
        descriptor = os.open(name, flags, files.PRIVATE)
    except PermissionError:
        if not flags & os.O_CREAT:
            raise
        os.replace(name, f"{name}.1")  # another user's log must not silence this one's
        descriptor = os.open(name, flags, files.PRIVATE)
    found, folder = os.fstat(descriptor), Path(name).parent
    with suppress(OSError):
        if found.st_nlink == 1 and os.path.samestat(found, os.lstat(name)):  # never what a link leads to
            files.fit(descriptor, folder, folder / files.STORE_NAME)
    return descriptor


class _OneLine(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s [%(process)d] %(message)s")

    def formatTime(self, record: logging.LogRecord, datefmt: str | None = None) -> str:
        return board_time(record.created).strftime("%Y-%m-%d %H:%M:%S")

    def formatMessage(self, record: logging.LogRecord) -> str:
        return escaped(super().formatMessage(record))

    def formatException(self, ei: Any) -> str:
        return "\n".join(f"    {escaped(line)}" for line in super().formatException(ei).split("\n"))


def set_log_style(timezone: str, kilobytes: int) -> None:
    """`kilobytes` is for both files together."""
    _Style.timezone, _Style.cap = timezone, kilobytes * 512


def board_time(moment: float) -> datetime:
    """By the clock that the log keeps."""
    if not _Style.timezone:
        return datetime.fromtimestamp(moment).astimezone()
    from zoneinfo import ZoneInfo

    return datetime.fromtimestamp(moment, ZoneInfo(_Style.timezone))


def _fit_older_half(folder: Path) -> None:
    """It has addresses too."""
    with suppress(OSError):
        os.close(_open(f"{folder / LOG_NAME}.1", os.O_RDONLY))


def log_once(folder: Path, text: str) -> None:
    """For a command, which keeps no log of its own."""
    _fit_older_half(folder)
    handler = _CappedFile(folder / LOG_NAME)
    handler.setFormatter(_OneLine())
    handler.emit(logging.makeLogRecord({"msg": text, "levelno": logging.INFO}))


def start_log(folder: Path, *, echo: bool = False) -> None:
    """Send all logging, asyncio's too, to the file. With `echo`, warnings also go to standard error."""
    _fit_older_half(folder)
    handlers: list[logging.Handler] = [_CappedFile(folder / LOG_NAME)]
    if echo:
        handlers.append(logging.StreamHandler())
        handlers[-1].setLevel(logging.WARNING)
    for handler in handlers:
        handler.setFormatter(_OneLine())
    logging.basicConfig(handlers=handlers, level=logging.WARNING, force=True)
    logging.captureWarnings(True)
    log.setLevel(logging.INFO)
    # Python would print these on standard error, which most boards show to the caller.
    threading.excepthook = sys.unraisablehook = _log_stray


def _log_stray(stray: Any) -> None:
    log.error("an error in the background", exc_info=stray.exc_value)
