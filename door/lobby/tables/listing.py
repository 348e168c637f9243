"""The list of tables. It keeps itself up to date, and a table keeps its key while it does."""

import asyncio
from enum import Enum, auto
from functools import partial
from sqlite3 import Connection
from typing import NamedTuple

from ansi.keys import ENTER, ESC, LEFT, RIGHT
from door.lobby.tables.looking import changes, keep_looking
from door.matches.kind import for_tables
from door.play import table_text, waiting
from door.play.session import Session
from door.play.visit import NO_GUESTS
from door.store.tables import chat, reading
from door.store.tables.model import Need, Stage, Table
from door.ui import parts
from door.ui.page import Page, offer
from door.ui.step import Choice, Step
from door.ui.wording import worded

_KEYS = "123456789"
_PLAYERS = 54
_RESTING_SECONDS = 2  # for a key whose table has gone: a finger may be on its way to it
_NEEDS = {
    Need.TURN: "Your turn",
    Need.INVITED: "You are invited",
    Need.READY: "Ready to start",
    Need.DECLINED: "Declined",
    Need.RESULT: "See the result",
}
_NONE_YET = (
    "No table is open. [Press *N* and then *Enter*|Touch *New table*] to open one.",
    "You need not wait for company: a table outlives your call. Whoever calls next can sit down, "
    "and you each take a turn when you are on. If you are on together, it is live.",
)


class Show(Enum):
    ALL = "Tables"
    TO_WATCH = "Tables to watch"
    WAITING = "Waiting for you"
    FINISHED = "Your finished tables"


class Selection(NamedTuple):
    """Which tables are listed."""

    show: Show
    page: int = 0


class Command(Enum):
    NEW = auto()
    NEXT_WAITING = auto()
    FIND = auto()
    UNMUTE = auto()
    BACK = auto()


Answer = Table | Selection | Command


class _Found(NamedTuple):
    page: reading.Page
    needs: list[tuple[int, Need]]
    has_muted: bool
    has_finished: bool


class Listing:
    def __init__(self, session: Session, selection: Selection) -> None:
        self._session = session
        self._me = session.player_id
        self._games = session.services.games
        self._selection = selection
        self._linked = list(session.waiting.codes)
        self._more = self._has_muted = self._has_finished = False
        self._keyed: dict[str, Table] = {}
        self._spare_keys = list(_KEYS)

    async def ask(self) -> Answer:
        session = self._session
        with changes(session) as changed:
            self._take(await session.read(_find, self._me, self._selection, self._linked))
            session.waiting.withdraw_notices()
            if not self._keyed and self._selection.page:
                return self._selection._replace(page=0)
            if not self._keyed and self._selection.show is Show.WAITING:
                return Command.BACK
            session.waiting.at_the_list = True
            try:
                with keep_looking(changed, partial(self._look, changed)):
                    answer: Answer = await session.ask(self._step)
            finally:
                session.waiting.at_the_list = False
        return answer

    async def _look(self, changed: asyncio.Event) -> None:
        store = self._session.services.store
        whole = self._take(await store.read(_find, self._me, self._selection, self._linked))
        self._session.waiting.withdraw_opening()
        self._session.call.wake()
        if not whole:
            await asyncio.sleep(_RESTING_SECONDS)
            changed.set()

    def _take(self, found: _Found) -> bool:
        """Returns whether there was a key for every table. One that has just been freed is not used."""
        tables = {each.id: each for each in found.page.tables}
        staying = {key: tables.pop(old.id) for key, old in self._keyed.items() if old.id in tables}
        new = dict(zip(self._spare_keys, tables.values(), strict=False))
        self._spare_keys = [
            *self._spare_keys[len(new) :],
            *(key for key in self._keyed if key not in staying),
        ]
        self._keyed = dict(sorted((staying | new).items()))
        self._more, self._has_muted, self._has_finished = found.page.more, found.has_muted, found.has_finished
        self._session.waiting.note(found.needs)
        return len(new) == len(tables)

    def _step(self) -> Step[Answer]:
        choices: list[Choice[Answer]] = [offer(self._item(*each), each[1]) for each in self._keyed.items()]
        return Step(
            self.scene(),
            self._prompt(),
            [*choices, *self._other_choices()],
            help=table_text.HELP,
            why_not=lambda key: NO_GUESTS if key == "N" and not self._me else None,
        )

    def _other_choices(self) -> list[Choice[Answer]]:
        show, page = self._selection
        long = self._more or page > 0
        choices: list[Choice[Answer]] = []
        if self._me:
            choices.append(Choice("N", "" if show is Show.WAITING else "New table", Command.NEW, main=True))
        if self._session.waiting.needs:
            choices.append(Choice(waiting.NEXT_KEY, "" if long else waiting.NEXT_LABEL, Command.NEXT_WAITING))
        if self._more:
            choices += [Choice(*key, Selection(show, page + 1)) for key in (("M", "More"), (RIGHT, ""))]
        if page:
            choices += [Choice(*key, Selection(show, page - 1)) for key in (("P", "Previous"), (LEFT, ""))]
        if show is Show.ALL:
            choices.append(Choice("W", "Watch" if long else "", Selection(Show.TO_WATCH)))
        elif self._me:
            choices.append(Choice("T", "All tables", Selection(Show.ALL)))
        if self._has_finished and show is Show.ALL:
            choices.append(Choice("E", "Ended", Selection(Show.FINISHED)))
        choices.append(
            Choice("F", "" if show is Show.WAITING else "Find" if long else "Find by code", Command.FIND)
        )
        if self._has_muted:
            choices.append(Choice("U", "Unmute", Command.UNMUTE))
        onward = "Not now" if show is Show.WAITING else "Menu"  # the Gazette may come first
        return [*choices, Choice(ENTER, onward, Command.BACK), Choice(ESC, "", Command.BACK)]

    def _prompt(self) -> str:
        if self._selection.show is Show.WAITING:
            by_keys = "Press a table's number to go there. Enter leaves it for later."
            return self._session.worded(by_keys, "Choose a table.")
        if not self._me:
            return "Choose a game to watch." if self._keyed else NO_GUESTS
        if self._keyed:
            return self._session.worded("Choose a table, or press N to open your own.", "Choose a table.")
        return self._session.worded("Press N to open a table.", "Open a table.")

    def scene(self) -> Page:
        show, page = self._selection
        title = parts.Title(show.value, f"Page {page + 1}" if page or self._more else "")
        if self._keyed or show is Show.WAITING:
            return Page(title, parts.Menu([self._item(*each) for each in self._keyed.items()], "tall", _KEYS))
        texts = _NONE_YET if show is Show.ALL else ("No game is being played just now.",)
        art = parts.Picture(self._session.picture(for_tables(self._games)[0].key))
        return Page(
            title,
            art,
            *(parts.prose(worded(text, by_touch=self._session.by_touch), centred=True) for text in texts),
        )

    def _item(self, key: str, table: Table) -> parts.Item:
        seat, hue = table.seat_of(self._me), self._games[table.game].hue
        item = parts.Item(key, self._players(table), self._about(table), hue, self._verb(table))
        if seat:
            return item._replace(state="waiting" if seat.need else "")
        return item._replace(state="open" if table.open_seats else "")

    def _players(self, table: Table) -> str:
        return table_text.players(table, self._me, _PLAYERS)

    def _about(self, table: Table) -> str:
        terms = table_text.terms(table, self._games[table.game])
        on = ", on now" if any(seat.here for seat in table.seats if seat.human) else ""
        return f"{terms}. Table {table.id}, {table_text.progress(table)}{on}."

    def _verb(self, table: Table) -> str:
        seat = table.seat_of(self._me)
        if not seat:
            return "Sit down" if table.open_seats else "Watch"
        if seat.need:
            return _NEEDS[seat.need]
        if table.stage is Stage.OVER:
            return "See the result"
        if seat.finished:
            return "Standings" if table.duel else "Watch"
        return "Your seat" if table.stage is Stage.FORMING else "Their turn"


def _find(db: Connection, me: int | None, selection: Selection, linked: list[int]) -> _Found:
    start, count = selection.page * len(_KEYS), len(_KEYS)
    needs, finished = reading.needs_of(db, me) if me else [], reading.finished(db, me)
    if selection.show is Show.ALL:
        page = reading.listing(db, me, start, count, linked)
    elif selection.show is Show.TO_WATCH:
        page = reading.page_of(db, reading.to_watch(db, start + count + 1), start, count)
    elif selection.show is Show.FINISHED:
        page = reading.page_of(db, finished, start, count)
    else:
        page = reading.page_of(db, dict(needs), start, count)
    return _Found(page, needs, bool(me and chat.muted_by(db, me)), bool(finished))
