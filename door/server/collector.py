"""Paces the garbage collector, which stops every caller for as long as it runs.

Left to itself it counts allocations less frees, so on a steady server it seldom starts, and then has
100 ms of young objects to look at. And it goes through all the old ones whenever they have grown by a
quarter, which with thousands of callers is far worse. Play leaves no cycles; a call that has ended does.

So young objects are collected in small lots. While that finds nothing, most lots are passed to the old
generation as they are, and any cycle among them waits for the next full collection.
"""

import asyncio
import gc
import time

_THRESHOLDS = (20_000, 1, 2**30)  # the last leaves full collections to us
_YOUNG_SECONDS = 0.05
_TRUSTING_SECONDS = 0.35  # after a young collection that found nothing
_FEWEST_ENDED = 100
_REST = 200  # times as long as a full collection took, so that under 1 key in 100 meets one


class Collector:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._open = self._ended = 0
        self._rested_at = 0.0
        gc.collect()
        gc.set_threshold(*_THRESHOLDS)
        self._loop.call_later(_YOUNG_SECONDS, self._collect)

    def line_closed(self, still_open: int) -> None:
        self._open, self._ended = still_open, self._ended + 1

    def _collect(self) -> None:
        start = time.monotonic()
        # A full collection costs by the lines that are open, and gains by those that have ended.
        if self._ended >= _FEWEST_ENDED + 2 * self._open and start >= self._rested_at:
            gc.collect()
            self._ended, self._rested_at = 0, start + _REST * (time.monotonic() - start)
        if gc.collect(1):
            self._loop.call_later(_YOUNG_SECONDS, self._collect)
        else:
            self._loop.call_later(_TRUSTING_SECONDS, self._pass_on)

    def _pass_on(self) -> None:
        gc.freeze()
        gc.unfreeze()  # which puts everything in the old generation, and takes no time
        self._loop.call_later(_YOUNG_SECONDS, self._collect)
