"""Doing what falls due at tables: bots' turns, deals and deadlines. Any process may, and one write wins."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from door.matches import notify
from door.matches.attendance import Attendance
from door.matches.background import Background
from door.matches.feed import Feed
from door.matches.listeners import log_bug
from door.matches.match import Match, Unreadable
from door.matches.resources import Resources
from door.matches.turns import TurnMatch
from door.store import boasts, timekeeping
from door.store.errors import Refused, StoreError, TakenOver
from door.store.tables import changes, chat, seating
from door.store.tables.changes import AT_ONCE, Changed
from door.store.tables.model import Stage

BOT_SECONDS = 0.9  # so that those looking on can follow
SWEEP_SECONDS = 15  # at most: the wall clock can jump, and a killed process says nothing

_BATCH = 20  # tables in one sweep
_MOST_STEPS = 50  # at one table, so that none keeps the rest waiting
_OTHERS_FIRST_SECONDS = 2  # a process that has the table open will be pacing its bots
_PUT_OFF_SECONDS = 300


class Scheduler:
    def __init__(
        self,
        resources: Resources,
        background: Background,
        feed: Feed,
        attendance: Attendance,
        open_match: Callable[[int], Awaitable[Match[Any]]],
    ) -> None:
        self._resources = resources
        self._background = background
        self._feed = feed
        self._attendance = attendance
        self._open_match = open_match
        self._paced: set[int] = set()  # tables whose next bot's turn is on a timer

    def plan_for(self, changed: Changed, *, watched: bool) -> None:
        """`watched` if a caller of this process is looking at that table."""
        if changed.due == AT_ONCE and watched:
            self._paced.add(changed.table)
            self._background.do(changed.table, partial(self.move_on, changed.table), BOT_SECONDS)
        elif changed.due is not None:
            self.sweep_within(max(changed.due - self._feed.now(), 0) or _OTHERS_FIRST_SECONDS)

    def hurry(self) -> None:
        """Play the bots that are being paced, now."""
        for table_id in list(self._paced):
            self._background.do(table_id, partial(self.move_on, table_id))

    def sweep_within(self, seconds: float) -> None:
        """And go on sweeping from then."""
        self._background.do("sweep", self._sweep_on, min(seconds, SWEEP_SECONDS))

    async def sweep(self) -> float | None:
        """Do a batch of what is due anywhere. Returns the seconds until more is, if any will be."""
        await self._feed.look()
        await self._attendance.expire()
        await self._forget_old_talk()
        store = self._resources.store
        ready, next_due = await store.read(changes.due, self._feed.now(), _BATCH, frozenset(self._paced))
        for table_id in ready:
            await self.move_on(table_id)
        await notify.tell_the_absent(self._resources)
        return None if next_due is None else max(0, next_due - self._feed.now())

    async def move_on(self, table_id: int) -> None:
        """Do what is due at one table. While anyone here is looking, that is one bot's turn at a time."""
        self._paced.discard(table_id)
        write, today = self._feed.write, self._resources.clock.today()
        try:
            await self._attendance.expire(table_id)  # or a killed process's caller would be timed as if here
            match = await self._open_match(table_id)
            if match.table and match.table.stage is Stage.FORMING:
                await write(seating.lapse, table_id, self._feed.now(), today)
            for _ in range(_MOST_STEPS):
                if not await match.advance() or _is_paced(match):
                    break
        except Unreadable:
            await write(seating.hold_clocks, table_id, self._feed.now())
            await self._put_off(table_id)
        except (Refused, TakenOver):
            pass  # it has ended meanwhile, or a restore has taken it away
        except StoreError:
            raise
        except Exception as bug:
            log_bug(f"table {table_id} is put off", bug)
            await self._put_off(table_id)

    async def _forget_old_talk(self) -> None:
        store, clock = self._resources.store, self._resources.clock
        trusted = await store.read(timekeeping.trusted, clock.now())
        if await store.read(chat.old, trusted):
            await store.write(chat.forget_old, trusted)
        if await store.read(boasts.any_old, today := clock.local(trusted).date()):
            await store.write(boasts.forget_old, today)

    async def _put_off(self, table_id: int) -> None:
        """After a fault. Left due, the table would be first in every sweep."""
        await self._feed.write(seating.call_off_if_closed, table_id, self._resources.clock.today())
        await self._feed.write(changes.put_off, table_id, self._feed.now() + _PUT_OFF_SECONDS)

    async def _sweep_on(self) -> None:
        self.sweep_within(SWEEP_SECONDS)  # whatever becomes of this one
        if (seconds := await self.sweep()) is not None:
            self.sweep_within(max(seconds, BOT_SECONDS / 4))


def _is_paced(match: Match[Any]) -> bool:
    return bool(match.listeners) and isinstance(match, TurnMatch) and match.bot_to_move is not None
