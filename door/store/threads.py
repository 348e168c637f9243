"""The store for an event loop: queries run on two threads, so that no lock or disk holds up a key."""

import time
from collections.abc import Callable
from pathlib import Path
from sqlite3 import Connection
from typing import Concatenate, ParamSpec, Self, TypeVar

from door.log import log
from door.store.worker import Worker

P = ParamSpec("P")
T = TypeVar("T")

_LAST_CALL = 0.4  # seconds for which closing waits on a lock


class Store:
    """Readers go on while the writer waits for a lock, and see every write that has returned."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._reader = Worker(path, self._replaced, write=False)
        self._writer = Worker(path, self._replaced, write=True)
        self._history: object = None  # what `database.begin` returns
        self._when_replaced: list[Callable[[], object]] = []

    @classmethod
    async def open(cls, path: Path, upgrading: Callable[[], object] = lambda: None) -> Self:
        """`upgrading` is called on the loop if the store is an older one, so that there may be a wait."""
        store = cls(path)
        try:
            store._history = await store._writer.start(upgrading)  # first, since it creates the file
            await store._reader.start(upgrading)
        except BaseException:
            store.close()
            raise
        return store

    async def read(self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kw: P.kwargs) -> T:
        """Run `query` on one consistent view of the store."""
        return await self._reader.ask(lambda db: query(db, *args, **kw), self._history)

    async def write(self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kw: P.kwargs) -> T:
        """Run `query`, whole or not at all, and return once it is committed.

        Writes run in the order asked. Cancelling the wait does not withdraw the write.
        """
        return await self._writer.ask(lambda db: query(db, *args, **kw), self._history)

    def on_change(self, callback: Callable[[], object]) -> Callable[[], None]:
        """Call `callback` on the loop soon after another process commits, until the result is called.

        One call may stand for several commits, or for one made just before this. The process's own
        writes are not reported.
        """
        stop = self._writer.watcher.add(callback)
        self._writer.wake()
        return stop

    def on_replace(self, callback: Callable[[], object]) -> None:
        """Call `callback` when a query finds that the store has been restored, or is another file.

        It must drop whatever was read before. Queries asked until then fail with `Lost`; later ones work.
        """
        self._when_replaced.append(callback)

    def close(self) -> None:
        """Finish what is queued and let go of the file. Blocks for half a second at most."""
        deadline = time.monotonic() + _LAST_CALL
        self._when_replaced.clear()
        # The writer goes last: the last connection to close folds the WAL into the file.
        self._reader.stop(deadline)
        self._writer.stop(deadline)

    def _replaced(self, history: object) -> None:
        if history != self._history:
            self._history = history
            log.warning("%s has been restored or replaced: the calls that began before are over", self._path)
            for callback in self._when_replaced:
                callback()
