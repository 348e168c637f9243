"""Who is on, as callers may see it. However many are looking, the store is read twice a second at most."""

import time
from sqlite3 import Connection
from typing import NamedTuple

from door.clock import Clock
from door.store import presence
from door.store.presence import Seen
from door.store.threads import Store

ON_A_PAGE, LAST_CALLERS = 10, 6
_FRESH_SECONDS = 0.5


class Crowd(NamedTuple):
    callers: int
    page: int  # from 0
    on: list[Seen]
    last: list[Seen]

    @property
    def pages(self) -> int:
        return _pages(self.callers)


class WhoIsOn:
    def __init__(self, store: Store, clock: Clock) -> None:
        self._clock = clock
        self._store = store
        self._seen: dict[int, Crowd] = {}
        self._stale_at = 0.0

    async def look(self, page: int) -> Crowd:
        """The last page, if there are no longer so many."""
        if time.monotonic() >= self._stale_at:
            self._seen, self._stale_at = {}, time.monotonic() + _FRESH_SECONDS
        crowd = self._seen[page] = self._seen.get(page) or await self._store.read(
            _crowd, page, self._clock.now()
        )
        return crowd


def _pages(callers: int) -> int:
    return max(1, -(-callers // ON_A_PAGE))


def _crowd(db: Connection, page: int, now: float) -> Crowd:
    callers = presence.count(db, now)
    page = min(page, _pages(callers) - 1)
    on = presence.newest(db, now, ON_A_PAGE, page * ON_A_PAGE)
    return Crowd(callers, page, on, presence.last_callers(db, now, LAST_CALLERS))
