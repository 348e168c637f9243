"""Where a process does its searching and solving."""

import asyncio
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from door.workers.threads import Args, T, Worker, in_thread

if TYPE_CHECKING:
    from engine.demented.solver import Pattern, Solution


class BotPool:
    def __init__(
        self, bots: Worker = in_thread, solver: Worker = in_thread, reviews: Worker = in_thread
    ) -> None:
        """Each has a worker of its own, so that no bot's turn or round's verdict waits on other work."""
        self.busy = 0  # searches at work or waiting their turn
        self._bots = bots
        self._solver = solver
        self.review = reviews
        self._solutions: dict[Pattern, asyncio.Future[Solution]] = {}

    async def think(self, function: Callable[[*Args], T], *args: *Args) -> T:
        self.busy += 1
        try:
            return await self._bots(function, *args)
        finally:
            self.busy -= 1

    def start_solving(self, blue: Sequence[str]) -> "asyncio.Future[Solution]":
        """Nothing is done if the pattern of these blue cards is known."""
        from engine.demented import solver  # not before the door's first screen

        pattern = solver.pattern_of(blue)
        known = self._solutions.get(pattern)
        if known is None or (known.done() and (known.cancelled() or known.exception())):
            known = self._solutions[pattern] = asyncio.ensure_future(self._solver(solver.solve, pattern))
        return known

    async def solved(self, blue: Sequence[str]) -> "Solution":
        solving = self.start_solving(blue)
        return solving.result() if solving.done() else await asyncio.shield(solving)
