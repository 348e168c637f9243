"""Noticing that another process has written to the store."""

import asyncio
import sqlite3
import time
from collections.abc import Callable
from contextlib import suppress
from sqlite3 import Connection

INTERVAL = 0.065  # seconds between looks: at 0.05 a waiting door can pass 0.5% of a core


class Watcher:
    """Looks from the writer's thread, so the loop sleeps on until something has changed.

    `PRAGMA data_version` moves only for other connections' commits: hence the connection that writes.
    """

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop
        self._callbacks: dict[object, Callable[[], object]] = {}
        self._version = 0
        self._next_look = 0.0

    def add(self, callback: Callable[[], object]) -> Callable[[], None]:
        key = object()
        self._callbacks[key] = callback

        def remove() -> None:
            self._callbacks.pop(key, None)

        return remove

    def start(self, db: Connection) -> None:
        self._has_changed(db)

    def look(self, db: Connection) -> float | None:
        """Look if it is time to. Returns the seconds until the next look, or None while nobody listens."""
        if not self._callbacks:
            return None
        now = time.monotonic()
        if now < self._next_look:
            return self._next_look - now
        self._next_look = now + INTERVAL
        if self._has_changed(db):
            with suppress(RuntimeError):  # the loop has closed
                self._loop.call_soon_threadsafe(self._tell)
        return INTERVAL

    def _has_changed(self, db: Connection) -> bool:
        before = self._version
        with suppress(sqlite3.Error):  # the next query meets the same fault, and has someone to tell
            (self._version,) = db.execute("PRAGMA data_version").fetchone()
        return self._version != before

    def _tell(self) -> None:
        for key in self._callbacks:
            self._loop.call_soon(self._call, key)  # each by itself, so that one's failure spares the rest

    def _call(self, key: object) -> None:
        if callback := self._callbacks.get(key):
            callback()
