"""The web page's way in: its first screen, and forms that a password manager can fill and save."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from ansi.keys import ESC
from door.lobby.accounts import NO_PLAYER, NOT_THE_SAME, Accounts, looks_like_a_code
from door.lobby.title import line_warning, title_page
from door.play import table_codes
from door.play.session import Session
from door.store import names, passwords
from door.store.errors import Refused
from door.store.players import Player
from door.ui import parts
from door.ui.page import Page
from door.ui.step import Choice, Link, Step

_Screen = Callable[[], Awaitable[object]]

GAZETTE, SCORES = Link("Today's Gazette", "gazette"), Link("Scores", "scores")

_ABOUT = "Play alone, against bots or against other people. As a guest you can start at once."
_ABOUT_WITHOUT_GUESTS = "Play alone, against bots or against other people."
_NAME = parts.Field("Name", "username", names.LONGEST)


def _password(label: str, purpose: str) -> parts.Field:
    return parts.Field(label, purpose, passwords.LONGEST)


class Forms:
    def __init__(self, session: Session, accounts: Accounts) -> None:
        self._session = session
        self._accounts = accounts
        self._name = ""  # as last typed, which goes with the visitor from form to form
        self._invitation = ""

    async def log_in(self) -> None:
        session = self._session
        self._invitation = await table_codes.greeting(session)
        while not session.name:
            room = session.services.settings.room
            choices: list[Choice[_Screen]] = [Choice("S", "Sign in", self._sign_in)]
            if room.guests:
                choices.insert(0, Choice("G", "Play as a guest", self._be_guest, main=not self._invitation))
            if room.registration:
                choices.append(Choice("R", "Register", self._register, main=True))
            as_guest = room.guests and not self._invitation  # a guest cannot take a seat
            about = parts.Text(_ABOUT if as_guest else _ABOUT_WITHOUT_GUESTS, centred=True)
            page = Page(*title_page(session, self._invitation).parts(), about)
            links = (GAZETTE, SCORES) if room.guests else ()
            await self._follow(await session.ask(Step(page, "Welcome.", choices, home=True, links=links)))

    async def register(self) -> None:
        await self._follow(self._register)

    async def change_password(self, player: Player) -> bool:
        changed = False

        async def send(_: str, old: str, new: str, again: str) -> None:
            nonlocal changed
            if new != again:
                raise Refused(NOT_THE_SAME)
            await self._accounts.prove(player, old)
            await self._accounts.set_password(player, new)
            changed = True

        fields = [
            _NAME._replace(value=player.name, fixed=True),
            _password("Your password now", "current-password"),
            _password("New password", "new-password"),
            _password("The new password again", "new-password"),
        ]
        await self._fill("Change password", fields, send)
        return changed

    @staticmethod
    async def _follow(screen: object) -> None:
        """A form may lead to another."""
        while callable(screen):
            screen = await screen()

    async def _be_guest(self) -> None:
        if self._session.services.settings.room.guests:  # the screen may have stood since before a reload
            self._accounts.be_guest()

    async def _sign_in(self) -> _Screen | None:
        accounts, room = self._accounts, self._session.services.settings.room

        async def send(name: str, password: str) -> None:
            if account := await accounts.find(name):
                if not password:
                    raise Refused("Give your password too.")
                if not await accounts.sign_in(account, password):
                    raise Refused("Wrong password.")
            elif looks_like_a_code(name):
                await accounts.sign_in_by_code(name)
            else:
                raise Refused(f"{NO_PLAYER} If you are new, register." if room.registration else NO_PLAYER)

        others: list[Choice[_Screen | None]] = []
        if room.registration:
            others.append(Choice("R", "Register", self._register))
        if room.link_codes:
            others.append(Choice("C", "Use a code", self._use_code))
        return await self._fill("Sign in", [_NAME, _password("Password", "current-password")], send, others)

    async def _register(self) -> _Screen | None:
        async def send(name: str, password: str, again: str) -> None:
            await self._accounts.check_new_name(name)
            if password != again:
                raise Refused(NOT_THE_SAME)
            await self._accounts.register(name, password)

        fields = [
            _NAME,
            _password("Password", "new-password"),
            _password("The password again", "new-password"),
        ]
        return await self._fill("Register", fields, send, [Choice("S", "Sign in", self._sign_in)])

    async def _use_code(self) -> _Screen | None:
        field = parts.Field("The code from your board's options", "one-time-code", names.LONGEST)
        return await self._fill("Use a code", [field], self._accounts.sign_in_by_code)

    async def _fill(
        self,
        title: str,
        fields: Sequence[parts.Field],
        send: Callable[..., Awaitable[None]],
        others: Sequence[Choice[_Screen | None]] = (),
    ) -> _Screen | None:
        """Until `send` takes the fields, or the caller goes back, or to one of the `others`."""
        session, refusal = self._session, ""
        page = partial(self._page, title, fields)
        choices = [*others, Choice(ESC, "Back", None)]
        while isinstance(
            answer := await session.read_form(Step(page(), f"{title}.", choices, help=""), refusal), list
        ):
            if fields[0] is _NAME:
                self._name = answer[0]
            session.show(page(busy=True), "One moment...")
            try:
                await send(*answer)
            except Refused as refused:
                refusal = self._accounts.noted(refused)
            else:
                return None
        return answer

    def _page(self, title: str, fields: Sequence[parts.Field], *, busy: bool = False) -> Page:
        filled = [field._replace(value=self._name) if field is _NAME else field for field in fields]
        return Page(
            parts.Title(title),
            parts.Text(self._invitation, "bright"),
            parts.Form(filled, title, busy),
            parts.Text(line_warning(self._session), "label"),
        )
