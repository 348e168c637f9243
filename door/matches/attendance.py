"""The seats that this process's callers have open, and missing those whose process was killed."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial

from door.matches.background import Background
from door.matches.feed import Feed
from door.store.lease import Lease
from door.store.players import Player
from door.store.tables import attendance, seating
from door.store.threads import Store


class Attendance:
    def __init__(
        self,
        store: Store,
        lease: Lease,
        feed: Feed,
        background: Background,
        circumstances: Callable[[], seating.Circumstances],
    ) -> None:
        self._store, self._lease, self._feed, self._background = store, lease, feed, background
        self._present: list[tuple[Player, int]] = []
        self._cut_off: set[tuple[int, int]] = set()  # the players and leases of calls whose lines are lost
        self._circumstances = circumstances
        lease.on_lapse(self._come_back)

    @asynccontextmanager
    async def attending(self, player: Player, table_id: int) -> AsyncIterator[None]:
        self._present.append((player, table_id))
        self._lease.hold()
        try:
            await self._lease.renew(seating.come, player, table_id, self._circumstances())
            self._feed.look_soon()
            yield
        finally:
            self._present.remove((player, table_id))
            self._lease.release()
            self._cut_off.discard((player.id, player.lease))
            self._settle_soon(player, table_id)

    def set_line(self, player: Player, table_id: int, *, alive: bool) -> None:
        """A caller whose line is lost is away, though their call goes on."""
        if alive:
            self._cut_off.discard((player.id, player.lease))
        else:
            self._cut_off.add((player.id, player.lease))
        self._settle_soon(player, table_id)

    async def expire(self, table_id: int | None = None) -> None:
        """At one table, or at a batch of any."""
        now = self._feed.now()
        if tables := await self._store.read(attendance.lapsed, now, table_id):
            await self._feed.write(attendance.expire, tables, now)

    def _come_back(self) -> None:
        for player, table_id in self._present:
            self._settle_soon(player, table_id)

    def _settle_soon(self, player: Player, table_id: int) -> None:
        self._background.do(
            ("seat", player.id, player.lease, table_id), partial(self._settle, player, table_id)
        )

    async def _settle(self, player: Player, table_id: int) -> None:
        """Tell the store how things are by now."""
        if (player, table_id) in self._present and (player.id, player.lease) not in self._cut_off:
            await self._feed.write(seating.come, self._lease.process, player, table_id, self._circumstances())
        else:
            await self._feed.write(attendance.went, player, table_id, self._feed.now())
