"""Today's Gazette and the score tables, for a visitor to the web port who has not signed in."""

import asyncio
import gzip
from datetime import date

from door.gazette import issue
from door.gazette.reporting import DAY
from door.lobby import bulletins
from door.lobby.forms import GAZETTE, SCORES
from door.log import log
from door.play.services import Services
from door.settings import Settings
from door.store import database
from door.store.errors import StoreError
from door.ui import document
from door.ui.step import Link
from door.workers.threads import in_thread

PATHS = {f"/{link.address}" for link in (GAZETTE, SCORES)}
STYLE_NAME = "document.css"

_FRESH_SECONDS = 2
_HOUSE_SECONDS = 5
_LINKS = (Link("Play", "./"), GAZETTE, SCORES)

Edition = dict[str, tuple[bytes, bytes]]  # by path: the page, and the same zipped


class PublicPages:
    """However many ask, the store is read once in two seconds at most, and never while nobody asks."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._latest: asyncio.Task[Edition] | None = None
        self._stale_at = 0.0

    def edition(self) -> asyncio.Task[Edition]:
        """It is empty if the store cannot be read."""
        if not self._latest or (self._latest.done() and self._services.clock.steady() >= self._stale_at):
            self._latest = asyncio.create_task(self._make())
        return self._latest

    async def _make(self) -> Edition:
        services = self._services
        try:
            today = services.clock.today()
            unplayed = await services.store.read(issue.unplayed_by_house, services.games, today)
            if playing := [services.house.play(game, today - DAY) for game in unplayed]:
                await asyncio.wait(playing, timeout=_HOUSE_SECONDS)
            return await in_thread(self._read, services.settings, today)
        except StoreError as error:
            log.error("%s", error)
            return {}
        finally:
            self._stale_at = services.clock.steady() + _FRESH_SECONDS

    def _read(self, settings: Settings, today: date) -> Edition:
        """On a connection of its own, so that no caller's read queues behind a visitor's."""
        services, board = self._services, settings.board.name
        with database.opened(settings.store_path) as db:
            paper = bulletins.public_paper(db, settings, services.clock)
            tables = bulletins.public_tables(db, services.scorebook, board, today)
        pages = {
            f"/{link.address}": document.as_html(title, held, style_at=STYLE_NAME, links=_LINKS)
            for link, title, held in (
                (GAZETTE, f"{paper.name}: {paper.dateline}", [paper]),
                (SCORES, f"{bulletins.heading(board)}: scores", tables),
            )
        }
        return {path: (page, gzip.compress(page)) for path, page in pages.items()}
