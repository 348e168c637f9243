"""How a process hears of changes to tables, its own and other processes' alike, and whom it tells."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from sqlite3 import Connection
from typing import Concatenate, ParamSpec, Protocol, TypeVar

from door.matches import notify
from door.matches.background import Background
from door.matches.listeners import Listeners
from door.matches.resources import Resources
from door.store.tables import changes
from door.store.tables.changes import Changed, Needed, Opened
from door.store.tables.timing import TableTime, table_time

P = ParamSpec("P")
T = TypeVar("T")

_LIST_SECONDS = 1


class Follower(Protocol):
    """What a call is notified of."""

    def needed(self, wanted: Needed) -> None:
        """A table has come to need their player."""

    def changed(self, table_id: int) -> None:
        """One that they `follow` has."""

    def opened(self, opened: Opened) -> None:
        """A seat that they could take."""


class Feed:
    def __init__(
        self, resources: Resources, background: Background, changed: Callable[[Changed], None]
    ) -> None:
        """`changed` is called for each table that has."""
        self.listeners = Listeners()  # told when any table has changed, once a second at most
        self.version: int | None = None  # as of the last look
        self._resources = resources
        self._background = background
        self._changed = changed
        self._time = TableTime()
        self._players: dict[int, Follower] = {}
        self._followers: dict[int, set[Follower]] = {}  # by table

    def now(self) -> float:
        """Table time."""
        return self._time.by(self._resources.clock)

    async def write(self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kw: P.kwargs) -> T:
        """As the store's, for whatever changes a table. Listeners hear of it even if the writer hangs up."""
        try:
            return await self._resources.store.write(query, *args, **kw)
        except asyncio.CancelledError:
            self._background.do("flush", partial(self.write, lambda db: None))  # it queues behind that write
            raise
        finally:
            self.look_soon()

    @contextmanager
    def following_player(self, player: int, follower: Follower) -> Iterator[None]:
        self._players[player] = follower
        try:
            yield
        finally:
            if self._players.get(player) is follower:
                del self._players[player]

    def follow(self, table_id: int, follower: Follower) -> None:
        self._followers.setdefault(table_id, set()).add(follower)

    def unfollow(self, table_id: int, follower: Follower) -> None:
        self._followers[table_id].remove(follower)
        if not self._followers[table_id]:
            del self._followers[table_id]

    def look_soon(self) -> None:
        self._background.do("look", self.look)

    async def look(self) -> None:
        """Take in what has changed at any table since the last look."""
        news, self._time = await self._resources.store.read(_news, self.version)
        self.version = news.version
        for changed in news.changed:
            self._changed(changed)
            for follower in list(self._followers.get(changed.table, ())):
                follower.changed(changed.table)
        for wanted in news.wanted:
            if wanted.player in self._players:
                self._players[wanted.player].needed(wanted)
        if news.opened:
            for player in self._players.keys() - news.opened.barred:
                self._players[player].opened(news.opened)
        if news.changed and self.listeners:
            self._background.do("list", self._notify_listeners, _LIST_SECONDS)
        if news.wanted and self._resources.settings().tables.notify:
            self._background.do("notify", partial(notify.tell_the_absent, self._resources))

    async def _notify_listeners(self) -> None:
        self.listeners.notify()


def _news(db: Connection, since: int | None) -> tuple[changes.Feed, TableTime]:
    return changes.feed(db, since), table_time(db)
