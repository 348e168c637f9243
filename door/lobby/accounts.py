"""Signing in, registering and changing a password: the rules, whichever screens ask."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor

from door.calls import journal
from door.calls.journal import Who
from door.catalog import GAMES
from door.lines.endings import Ending
from door.lines.limits import RateLimit
from door.lines.line import Way
from door.matches.kind import bot_names
from door.play.session import Session
from door.presence.reserved import reserved_as
from door.store import linking, names, passwords, players
from door.store.errors import Banned, Refused

NO_PLAYER = "No player has that name."
NOT_THE_SAME = "Those two were not the same. Choose again."

_GROUP = f"[{linking.CODE_LETTERS}]{{4}}"
_CODE = re.compile(rf"{linking.CODE_MARK}.*|{_GROUP}-{_GROUP}-{_GROUP}", re.IGNORECASE)
_CODE_LENGTH = 12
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

    def must_wait(self, account: players.Account, origin: str) -> bool:
        miss = self._misses.get((origin, account.player))
        return bool(miss and miss[1] > self._loop.time())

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


def looks_like_a_code(text: str) -> bool:
    """Even a mistyped one, which must not become a new player's name."""
    return bool(_CODE.fullmatch(text.strip()))


def check_new_password(password: str) -> None:
    if len(password) < passwords.SHORTEST:
        raise Refused(f"A password needs {passwords.SHORTEST} characters or more.")


class Accounts:
    """What a caller may do to an account. Each method raises Refused with the reason why not."""

    def __init__(self, session: Session, checker: PasswordChecker) -> None:
        self._session = session
        self._checker = checker

    def noted(self, refused: Refused) -> str:
        """A refusal's words, once they are in the log. A ban ends the call instead."""
        if isinstance(refused, Banned):
            raise refused
        journal.refused(self._session.call.line, self._session.call.who, str(refused))
        return str(refused)

    def be_guest(self, name: str = "") -> None:
        if not self._session.services.settings.room.guests:
            raise Refused("The sysop has closed Double Dealer to guests. Please give a name.")
        self._session.name = f"{name} (guest)" if name else "Guest"

    async def find(self, name: str) -> players.Account | None:
        """None if no player has the name."""
        session, name = self._session, names.checked(name)
        holder = await session.read(players.look_up, name)
        # A name that is nobody's stays out of the log: it may be a password, typed too soon.
        if holder != players.Holder() and not session.name:
            session.call.who = Who(name, holder.account.player if holder.account else None)
        if holder.board_player:
            raise Refused("That name belongs to a player who calls through a BBS. Choose another.")
        return holder.account

    async def sign_in(self, account: players.Account, password: str) -> bool:
        """False for a wrong password."""
        session = self._session
        if not await self._is_right(password, account):
            return False
        renewed = await self._checker.renewed(password, account)
        await session.sign_in(await session.write(players.sign_in_account, account, renewed))
        return True

    async def sign_in_by_code(self, code: str) -> None:
        session = self._session
        if not session.services.settings.room.link_codes:
            raise Refused("That looks like a link code, and the sysop has not turned those on.")
        if session.call.line.way not in (Way.SSH, Way.WEB):
            raise Refused("A code links an SSH key or a browser. Use it there.")
        if (length := sum(map(str.isalnum, code))) != _CODE_LENGTH:
            raise Refused(f"A code has {_CODE_LENGTH} letters and digits, and that has {length}.")
        if not (player := await session.write(linking.sign_in_by_code, code, session.now())):
            await self._miss("code")
            raise Refused("That code is wrong, used or too old. The options will give you another.")
        await session.sign_in(player)

    async def check_new_name(self, name: str) -> None:
        await self._session.services.room.check(self._session)  # during a closing, only signing in goes on
        room = self._session.services.settings.room
        if await self.find(name):
            raise Refused("That name is taken. If it is yours, sign in.")
        if not room.registration:
            raise Refused("There is no player of that name, and the sysop has closed registration.")
        if names.key(name).endswith(")"):
            raise Refused("A name cannot end in brackets: the score tables use them to tell players apart.")
        if looks_like_a_code(name):
            raise Refused("That looks like a link code, so it cannot be a name.")
        if names.key(name) == "guest":
            raise Refused("That name is for guests. Choose another.")
        if reserved := reserved_as(names.checked(name), room, bot_names(GAMES)):
            raise Refused(f'That name is too like "{reserved}", which is reserved. Choose another.')
        await self._session.read(names.check_distinct, names.checked(name))

    async def register(self, name: str, password: str) -> None:
        session, registrations = self._session, self._checker.registrations
        await self.check_new_name(name)
        check_new_password(password)
        registrations.most = session.services.settings.limits.registrations_per_hour
        if not registrations.spend(session.call.line.origin):
            raise Refused("Too many new players have come from your address. Try again later.")
        hashed = await self._checker.hash(password)
        await session.sign_in(await session.write(players.register, name, hashed, session.today()))

    async def prove(self, player: players.Player, password: str) -> None:
        """That the caller knows their player's password."""
        account = await self._session.read(players.account_of, player)
        if not (account and await self._is_right(password, account)):
            raise Refused("Wrong password.")

    async def set_password(self, player: players.Player, password: str) -> None:
        """Every browser but this one is signed out."""
        session = self._session
        check_new_password(password)
        await session.write(players.change_password, player, await self._checker.hash(password))
        if session.browser:
            await session.browser.stay_signed_in(session)

    async def _is_right(self, password: str, account: players.Account) -> bool:
        """What is typed during a wait was meant for this field, so it reaches no other."""
        call = self._session.call
        waits = self._checker.must_wait(account, call.line.origin)
        right = await self._checker.check(password, account, call.line.origin)
        if waits or not right:
            call.drop_keys()
        if not right:
            await self._miss("password")
        return right

    async def _miss(self, what: str) -> None:
        session = self._session
        session.wrong_passwords += 1
        left = max(0, session.services.settings.limits.password_tries - session.wrong_passwords)
        journal.refused(session.call.line, session.call.who, f"wrong {what}, {left} more allowed")
        if not left:
            await session.end(Ending.WRONG_PASSWORDS)
