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
        written: dict[str, bytes] = {}
        try:
            while self._wanted:
                self._wanted = False
                files = await self._store.read(_files, self._settings.board.name, self._settings.today())
                if changed := {name: data for name, data in files.items() if written.get(name) != data}:
                    await in_thread(_replace_all, self._folder, changed)
                    # Look again: another process may have written newer figures, which ours just covered.
                    written, self._wanted = files, True
        except (OSError, StoreError) as error:
            log.error("the bulletins in %s were not rewritten: %s", self._folder, error)


def rewrite_now(db: Connection, folder: Path, settings: Settings) -> None:
    """For a command. Raises OSError."""
    _replace_all(folder, _files(db, settings.board.name, settings.today()))


def _files(db: Connection, board: str, today: date) -> dict[str, bytes]:
    return bulletins(board, today, scores.every_table(db, today), scores.hall_of_fame(db, today, _HONOURS))


def _replace_all(folder: Path, files: dict[str, bytes]) -> None:
    for name, data in files.items():
        write_whole(folder / name, data)
