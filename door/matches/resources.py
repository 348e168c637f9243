"""What a match needs from its process."""

from collections.abc import Callable
from random import Random

from door.clock import Clock
from door.matches.kind import Games, scorebook_of
from door.settings import Settings
from door.store.threads import Store
from door.workers.bot_pool import BotPool


class Resources:
    def __init__(
        self,
        store: Store,
        bot_pool: BotPool,
        settings: Callable[[], Settings],
        clock: Clock,
        shuffler: Random,
        games: Games,
        scored: Callable[[], None] = lambda: None,
    ) -> None:
        self.store = store
        self.bot_pool = bot_pool
        self.settings = settings  # they can be reloaded
        self.clock = clock
        self.shuffler = shuffler
        self.games = games
        self.scorebook = scorebook_of(games)
        self.scored = scored  # a score table has changed
