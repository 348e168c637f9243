"""Slow work on a thread that never keeps the process from exiting, as asyncio.to_thread's would."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from threading import Thread
from typing import Protocol, TypeVar, TypeVarTuple

T = TypeVar("T")
Args = TypeVarTuple("Args")


class Worker(Protocol):
    """Runs a pure function off the event loop."""

    def __call__(self, function: Callable[[*Args], T], *args: *Args) -> Awaitable[T]: ...


async def in_thread(function: Callable[[*Args], T], *args: *Args) -> T:
    future: Future[T] = Future()

    def work() -> None:
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(function(*args))
            except Exception as error:
                future.set_exception(error)

    Thread(target=work, daemon=True).start()
    return await asyncio.wrap_future(future)
