"""Where a process does its searching and solving."""

import asyncio
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from door.workers.threads import Args, T, Worker, in_thread

Problem = TypeVar("Problem", bound=Hashable)


class BotPool:
    def __init__(
        self, bots: Worker = in_thread, solver: Worker = in_thread, reviews: Worker = in_thread
    ) -> None:
        """Each has a worker of its own, so that no bot's turn or round's verdict waits on other work."""
        self.busy = 0  # searches at work or waiting their turn
        self._bots = bots
        self._solver = solver
        self.review = reviews
        self._solutions: dict[Hashable, asyncio.Future[Any]] = {}

    async def think(self, function: Callable[[*Args], T], *args: *Args) -> T:
        self.busy += 1
        try:
            return await self._bots(function, *args)
        finally:
            self.busy -= 1

    def start_solving(self, solve: Callable[[Problem], T], problem: Problem) -> asyncio.Future[T]:
        """Solutions are kept while the process lasts, so this is for problems of which there are few."""
        known = self._solutions.get((solve, problem))
        if known is None or (known.done() and (known.cancelled() or known.exception())):
            known = self._solutions[solve, problem] = asyncio.ensure_future(self._solver(solve, problem))
        return known

    async def solved(self, solve: Callable[[Problem], T], problem: Problem) -> T:
        solving = self.start_solving(solve, problem)
        return solving.result() if solving.done() else await asyncio.shield(solving)
