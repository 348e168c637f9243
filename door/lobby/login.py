"""Logging in, where no board vouches for the caller: a name and a password, an SSH key, or neither."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from ansi.keys import ESC
from door.calls import journal
from door.calls.journal import Who
from door.catalog import GAMES
from door.lines.limits import RateLimit
from door.lines.line import Way
from door.lobby.entry import TooManyTries
from door.lobby.title import switch_choice, switch_display, title_page
from door.matches.kind import bot_names
from door.play.session import Session, message
from door.presence.reserved import reserved_as
from door.store import linking, names, passwords, players
from door.store.errors import Banned, Refused
from door.ui.step import Choice, Step

_CODE = re.compile(rf" *{linking.CODE_MARK}(?:[ -]*[A-Za-z0-9]){{12}} *")
_NOT_ENCRYPTED = "{} is not encrypted: never use a password here that you use elsewhere."
_ON_TO_A_TABLE = "Your table is waiting. Give your name, or make one up if you are new."
_HASHES_AT_ONCE = 2  # each takes 16 MiB, and a core for a while
_FIRST_WAIT, _LONGEST_WAIT = 1, 30
_MOST_MISSES = 10_000


class PasswordChecker:
    """Hashes off the event loop, and doubles the wait of whoever keeps getting a password wrong."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._hashers = ThreadPoolExecutor(_HASHES_AT_ONCE)
        self.registrations = RateLimit(0, 3600)
        # By origin as well as account, so that a stranger's guesses cannot keep the owner waiting.
        self._misses: dict[tuple[str, int], tuple[float, float]] = {}  # the last wait, and when it ends

    async def hash(self, password: str) -> str:
        return await self._loop.run_in_executor(self._hashers, passwords.hash_password, password)

    async def renewed(self, password: str, account: players.Account) -> str | None:
        """For `sign_in_account`, once the password has proved right: a stronger hash, if one is due."""
        return await self.hash(password) if passwords.outdated(account.password_hash) else None

    async def check(self, password: str, account: players.Account, origin: str) -> bool:
        who = (origin, account.player)
        await self._take_turn(who)
        right = await self._loop.run_in_executor(
            self._hashers, passwords.check_password, password, account.password_hash
        )
        if right:
            self._misses.pop(who, None)
        else:
            await asyncio.sleep(_FIRST_WAIT)
        return right

    async def _take_turn(self, who: tuple[str, int]) -> None:
        """A try counts as a miss in advance, so that neither hanging up nor a second call skips the wait."""
        while who in self._misses and (left := self._misses[who][1] - self._loop.time()) > 0:
            await asyncio.sleep(left)
        last_wait, _ = self._misses.pop(who, (0, 0))
        wait = min(2 * last_wait or _FIRST_WAIT, _LONGEST_WAIT)
        self._misses[who] = (wait, self._loop.time() + wait)
        if len(self._misses) > _MOST_MISSES:
            del self._misses[next(iter(self._misses))]


async def log_in(session: Session, checker: PasswordChecker, name: str = "", password: str = "") -> None:
    """Leaves the session signed in, or as a guest's. A terminal may have stored a name and a password."""
    await _Login(session, checker).run(name, password)


class SshCredentials(NamedTuple):
    name: str = ""
    password: str = ""  # not yet checked
    fingerprint: str = ""  # of a key that the caller has proved to be theirs
    kind: str = ""


async def log_in_by_ssh(shown: SshCredentials, session: Session, checker: PasswordChecker) -> None:
    """A remembered key, a stored password, or the title like anybody else."""
    if shown.fingerprint:
        player = await session.write(linking.sign_in_by_key, shown.fingerprint, shown.name, session.today())
        if player:
            await session.sign_in(player)
            return
    await log_in(session, checker, shown.name, shown.password)
    if session.player and shown.fingerprint and await _wants_it_remembered(session, shown):
        await session.write(
            linking.remember_key, session.player, shown.fingerprint, shown.kind, session.today()
        )


async def _wants_it_remembered(session: Session, shown: SshCredentials) -> bool:
    text = (
        f"You called with the key {shown.fingerprint}. If it is remembered, whoever has it comes straight in "
        "as you. You can forget it again in the options."
    )
    return await session.confirm(message("Your SSH key", text), "Remember this key?", "Yes", "No")


class _Login:
    def __init__(self, session: Session, checker: PasswordChecker) -> None:
        self._session = session
        self._checker = checker
        self._tries = session.services.settings.limits.password_tries

    async def run(self, stored_name: str, stored_password: str) -> None:
        session, refusal = self._session, ""
        if stored_password and (account := (await session.read(players.look_up, stored_name)).account):
            session.call.who = Who(stored_name, account.player)
            await self._sign_in(stored_name, account, stored_password)
        while not session.name:
            session.call.who = Who()
            guests = session.services.settings.room.guests
            prompt = "Your name (or just Enter, to play as a guest):" if guests else "Your name:"
            page = title_page(session, _ON_TO_A_TABLE if session.wanted_table else "")
            step = Step(page, prompt, [switch_choice(session)])
            name, refusal = await session.read_line(step, names.LONGEST, refusal), ""
            if name is None:
                await switch_display(session)
                continue
            try:
                await self._take_name(name)
            except Banned:
                raise
            except Refused as refused:
                refusal = str(refused)
                journal.refused(session.call.line, session.call.who, refusal)

    async def _take_name(self, name: str) -> None:
        call, room = self._session.call, self._session.services.settings.room
        if names.key(name) in ("", "guest"):
            self._be_guest("Guest")
            return
        if _CODE.fullmatch(name):
            await self._take_code(name)
            return
        name = names.checked(name)
        holder = await self._session.read(players.look_up, name)
        if holder != players.Holder():  # so it is a name, and no password typed too soon
            call.who = Who(name, holder.account.player if holder.account else None)
        if holder.account:
            await self._sign_in(name, holder.account)
        elif holder.board_player:
            raise Refused("That name belongs to a player who calls through a BBS. Choose another.")
        elif names.key(name).endswith(")"):
            raise Refused("A name cannot end in brackets: the score tables use them to tell players apart.")
        elif not room.registration:
            raise Refused("There is no player of that name, and the sysop has closed registration.")
        elif reserved := reserved_as(name, room, bot_names(GAMES)):
            raise Refused(f'That name is too like "{reserved}", which is reserved. Choose another.')
        else:
            await self._session.read(names.check_distinct, name)
            await self._register(name)

    def _be_guest(self, name: str) -> None:
        if not self._session.services.settings.room.guests:
            raise Refused("The sysop has closed Double Dealer to guests. Please give a name.")
        self._session.name = name

    async def _sign_in(self, name: str, account: players.Account, stored: str = "") -> None:
        session, refusal = self._session, ""
        while password := stored or await self._password(f"Password for {name}:", refusal):
            if await self._checker.check(password, account, session.call.line.origin):
                renewed = await self._checker.renewed(password, account)
                await session.sign_in(await session.write(players.sign_in_account, account, renewed))
                return
            self._miss("password")
            stored = ""
            refusal = "Wrong password. If this name is not yours, press Esc and choose another."

    async def _take_code(self, code: str) -> None:
        session = self._session
        if not session.services.settings.room.link_codes:
            raise Refused("The sysop has turned codes off.")
        if session.call.line.way not in (Way.SSH, Way.WEB):
            raise Refused("A code links an SSH key or a browser. Use it there.")
        if not (player := await session.write(linking.sign_in_by_code, code, session.now())):
            self._miss("code")
            raise Refused("That code is wrong, used or too old. The options will give you another.")
        await session.sign_in(player)

    def _miss(self, what: str) -> None:
        self._tries -= 1
        call = self._session.call
        journal.refused(call.line, call.who, f"wrong {what}, {self._tries} more allowed")
        if not self._tries:
            raise TooManyTries

    async def _register(self, name: str) -> None:
        session, refusal = self._session, ""
        or_guest = " (or just Enter, to be a guest)" if session.services.settings.room.guests else ""
        prompt = f"New player. Choose a password{or_guest}:"
        while password := await self._password(prompt, refusal):
            if len(password) < passwords.SHORTEST:
                refusal = f"A password needs {passwords.SHORTEST} characters or more."
            elif (again := await self._password("The same password again:")) == password:
                self._count_registration()
                hashed = await self._checker.hash(password)
                await session.sign_in(await session.write(players.register, name, hashed, session.today()))
                return
            else:
                refusal = "" if again is None else "Those two were not the same. Choose again."
        if password == "":
            self._be_guest(f"{name} (guest)")

    def _count_registration(self) -> None:
        registrations = self._checker.registrations
        registrations.most = self._session.services.settings.limits.registrations_per_hour
        if not registrations.spend(self._session.call.line.origin):
            raise Refused("Too many new players have come from your address. Try again later.")

    async def _password(self, prompt: str, refusal: str = "") -> str | None:
        """None if the caller backs out."""
        line = self._session.call.line
        warning = _NOT_ENCRYPTED.format("Telnet" if line.way is Way.TELNET else "This line")
        page = title_page(self._session, "" if line.encrypted else warning)
        step = Step(page, prompt, [Choice(ESC, "Back", None)])
        return await self._session.read_line(step, passwords.LONGEST, refusal, secret=True)
