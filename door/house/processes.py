"""Search in worker processes, for the server. They die with it, however it dies."""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool

from door.house.threads import Args, T, in_thread
from door.log import log


class Processes:
    def __init__(self, count: int) -> None:
        self._count = count
        self._pool: ProcessPoolExecutor | None = None

    async def __call__(self, function: Callable[[*Args], T], *args: *Args) -> T:
        pool = self._pool
        try:
            if pool is None:
                # Spawned, because a forked worker would hold every caller's socket open.
                context = multiprocessing.get_context("spawn")
                pool = self._pool = ProcessPoolExecutor(self._count, context, _start_worker)
            return await asyncio.wrap_future(pool.submit(function, *args))
        except (BrokenProcessPool, OSError) as error:
            if pool is self._pool:
                log.warning("a worker process failed, and the next job will start another: %s", error)
                self._discard()
            return await in_thread(function, *args)

    def _discard(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
        self._pool = None

    def close(self) -> None:
        """A job takes a fraction of a second, so the ones in hand may finish."""
        if self._pool:
            self._pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then stops us
    if sys.platform != "win32":
        os.nice(19)  # keys come first
    threading.Thread(target=_die_with_server, daemon=True).start()


def _die_with_server() -> None:
    server = multiprocessing.parent_process()
    assert server
    server.join()
    os._exit(0)
