"""Work that a process does in the background, where no caller waits to be told of a fault."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

from door.errors import Failure
from door.log import log
from door.store.errors import Refused, TakenOver

Work = Callable[[], Coroutine[Any, Any, object]]

_RETRY_SECONDS = 5


class Background:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._running: dict[object, asyncio.Task[None]] = {}
        self._timers: dict[object, asyncio.TimerHandle] = {}
        self._again: dict[object, Work] = {}
        self._stopped = False

    def do(self, name: object, work: Work, within: float = 0) -> None:
        """No later than this, and once however often it is asked for. Work of one name never overlaps."""
        if self._stopped:
            return
        if name in self._timers:
            if within and self._timers[name].when() <= self._loop.time() + within:
                return
            self._timers.pop(name).cancel()
        if within:
            self._timers[name] = self._loop.call_later(within, self.do, name, work)
        elif name in self._running:
            self._again[name] = work
        else:
            self._running[name] = self._loop.create_task(self._run(name, work))

    async def idle(self) -> None:
        """Wait for the work in hand, but for none that is on a timer."""
        while self._running:
            await asyncio.wait(list(self._running.values()))

    def stop(self) -> None:
        self._stopped = True
        for timer in self._timers.values():
            timer.cancel()
        for task in self._running.values():
            task.cancel()

    async def _run(self, name: object, work: Work) -> None:
        try:
            await work()
        except (Refused, TakenOver):
            pass  # whatever it was for has gone
        except Failure as failure:
            log.error("%s", failure)
            self.do(name, work, _RETRY_SECONDS)
        except Exception:
            log.exception("work on the tables failed")
        finally:
            del self._running[name]
            if name in self._again:
                self.do(name, self._again.pop(name))
