"""Keeps the bulletin files up to date, in the background."""

import asyncio
from datetime import date
from pathlib import Path
from sqlite3 import Connection

from door.files import write_whole
from door.log import log
from door.screens.bulletins.pages import bulletins
from door.settings import Settings
from door.store import scores
from door.store.errors import StoreError
from door.store.threads import Store
from door.workers.threads import in_thread

_HONOURS = 36  # a year of months


class Bulletins:
    def __init__(self, folder: Path, settings: Settings, store: Store) -> None:
        self._folder = folder
        self._settings = settings
        self._store = store
        self._wanted = False
        self._task: asyncio.Task[None] | None = None

    def update(self) -> None:
        self._wanted = True
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._rewrite())

    async def finished(self) -> None:
        if self._task:
            await self._task

    async def _rewrite(self) -> None:
        try:
            while self._wanted:
                self._wanted = False
                files = await self._store.read(contents, self._settings.board.name, self._settings.today())
                if await in_thread(write_changed, self._folder, files):
                    # Look again: another process may have written newer figures, which ours just covered.
                    self._wanted = True
        except (OSError, StoreError) as error:
            log.error("the bulletins in %s were not rewritten: %s", self._folder, error)


def contents(db: Connection, board: str, today: date) -> dict[str, bytes]:
    return bulletins(board, today, scores.every_table(db, today), scores.hall_of_fame(db, today, _HONOURS))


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
