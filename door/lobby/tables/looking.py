"""Keeping a page true while the tables change under it."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress

from door.play.session import Session
from door.store.errors import Refused, StoreError


@contextmanager
def changes(session: Session) -> Iterator[asyncio.Event]:
    """Set when any table changes. Enter it before the first read, so that no change is missed."""
    changed = asyncio.Event()
    with session.services.tables.feed.listeners.including(changed.set):
        yield changed


@contextmanager
def keep_looking(changed: asyncio.Event, look: Callable[[], Awaitable[None]]) -> Iterator[None]:
    async def look_at_each_change() -> None:
        while await changed.wait():
            changed.clear()
            with suppress(StoreError, Refused):  # the page stays as it was
                await look()

    task = asyncio.create_task(look_at_each_change())
    try:
        yield
    finally:
        task.cancel()
