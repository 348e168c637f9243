"""The seats that this process's callers have open, and missing those whose process was killed."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import partial

from door.matches.background import Background
from door.store.players import Player
from door.store.tables import attendance
from door.store.threads import Store


class Stays:
    def __init__(
        self,
        store: Store,
        write: Callable[..., Awaitable[object]],
        now: Callable[[], float],
        chores: Background,
    ) -> None:
        self._store, self._write, self._now, self._background = store, write, now, chores
        self._stays: list[tuple[Player, int]] = []

    @contextmanager
    def staying(self, player: Player, table_id: int) -> Iterator[None]:
        self._stays.append((player, table_id))
        self._background.do("renew", self._renew, attendance.RENEW_SECONDS)
        try:
            yield
        finally:
            self._stays.remove((player, table_id))
            self._background.do(
                ("went", player.id, player.lease, table_id), partial(self._went, player, table_id)
            )

    async def expire(self, table_id: int | None = None) -> None:
        """At one table, or at a batch of any."""
        now = self._now()
        if tables := await self._store.read(attendance.lapsed, now, table_id):
            await self._write(attendance.expire, tables, now)

    async def _went(self, player: Player, table_id: int) -> None:
        if (player, table_id) not in self._stays:  # or they are back already
            await self._write(attendance.went, player, table_id, self._now())

    async def _renew(self) -> None:
        if self._stays:
            self._background.do("renew", self._renew, attendance.RENEW_SECONDS)
            await self._write(attendance.renew, list(self._stays), self._now())
