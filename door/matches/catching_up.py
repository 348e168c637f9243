"""Moving the tables on from a command, since there may be no server and nobody on."""

from random import Random
from sqlite3 import Connection

from door.clock import Clock
from door.log import log
from door.matches.kind import Games
from door.settings import Settings
from door.store.database import opened
from door.store.errors import StoreError
from door.store.tables import attendance, changes
from door.store.tables.timing import table_time


def catch_up(
    settings: Settings, games: Games, clock: Clock, shuffler: Random, table_id: int | None = None
) -> bool:
    """Do a batch of what is due, at this table first. Returns whether a score table has changed."""
    with opened(settings.store_path) as db:
        if not _anything_due(db, settings, clock):
            return False
    from door.matches.tables import sweep_once  # most logons find nothing, and need not wait for it

    try:
        return sweep_once(settings, games, clock, shuffler, table_id)
    except StoreError as error:  # a store that cannot be written may still be read
        log.error("the tables were not moved on: %s", error)
        return False


def _anything_due(db: Connection, settings: Settings, clock: Clock) -> bool:
    now = table_time(db).at(clock.now())
    untold = bool(settings.tables.notify) and changes.any_unnotified(db)
    return untold or bool(changes.due(db, now, 1)[0] or attendance.lapsed(db, now))
