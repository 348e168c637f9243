"""What every screen is handed: the dialogue with a caller, who they are, and the process's services."""

import asyncio
from collections.abc import Awaitable, Callable, Collection
from datetime import date
from functools import cached_property
from sqlite3 import Connection
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, Protocol, TypeVar
from weakref import proxy

from ansi.frame import Strip
from ansi.keys import ENTER
from door.calls.call import Call
from door.lines.endings import Ending
from door.lines.line import Way
from door.log import log
from door.play.services import Services
from door.settings import Settings
from door.store import players
from door.store.errors import Lost, StoreError
from door.store.players import Player
from door.ui import art, parts
from door.ui.dialogue import Dialogue
from door.ui.page import Page
from door.ui.preferences import Preferences
from door.ui.step import Choice, Step

if TYPE_CHECKING:
    from door.play.waiting import WaitingTables

P = ParamSpec("P")
T = TypeVar("T")


class AccountScreens(Protocol):
    async def register(self, session: "Session") -> None: ...

    async def change_password(self, session: "Session", player: Player) -> bool: ...


class KeptSignIn(Protocol):
    """What a browser keeps between calls."""

    async def stay_signed_in(self, session: "Session") -> None: ...

    def sign_out(self) -> None: ...


class Session(Dialogue):
    def __init__(self, services: Services, call: Call, encoding: str, *, ansi: bool = True) -> None:
        super().__init__(call, encoding, ansi=ansi)
        self.services = services
        self.player: Player | None = None  # None for a guest
        self.account_screens: AccountScreens | None = None  # None where a board vouches for the caller
        self.browser: KeptSignIn | None = None
        self.level = 0  # the drop file's security level
        self.wrong_passwords = 0
        self.on_register: Callable[[], None] | None = None  # a guest has become a player in mid-call
        self.on_takeover: Callable[[Call], None] = lambda older: None
        self.help_books = services.help_books
        self._doing = "at the title"
        self._chosen: dict[str, Any] = {}  # on this call, perhaps before signing in
        games = services.settings.games
        self.preferences = Preferences(animations=games.animations, mouse=games.mouse)

    @property
    def player_id(self) -> int | None:
        return self.player.id if self.player else None

    @property
    def doing(self) -> str:
        """For the list of who is on, as in "reading the scores". Every caller can read it."""
        return self._doing

    @doing.setter
    def doing(self, words: str) -> None:
        if words != self._doing:
            self._doing = words
            self.services.room.update(self)

    @property
    def is_sysop(self) -> bool:
        """As far as this process has heard."""
        return self.is_sysop_by(self.services.settings, self.services.room.orders.sysops)

    def is_sysop_by(self, settings: Settings, accounts: Collection[int]) -> bool:
        """Only the board can start a door, but any local program can call a node port. So a level counts
        for a door alone, and an account's right where its own password led here over an encrypted line.
        """
        line, player = self.call.line, self.player
        if line.way is Way.DOOR:
            return 0 < settings.door.sysop_level <= self.level
        by_password = self.account_screens and player and not player.linked
        return bool(by_password and line.encrypted and player and player.id in accounts)

    def now(self) -> float:
        return self.services.clock.now()

    def today(self) -> date:
        return self.services.clock.today()

    async def sign_in(self, player: Player) -> None:
        self.player = player
        self.call.who = self.call.who._replace(name=player.name, player=player.id)
        if older := self.services.room.claim(player.id, self):
            self.on_takeover(older)
        self.name = player.name
        self.preferences = self.preferences.updated(player.preferences)
        await self.prefer(**self._chosen)

    @property
    def may_register(self) -> bool:
        return bool(self.account_screens and not self.player and self.services.settings.room.registration)

    async def register(self) -> bool:
        """Let a guest who `may_register` do so. Returns whether they are now a player."""
        assert self.account_screens and self.on_register
        await self.account_screens.register(self)
        if self.player:
            self.on_register()
            if self.browser:
                await self.browser.stay_signed_in(self)
            self.notify(f"Welcome, {self.name}. From now on your games are kept.")
        return self.player is not None

    async def end(self, ending: Ending, farewell: str | None = None) -> None:
        """From the call's own task, which goes no further."""
        self.call.hang_up(ending, farewell)
        await asyncio.sleep(0)  # where the hang-up arrives

    @cached_property
    def waiting(self) -> "WaitingTables":
        from door.play.waiting import WaitingTables  # not before a door's first screen

        return WaitingTables(proxy(self), self.services)  # no cycle, so an ended call is freed at once

    def picture(self, name: str) -> tuple[Strip, ...]:
        return art.picture(self.services.pictures[name], self.services.settings.games.art)

    async def prefer(self, **changes: Any) -> None:
        self._chosen |= changes
        self.preferences = self.preferences._replace(**changes)
        if self.player and (stored := self.player.preferences | changes) != self.player.preferences:
            # Only what the player chose is stored, so that the sysop's defaults still reach the rest.
            await self.write(players.set_preferences, self.player, stored)
            self.player = self.player._replace(preferences=stored)

    async def read(self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kw: P.kwargs) -> T:
        return await self.retrying(lambda: self.services.store.read(query, *args, **kw))

    async def write(self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kw: P.kwargs) -> T:
        return await self.retrying(lambda: self.services.store.write(query, *args, **kw))

    async def retrying(self, action: Callable[P, Awaitable[T]], *args: P.args, **kw: P.kwargs) -> T:
        """For whatever uses the store. While that is at fault the caller may try again, or hang up."""
        while True:
            try:
                return await action(*args, **kw)
            except StoreError as error:
                await self._offer_retry(error)

    async def notice(self, title: str, text: str) -> None:
        await self.pause(message(title, text), self.worded("Press Enter."))

    async def _offer_retry(self, error: StoreError) -> None:
        log.error("%s", error)
        safe = (
            "Nothing more can be saved"
            if isinstance(error, Lost)
            else "Everything you have seen so far is saved"
        )
        text = f"Sorry: {error.cause}. {safe}, and the sysop's log has the cause."
        choices = [Choice(ENTER, "Try again", True), Choice("Q", "Quit", False)]
        self.call.drop_keys()
        if not await self.ask(Step(message("A hitch", text), "Try again?", choices, help="")):
            raise error


def message(title: str, text: str) -> Page:
    return Page(parts.Title(title), parts.Space(), parts.prose(text, centred=True), parts.Space())
