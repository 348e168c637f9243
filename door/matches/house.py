"""The house plays each Daily once, in the background, in whichever process first has a use for it."""

import asyncio
from contextlib import suppress
from datetime import date

from door.matches import dailies
from door.matches.listeners import log_bug
from door.matches.resources import Resources
from door.store.dailies import awaiting_house, deal, dealt, note_house
from door.store.errors import StoreError


class House:
    def __init__(self, resources: Resources) -> None:
        self._resources = resources
        self._playing: dict[tuple[str, date], asyncio.Task[None]] = {}

    def play(self, game: str, day: date) -> asyncio.Task[None]:
        """Deal that Daily if nobody has, and store the house's result. All who ask share the task."""
        if (game, day) not in self._playing:
            self._playing[game, day] = asyncio.create_task(self._play(game, day))
        return self._playing[game, day]

    def close(self) -> None:
        for task in self._playing.values():
            task.cancel()

    async def _play(self, game: str, day: date) -> None:
        resources, store = self._resources, self._resources.store
        try:
            with suppress(StoreError):  # the next to ask tries again
                daily = await store.read(dealt, game, day)
                daily = daily or await store.write(deal, resources.scorebook, game, day)
                if not daily.house or (game, day) in await store.read(awaiting_house):
                    match = resources.games[game].match
                    house = await resources.bot_pool.review(dailies.play_house, match, daily)
                    await store.write(note_house, daily, house)
                    resources.scored()
        except Exception as bug:
            log_bug(f"the house could not play the Daily of {day}", bug)
        finally:
            del self._playing[game, day]
