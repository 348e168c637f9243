"""Checks passwords off the event loop, and slows down whoever keeps getting one wrong."""

import asyncio

from door.house.threads import in_thread
from door.store.passwords import check_password, hash_password
from door.store.players import Account

_AT_ONCE = 2  # each hash takes 16 MiB, and a core for a while
_LONGEST_WAIT = 30
_REMEMBERED = 10_000


class Doorman:
    def __init__(self) -> None:
        self._hashing = asyncio.Semaphore(_AT_ONCE)
        # By address as well as account, so that a stranger's guesses cannot keep the owner waiting.
        self._misses: dict[tuple[str, int], tuple[int, float]] = {}  # how many, and when the next try may be

    async def hash(self, password: str) -> str:
        async with self._hashing:
            return await in_thread(hash_password, password)

    async def check(self, password: str, account: Account, address: str) -> bool:
        who, now = (address, account.player), asyncio.get_running_loop().time()
        misses, turn = self._misses.pop(who, (0, now))
        turn = max(turn, now)
        # Counted as a miss in advance, so that neither hanging up nor calling twice at once skips the wait.
        self._misses[who] = (misses + 1, turn + min(2**misses, _LONGEST_WAIT))
        if len(self._misses) > _REMEMBERED:
            del self._misses[next(iter(self._misses))]
        await asyncio.sleep(turn - now)
        async with self._hashing:
            right = await in_thread(check_password, password, account.password_hash)
        if right:
            self._misses.pop(who, None)
        else:
            await asyncio.sleep(1)
        return right
