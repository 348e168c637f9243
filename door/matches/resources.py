"""What a match needs from its process."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from door.clock import Clock
from door.matches.kind import Games, scorebook_of
from door.rankings.scoring import Scorebook
from door.settings import Settings
from door.store.threads import Store
from door.workers.bot_pool import BotPool


class Resources(NamedTuple):
    store: Store
    bot_pool: BotPool
    settings: Callable[[], Settings]  # they can be reloaded
    clock: Clock
    shuffler: Random
    games: Games
    scored: Callable[[], None] = lambda: None  # a score table has changed

    @property
    def scorebook(self) -> Scorebook:
        return scorebook_of(self.games)
