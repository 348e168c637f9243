"""The list of tables. It keeps itself up to date, and a table keeps its key while it does."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from enum import Enum, auto

from ansi import colours
from ansi.frame import WIDTH, Strip, gap, ink, join
from ansi.keys import ENTER, ESC, LEFT, RIGHT
from door.screens.session import Session
from door.screens.tables import told, words
from door.screens.tables.company import HUES
from door.screens.tables.visit import NO_GUESTS, player_id
from door.store.errors import StoreError
from door.store.tables import reading
from door.store.tables.model import Stage, Table, Want
from door.ui import theme
from door.ui.step import Area, Choice, Page, Step

_KEYS = "123456789"
_TOP = 2
_PLAYERS = 54
_WANTS = {
    Want.TURN: "Your turn",
    Want.INVITED: "You are invited",
    Want.DECLINED: "Needs a player",
    Want.RESULT: "See the result",
}
_NONE_YET = (
    "No table is open. Press *N* and then *Enter* to open one.",
    "You need not wait for company: a table outlives your call. Whoever calls next can sit down, "
    "and you each take a turn when you are on. If you are on together, it is live.",
)


class Wish(Enum):
    NEW = auto()
    NEXT_WAITING = auto()
    NEXT_PAGE = auto()
    PREVIOUS_PAGE = auto()
    BACK = auto()


class Listing:
    """One page. With `greeting`, only the tables that wait on the caller, as the first thing they see."""

    def __init__(self, session: Session, page: int = 0, *, greeting: bool = False) -> None:
        self._session = session
        self._me = player_id(session)
        self._page = page
        self._greeting = greeting
        self._more = False
        self._keyed: dict[str, Table] = {}
        self._spare_keys = list(_KEYS)

    @property
    def is_empty(self) -> bool:
        return not self._keyed

    async def look(self) -> None:
        self._take(await self._session.read(reading.listing, self._me, self._page * len(_KEYS), len(_KEYS)))

    async def ask(self) -> Table | Wish:
        changed = asyncio.Event()
        watching = asyncio.create_task(self._keep_looking(changed))
        try:
            with self._session.services.tables.listing(changed.set):
                answer: Table | Wish = await self._session.ask(self._step)
        finally:
            watching.cancel()
        return answer

    async def _keep_looking(self, changed: asyncio.Event) -> None:
        store = self._session.services.store
        while await changed.wait():
            changed.clear()
            before = self._keyed, self._more
            with suppress(StoreError):  # the list stays as it was
                self._take(await store.read(reading.listing, self._me, self._page * len(_KEYS), len(_KEYS)))
            if (self._keyed, self._more) != before:
                self._session.call.stir()

    def _take(self, found: reading.Page) -> None:
        """A key that has just been freed is not given out again at once: a finger may be on its way to it."""
        tables = {each.id: each for each in found.tables if not self._greeting or self._want(each)}
        kept = {key: tables.pop(old.id) for key, old in self._keyed.items() if old.id in tables}
        new = dict(zip(self._spare_keys, tables.values(), strict=False))
        self._spare_keys = [*self._spare_keys[len(new) :], *(key for key in self._keyed if key not in kept)]
        self._keyed = dict(sorted((kept | new).items()))
        self._more = found.more and not self._greeting

    def _want(self, table: Table) -> Want | None:
        seat = table.seat_of(self._me)
        return seat.wants if seat else None

    def _step(self) -> Step[Table | Wish]:
        keyed, waiting = self._keyed, bool(self._session.waiting)
        choices: list[Choice[Table | Wish]] = [
            Choice(
                key,
                f"{self._verb(table)}: {self._players(table)}. {self._about(table)}",
                table,
                in_scene=True,
            )
            for key, table in keyed.items()
        ]
        choices += [Choice("N", "New table", Wish.NEW)] * bool(self._me and not self._greeting)
        choices += [Choice(told.NEXT_KEY, "Next that waits", Wish.NEXT_WAITING)] * waiting
        if self._more:
            choices += [Choice("M", "More", Wish.NEXT_PAGE), Choice(RIGHT, "", Wish.NEXT_PAGE)]
        if self._page:
            choices += [Choice("P", "Previous", Wish.PREVIOUS_PAGE), Choice(LEFT, "", Wish.PREVIOUS_PAGE)]
        choices += [Choice(ENTER, "Menu", Wish.BACK), Choice(ESC, "", Wish.BACK)]
        return Step(
            self._scene(),
            self._prompt(),
            choices,
            (("1-9", "Choose"),) * bool(keyed),
            words.HELP,
            lambda key: NO_GUESTS if key == "N" and not self._me else None,
            lambda: (
                [Area(key, _row_of(key), 0, WIDTH) for key in keyed]
                + [Area(key, _row_of(key) + 1, 0, WIDTH) for key in keyed]
            ),
        )

    def _prompt(self) -> str:
        if self._greeting:
            return "Choose a table, or press Enter for the menu."
        if not self._me:
            return "Choose a game to watch." if self._keyed else NO_GUESTS
        return "Choose a table, or press N to open your own." if self._keyed else "Press N to open a table."

    def _scene(self) -> Page:
        title = "Waiting for you" if self._greeting else "Tables"
        page = f"Page {self._page + 1}" if self._page or self._more else "Play other callers"
        rows = [theme.banner(title, page), *[Strip()] * (_TOP - 1 + 2 * len(_KEYS))]
        for key, table in self._keyed.items():
            rows[_row_of(key) : _row_of(key) + 2] = self._rows(key, table)
        if self._keyed or self._greeting:
            return Page(rows, [f"{title}." + f" {page}." * bool(self._page)])
        texts = _NONE_YET if self._me else ("No game is being played just now.",)
        rows[5:] = [row for text in texts for row in (*theme.paragraph(text, 63, 8), Strip())]
        return Page(rows, [f"{title}.", *map(theme.unstressed, texts)])

    def _rows(self, key: str, table: Table) -> list[Strip]:
        chip = ink(f" {key} ", colours.on(colours.YELLOW, HUES[table.game]))
        verb = self._verb(table)
        action = (
            ink(f"» {verb}", theme.KEY)
            if self._want(table)
            else ink(f"  {verb}", _VERB_COLOURS.get(verb, theme.TEXT))
        )
        players = ink(f" {self._players(table)}", theme.STRONG).left(_PLAYERS + 2)
        return [join(gap(2), chip, players, action), ink(f"      {self._about(table)}", theme.RULE)]

    def _players(self, table: Table) -> str:
        return words.players(table, self._me, _PLAYERS)

    def _about(self, table: Table) -> str:
        return f"{words.terms(table)}. Table {table.id}, {words.progress(table)}."

    def _verb(self, table: Table) -> str:
        if want := self._want(table):
            return _WANTS[want]
        if table.seat_of(self._me):
            return "Your seat" if table.stage is Stage.FORMING else "Their turn"
        return "Sit down" if table.open_seats else "Watch"


_VERB_COLOURS: Mapping[str, int] = {"Sit down": theme.MONEY}


def _row_of(key: str) -> int:
    return _TOP + 2 * _KEYS.index(key)
