"""Logging in, where no board vouches for the caller: a name and a password, an SSH key, or neither."""

from typing import NamedTuple

from ansi.keys import ESC
from door.calls.journal import Who
from door.labels import fit
from door.lobby.accounts import (
    NO_PLAYER,
    NOT_THE_SAME,
    Accounts,
    PasswordChecker,
    check_new_password,
    looks_like_a_code,
)
from door.lobby.forms import Forms
from door.lobby.title import line_warning, switch_choice, switch_display, title_page
from door.play import table_codes
from door.play.session import Session, message
from door.store import linking, names, passwords, players
from door.store.errors import Refused
from door.ui import parts
from door.ui.page import Page
from door.ui.step import Choice, Step

_BACK = [Choice(ESC, "Back", None)]
_TAKEN = "That name is taken. If it is not yours, press Esc and choose another."
_WRONG = "Wrong password. If this name is not yours, press Esc and choose another."


class SshCredentials(NamedTuple):
    name: str = ""
    password: str = ""  # not yet checked
    fingerprint: str = ""
    kind: str = ""
    proved: bool = False  # the caller has signed with that key, and not only offered it


class Login:
    """A server's account screens: forms on the web page, and prompts on a terminal."""

    def __init__(self) -> None:
        self._checker = PasswordChecker()

    async def log_in(self, session: Session) -> None:
        """Leaves the session signed in, or as a guest's."""
        await self._screens(session).log_in()

    async def log_in_by_ssh(self, shown: SshCredentials, session: Session) -> None:
        """A remembered key, a stored password, or the title like anybody else."""
        key, call = shown.fingerprint, linking.KeyCall(shown.name, session.call.line.origin)
        if shown.proved and (
            player := await session.write(
                linking.sign_in_by_key, key, call.name, session.today(), call.origin
            )
        ):
            await session.sign_in(player)
            return
        await _Prompts(session, Accounts(session, self._checker)).log_in(shown.name, shown.password)
        if session.player and key and await _wants_it_remembered(session, key):
            await session.write(
                linking.remember_key, session.player, key, shown.kind, session.today(), call, shown.proved
            )

    async def register(self, session: Session) -> None:
        await self._screens(session).register()

    async def change_password(self, session: Session, player: players.Player) -> bool:
        return await self._screens(session).change_password(player)

    def _screens(self, session: Session) -> "Forms | _Prompts":
        accounts = Accounts(session, self._checker)
        return Forms(session, accounts) if session.display.page else _Prompts(session, accounts)


async def _wants_it_remembered(session: Session, fingerprint: str) -> bool:
    text = (
        f"You called with the key {fingerprint}. If it is remembered, whoever has it comes straight in "
        "as you. You can forget it again in the options."
    )
    return await session.confirm(message("Your SSH key", text), "Remember this key?", "Yes", "No")


class _Prompts:
    """A terminal is asked for one line at a time."""

    def __init__(self, session: Session, accounts: Accounts) -> None:
        self._session = session
        self._accounts = accounts
        self._title = ""  # of the page behind the prompts, once the caller is past the opening screen

    async def log_in(self, sent_name: str = "", sent_password: str = "") -> None:
        """An SSH client sends a name, and may have stored a password."""
        session, refusal = self._session, ""
        if sent_password and (account := (await session.read(players.look_up, sent_name)).account):
            session.call.who = Who(sent_name, account.player)
            await self._sign_in(sent_name, account, sent_password)
        offered = _fit_to_offer(sent_name)
        notice = await table_codes.greeting(session)
        while not session.name:
            session.call.who = Who()
            step = Step(title_page(session, notice), self._name_prompt(offered), [switch_choice(session)])
            name, refusal = await session.read_line(step, names.LONGEST, refusal), ""
            if name is None:
                await switch_display(session)
                continue
            try:
                await self._take_name(name.strip() or offered)
            except Refused as refused:
                refusal = self._accounts.noted(refused)

    async def register(self) -> None:
        """A guest who turns out to have an account signs in to it."""
        session, refusal, name = self._session, "", ""
        self._title = "Register"
        step = Step(self._page("A name keeps your games, and puts you in the scores."), "Your name:", _BACK)
        while not session.player and (
            name := (await session.read_line(step, names.LONGEST, refusal) or "").strip()
        ):
            refusal = ""
            try:
                if account := await self._accounts.find(name):
                    await self._sign_in(name, account, refusal=_TAKEN)
                else:
                    await self._accounts.check_new_name(name)
                    await self._register(names.checked(name))
            except Refused as refused:
                refusal = self._accounts.noted(refused)

    async def change_password(self, player: players.Player) -> bool:
        self._title, refusal = "Change password", ""
        while old := await self._password("Your password now:", refusal):
            self._show_checking()
            try:
                await self._accounts.prove(player, old)
            except Refused as refused:
                refusal = str(refused)
                continue
            if new := await self._new_password("Choose a new password:"):
                self._show_checking()
                await self._accounts.set_password(player, new)
            return bool(new)
        return False

    def _name_prompt(self, offered: str) -> str:
        guests = self._session.services.settings.room.guests
        if offered:
            return f"Your name (Enter for {offered}{', or type guest' if guests else ''}):"
        return "Your name (or just Enter, to play as a guest):" if guests else "Your name:"

    async def _take_name(self, name: str) -> None:
        accounts = self._accounts
        if names.key(name) in ("", "guest"):
            accounts.be_guest()
        elif account := await accounts.find(name):
            await self._sign_in(names.checked(name), account)
        elif looks_like_a_code(name):
            await accounts.sign_in_by_code(name)
        else:
            await accounts.check_new_name(name)
            await self._offer_to_register(names.checked(name))

    async def _offer_to_register(self, name: str) -> None:
        """The answer is a whole line, so that a password typed blind after a mistyped name does no harm."""
        session = self._session
        guests = session.services.settings.room.guests
        prompt = f"{NO_PLAYER} Register it? (yes, no{', guest' if guests else ''}):"
        step = Step(self._page(f"You typed: {name}"), prompt, _BACK)
        answer = await session.read_line(step, passwords.LONGEST, words=("yes", "no", "guest"))
        match (answer or "no").strip().lower():
            case "y" | "yes":
                await self._register(name)
            case "g" | "guest":
                self._accounts.be_guest(name)
            case "n" | "no" if answer:
                pass
            case _:
                raise Refused(f"{NO_PLAYER} Type it again, and answer yes if you are new.")

    async def _sign_in(
        self, name: str, account: players.Account, stored: str = "", refusal: str = ""
    ) -> None:
        while password := stored or await self._password(f"Password for {name}:", refusal):
            self._show_checking()
            if await self._accounts.sign_in(account, password):
                return
            stored, refusal = "", _WRONG

    async def _register(self, name: str) -> None:
        if password := await self._new_password(f"Choose a password for {fit(name, names.LONGEST)}:"):
            self._show_checking()
            await self._accounts.register(name, password)

    async def _new_password(self, prompt: str) -> str | None:
        refusal = ""
        while password := await self._password(prompt, refusal):
            try:
                check_new_password(password)
            except Refused as refused:
                refusal = str(refused)
                continue
            if (again := await self._password("The same password again:")) == password:
                return password
            refusal = "" if again is None else NOT_THE_SAME
        return None

    async def _password(self, prompt: str, refusal: str = "") -> str | None:
        """None if the caller backs out. A stray Enter is no answer."""
        session = self._session
        step = Step(self._page(line_warning(session)), prompt, _BACK)
        while (typed := await session.read_line(step, passwords.LONGEST, refusal, secret=True)) == "":
            refusal = refusal or "Type the password, or press Esc to go back."
        return typed

    def _show_checking(self) -> None:
        self._session.show(self._page(line_warning(self._session)), "Checking. One moment...")

    def _page(self, notice: str) -> Page:
        if not self._title:
            return title_page(self._session, notice)
        return Page(parts.Title(self._title), parts.Space(), parts.Text(notice, centred=True), parts.Space())


def _fit_to_offer(name: str) -> str:
    try:
        return "" if names.key(name) == "guest" else names.checked(name)
    except Refused:
        return ""
