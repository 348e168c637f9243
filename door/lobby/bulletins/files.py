"""Keeps the bulletin files up to date, in the background."""

import asyncio
from collections.abc import Callable
from datetime import date
from pathlib import Path
from sqlite3 import Connection

from door.clock import Clock
from door.files import write_whole
from door.lobby.bulletins.pages import bulletins
from door.log import log
from door.settings import Settings
from door.store import ratings, scores
from door.store.errors import StoreError
from door.store.standings import GAMES
from door.store.threads import Store
from door.workers.threads import in_thread

_HONOURS = 36  # a year of months
_REST_SECONDS = 0.1  # between rewrites, however many calls and games end
_LOOK_SECONDS = 60


class Bulletins:
    """Once it has been asked, it also looks every minute, and so sees midnight with nobody calling."""

    def __init__(self, store: Store, clock: Clock, settings: Callable[[], Settings]) -> None:
        self._store = store
        self._clock = clock
        self._settings = settings
        self._wanted = False
        self._task: asyncio.Task[None] | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._rest_until = 0.0
        self._fault = ""

    def update(self) -> None:
        self._wanted = True
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._keep_up())

    async def close(self) -> None:
        """Finish what has been asked for."""
        if self._task:
            await self._task
        if self._timer:
            self._timer.cancel()

    async def _keep_up(self) -> None:
        loop = asyncio.get_running_loop()
        while self._wanted:
            await asyncio.sleep(self._rest_until - loop.time())
            self._wanted, self._rest_until = False, loop.time() + _REST_SECONDS
            await self._rewrite(self._settings())
        if self._timer:
            self._timer.cancel()
        self._timer = loop.call_later(_LOOK_SECONDS, self.update)

    async def _rewrite(self, settings: Settings) -> None:
        if not (folder := settings.games.bulletins):
            return
        try:
            while True:  # until a look changes nothing: ours may have covered another process's newer figures
                files = await self._store.read(contents, settings.board.name, self._clock.today())
                if not await in_thread(write_changed, folder, files) or self._wanted:
                    break
            self._fault = ""
        except (OSError, StoreError) as error:
            fault = getattr(error, "strerror", None) or str(error)
            if fault != self._fault:
                log.error("the bulletins in %s were not rewritten: %s", folder, fault)
            self._fault = fault


def contents(db: Connection, board: str, today: date) -> dict[str, bytes]:
    tables, hall = scores.every_table(db, today), scores.hall_of_fame(db, today, _HONOURS)
    return bulletins(board, today, tables, hall, {game: ratings.top(db, game) for game in GAMES})


def write_changed(folder: Path, files: dict[str, bytes]) -> bool:
    """Returns whether any had changed. The rest keep their dates, by which boards tell what is new."""
    changed = [name for name, data in files.items() if _on_disk(folder / name) != data]
    for name in changed:
        write_whole(folder / name, files[name])
    return bool(changed)


def _on_disk(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except OSError:
        return None
