"""The seats that this process's callers have open, and missing those whose process was killed."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from door.matches.background import Background
from door.matches.feed import Feed
from door.store.lease import Lease
from door.store.players import Player
from door.store.tables import attendance
from door.store.threads import Store


class Stays:
    def __init__(self, store: Store, lease: Lease, feed: Feed, background: Background) -> None:
        self._store, self._lease, self._feed, self._background = store, lease, feed, background
        self._stays: list[tuple[Player, int]] = []
        lease.on_lapse(self._come_back)

    @asynccontextmanager
    async def staying(self, player: Player, table_id: int) -> AsyncIterator[None]:
        self._stays.append((player, table_id))
        self._lease.hold()
        try:
            await self._lease.renew(attendance.came, player, table_id, self._feed.now())
            self._feed.look_soon()
            yield
        finally:
            self._stays.remove((player, table_id))
            self._lease.release()
            went = partial(self._went, player, table_id)
            self._background.do(("went", player.id, player.lease, table_id), went)

    async def expire(self, table_id: int | None = None) -> None:
        """At one table, or at a batch of any."""
        now = self._feed.now()
        if tables := await self._store.read(attendance.lapsed, now, table_id):
            await self._feed.write(attendance.expire, tables, now)

    def _come_back(self) -> None:
        for player, table_id in self._stays:
            self._background.do(("back", player.id, table_id), partial(self._came_back, player, table_id))

    async def _came_back(self, player: Player, table_id: int) -> None:
        if (player, table_id) in self._stays:
            await self._feed.write(attendance.came, self._lease.process, player, table_id, self._feed.now())

    async def _went(self, player: Player, table_id: int) -> None:
        if (player, table_id) not in self._stays:  # or they are back already
            await self._feed.write(attendance.went, player, table_id, self._feed.now())
