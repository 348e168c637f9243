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

_MOST_SECONDS = 3  # a caller may be waiting to log on


def catch_up(
    settings: Settings, games: Games, clock: Clock, shuffler: Random, table_id: int | None = None
) -> bool:
    """Do a batch of what is due, at this table first. Returns whether a score table has changed."""
    with opened(settings.store_path) as db:
        if not _anything_due(db, settings, clock):
            return False
    # Most logons find nothing, and need not wait for these.
    import asyncio

    try:
        return asyncio.run(_catch_up(settings, games, table_id, clock, shuffler))
    except StoreError as error:  # a store that cannot be written may still be read
        log.error("the tables were not moved on: %s", error)
        return False


def _anything_due(db: Connection, settings: Settings, clock: Clock) -> bool:
    now = table_time(db).at(clock.now())
    untold = bool(settings.tables.notify) and changes.any_unnotified(db)
    return untold or bool(changes.due(db, now, 1)[0] or attendance.lapsed(db, now))


async def _catch_up(
    settings: Settings, games: Games, table_id: int | None, clock: Clock, shuffler: Random
) -> bool:
    import asyncio
    from contextlib import closing, suppress

    from door.matches.resources import Resources
    from door.matches.tables import Tables
    from door.store.lease import Lease
    from door.store.threads import Store
    from door.workers.bot_pool import BotPool

    scored = asyncio.Event()
    with closing(await Store.open(settings.store_path)) as store:
        tables = Tables(
            Resources(store, BotPool(), lambda: settings, clock, shuffler, games, scored.set),
            Lease(store, clock),
        )
        with suppress(TimeoutError):
            async with asyncio.timeout(_MOST_SECONDS):
                if table_id:
                    await tables.scheduler.move_on(table_id)
                await tables.scheduler.sweep()
        await tables.close()
    return scored.is_set()
