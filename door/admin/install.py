"""One install, as its sysop reaches it."""

from contextlib import AbstractContextManager, suppress
from datetime import date
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from door.catalog import scorebook
from door.clock import Clock
from door.errors import Failure
from door.log import log_once
from door.settings import Settings
from door.store import database, timekeeping
from door.store.errors import StoreError
from door.text import printable

LONGEST_MESSAGE = 300


class Install(NamedTuple):
    """Every command opens the store through `reading` or `writing`, which never make one."""

    settings: Settings
    clock: Clock
    by: str = ""  # who is acting, for the log; empty for a command

    @property
    def store_path(self) -> Path:
        return self.settings.store_path

    def now(self) -> float:
        return self.clock.now()

    def today(self) -> date:
        return self.clock.today()

    def reading(self) -> AbstractContextManager[Connection]:
        self.set_clock()
        return database.opened(self.store_path)

    def writing(self) -> AbstractContextManager[Connection]:
        self.set_clock()
        return database.opened(self.store_path, write=True)

    def set_clock(self) -> None:
        """Opening the store does this, so ask the time after that, and not before."""
        with database.opened(self.store_path) as db:
            calibration = timekeeping.current_calibration(db, self.clock)
        if calibration:
            self.clock.calibration = calibration
            return
        with suppress(StoreError):  # a store that cannot be written may still be read
            with database.opened(self.store_path, write=True) as db:
                noted = timekeeping.note(db, self.clock, scorebook())
            self.clock.calibration = noted.calibration
            for line in noted.news:
                log_once(self.settings.data, line)

    def done(self, text: str, logged: str = "") -> str:
        """Log what has been changed, in the same words unless `logged` has others, and return `text`."""
        log_once(self.settings.data, ": ".join(filter(None, ("sysop", self.by, logged or text))))
        return text


def message(text: str) -> str:
    """The sysop's words on one line, fit for any caller's screen."""
    text = printable(text)
    if len(text) > LONGEST_MESSAGE:
        raise Failure(
            f"That has {len(text)} characters, and there is room for {LONGEST_MESSAGE}. Nothing was changed."
        )
    return text
