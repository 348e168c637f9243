"""Checks passwords off the event loop, and slows down whoever keeps getting one wrong."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from door.lines.meters import Quotas
from door.store.passwords import check_password, hash_password, outdated
from door.store.players import Account

_AT_ONCE = 2  # each hash takes 16 MiB, and a core for a while
_FIRST_WAIT, _LONGEST_WAIT = 1, 30
_REMEMBERED = 10_000


class PasswordChecker:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._hashers = ThreadPoolExecutor(_AT_ONCE)
        self.registrations = Quotas(3600)
        # By origin as well as account, so that a stranger's guesses cannot keep the owner waiting.
        self._misses: dict[tuple[str, int], tuple[float, float]] = {}  # the last wait, and when it ends

    async def hash(self, password: str) -> str:
        return await self._loop.run_in_executor(self._hashers, hash_password, password)

    async def renewed(self, password: str, account: Account) -> str | None:
        """For `sign_in_account`, once the password has proved right: a stronger hash, if one is due."""
        return await self.hash(password) if outdated(account.password_hash) else None

    async def check(self, password: str, account: Account, origin: str) -> bool:
        who = (origin, account.player)
        await self._take_turn(who)
        right = await self._loop.run_in_executor(
            self._hashers, check_password, password, account.password_hash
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
        if len(self._misses) > _REMEMBERED:
            del self._misses[next(iter(self._misses))]
