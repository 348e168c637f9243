"""The thread in every server and door that sees to it that each day has a backup."""

import threading
from collections.abc import Callable
from datetime import date
from pathlib import Path

from door.clock import HOUR, Clock
from door.log import log
from door.settings import Settings
from door.store import timekeeping
from door.store.errors import StoreError

FIRST_SECONDS = 0.5  # before the first look, which is to keep out of the way of a door's first screen
LOOK_SECONDS = 60.0
_RETRY_SECONDS = HOUR
_STOP_SECONDS = 0.05


class DailyBackup:
    def __init__(self, settings: Callable[[], Settings], clock: Clock) -> None:
        self._settings = settings
        self._clock = clock
        self._stop = threading.Event()
        # A daemon: a door leaves when its caller does, and the next process begins the backup again.
        self._thread = threading.Thread(target=self._run, name="backup", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        """Blocks for the moment that it takes a copy to let go of the store."""
        self._stop.set()
        if self._thread.is_alive():
            self._thread.join(_STOP_SECONDS)

    def _run(self) -> None:
        wait = FIRST_SECONDS
        while not self._stop.wait(wait):
            wait = LOOK_SECONDS if self.look() else _RETRY_SECONDS

    def look(self) -> bool:
        """Make today's if it is wanted. Returns whether all is well."""
        settings, today = self._settings(), self._clock.today()
        try:
            if settings.backups.daily:
                self._back_up(settings.store_path, settings.backups_folder, today)
        except InterruptedError:
            pass
        except StoreError as error:
            log.warning("no backup was made today: %s", error)
            return False
        except OSError as error:
            log.warning("today's backup in %s failed: %s", settings.backups_folder, error.strerror or error)
            return False
        return True

    def _back_up(self, store: Path, folder: Path, today: date) -> None:
        from door.store import backup  # not before a door's first screen

        with backup.reading(store) as db:
            install, trusted = backup.install_id(db), timekeeping.trusted(db, self._clock.now())
        if made := backup.back_up_today(store, folder, install, today, self._stop.is_set):
            log.info("the store is backed up in %s", made)
            # A copy whose date may be wrong does not count yet, so it pushes out no other.
            backup.prune(folder, install, min(today, self._clock.local(trusted).date()))
