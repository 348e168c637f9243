"""The callers of this process. It follows the store, and does to them what the sysop has ordered."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from sqlite3 import Connection
from typing import Generic, TypeVar

from door.calls.call import Call
from door.clock import Clock
from door.lines.endings import Ending
from door.presence.call_list import Attendee, CallList
from door.presence.orders import Bans, barred, closed, closing, kicked, said
from door.presence.who import WhoIsOn
from door.store import players, presence, room
from door.store.errors import StoreError
from door.store.lease import Lease
from door.store.threads import Store

A = TypeVar("A", bound=Attendee)

_LAST_WARNING_SECONDS = 60
_CLOSING = "closing"  # the topic of its notices


class Room(Generic[A]):
    def __init__(self, store: Store, clock: Clock) -> None:
        self.orders = room.Orders()
        self.lease = Lease(store, clock)
        self.who = WhoIsOn(store, clock)
        self._store = store
        self._clock = clock
        self._reload: Callable[[], None] = lambda: None
        self._callers: set[A] = set()  # those still logging in too
        self._players: dict[int, A] = {}
        self._bans = Bans(())
        self._edition: int | None = None  # of the orders, while they need not be read again
        self._stale = asyncio.Event()
        self._list = CallList(store, clock, self.lease, self._stale.set)
        self._follower: asyncio.Task[None] | None = None
        self._closing: asyncio.Task[None] | None = None

    async def open(self, reload: Callable[[], None]) -> None:
        """Learn the standing orders, and follow new ones until `close`."""
        self._reload = reload
        self._adopt(await self._store.read(room.orders, self._clock.now()))
        self._follower = asyncio.create_task(self._follow())
        self._list.open()
        if self._clock.now() - self.orders.roll_call < room.ROLL_CALL_SECONDS:
            self._list.answer(self.orders.roll_call)
        self._store.on_replace(self._start_afresh)

    async def close(self) -> None:
        for task in filter(None, (self._follower, self._closing)):
            task.cancel()
        self.lease.stop()
        await self._list.close()

    def read_orders_again(self) -> None:
        """When the time has jumped, since which of them are in force depends on it."""
        self._edition = None
        self._stale.set()

    def refusal(self, address: str) -> tuple[Ending, str] | None:
        """Why nobody may come in from this address just now, if that is so."""
        now = self._clock.now()
        ban = self._bans.on(address, now)
        return (Ending.ADDRESS_BANNED, barred(ban, now)) if ban else None

    async def enter(self, caller: A) -> None:
        """From the call's own task, which a refusal ends here. Either way, `leave` must follow."""
        self._callers.add(caller)
        await self.check(caller, signing_in=True)
        if closure := self.orders.closure:
            now = self._clock.now()
            caller.notify(closing(closure, now) if closure.began > now else closed(closure), _CLOSING)

    async def check(self, caller: A, *, signing_in: bool = False) -> None:
        """End the call, from its own task, unless the orders let this caller be here."""
        if refusal := self._refusal_of(caller, signing_in):
            caller.call.hang_up(*refusal)
            await asyncio.sleep(0)  # where the hang-up arrives

    def _refusal_of(self, caller: A, signing_in: bool) -> tuple[Ending, str] | None:
        """A closing spares the sysop, and whoever may yet sign in as one."""
        line, closure = caller.call.line, self.orders.closure
        if refusal := self.refusal(line.address):
            return refusal
        if not closure or closure.began > self._clock.now():
            return None
        spared = caller.is_sysop or (signing_in and line.encrypted and self.orders.sysops)
        return None if spared else (Ending.CLOSED, closed(closure))

    def claim(self, player: int, caller: A) -> Call | None:
        """End and return the player's older call, if it is ours. Another process ends its own."""
        older = self._players.get(player)
        self._players[player] = caller
        if older is None or older is caller:
            return None
        older.call.hang_up(Ending.TAKEN_OVER)
        return older.call

    def show(self, caller: A) -> None:
        """Put a caller who has logged in on the list of who is on, or a guest under their new name."""
        self._list.remove(caller)
        self._list.add(caller)

    def update(self, caller: A) -> None:
        self._list.update(caller)

    def leave(self, caller: A) -> None:
        self._callers.discard(caller)
        self._list.remove(caller)
        if caller.player and self._players.get(caller.player.id) is caller:
            del self._players[caller.player.id]

    async def end_for_lost_lease(self, caller: Attendee) -> None:
        lost = players.LostLease(called_again=True, ban=None)
        if caller.player:
            with suppress(StoreError):
                lost = await self._store.read(players.lost_lease, caller.player.id)
        if lost.ban:
            caller.call.hang_up(Ending.BANNED, lost.ban)
        else:
            caller.call.hang_up(Ending.TAKEN_OVER if lost.called_again else Ending.CHANGED)

    async def _follow(self) -> None:
        stop = self._store.on_change(self._stale.set)
        try:
            while True:
                with suppress(StoreError):  # whoever has a move to save reports it
                    await self._catch_up()
                await self._stale.wait()
                self._stale.clear()
        finally:
            stop()

    async def _catch_up(self) -> None:
        edition, now = self._edition, self._clock.now()
        orders, ousted = await self._store.read(_news, edition, self.lease.process, now)
        if orders and edition == self._edition:  # or the time has jumped meanwhile
            self._obey(orders)
        for number, kick in ousted:
            if (caller := self._list.find(number)) and not caller.call.ending:
                if kick is None:
                    await self.end_for_lost_lease(caller)
                else:
                    caller.call.hang_up(Ending.KICKED, kicked(kick))

    def _adopt(self, orders: room.Orders) -> None:
        before, self.orders = self.orders, orders
        if orders.bans != before.bans:
            self._bans = Bans(orders.bans)
        if orders.closure != before.closure or self._edition is None:
            if self._closing:
                self._closing.cancel()
            self._closing = orders.closure and asyncio.create_task(self._close_down(orders.closure))
        self._edition = orders.edition

    def _obey(self, orders: room.Orders) -> None:
        before = self.orders
        self._adopt(orders)
        if orders.reloaded != before.reloaded:
            self._reload()
        if orders.roll_call != before.roll_call:
            self._list.answer(orders.roll_call)
        if (orders.bans, orders.sysops, orders.reloaded) != (before.bans, before.sysops, before.reloaded):
            self._see_out()
        if (orders.pinned, orders.sysops, orders.reloaded) != (before.pinned, before.sysops, before.reloaded):
            for caller in self._callers:
                caller.call.wake()
        if before.closure and not orders.closure:
            was_closed = before.closure.began <= self._clock.now()
            self._tell(
                f"Double Dealer is {'open again' if was_closed else 'staying open after all'}.", _CLOSING
            )
        for announcement in orders.announcements:
            if announcement not in before.announcements:
                self._tell(said(announcement.words))

    async def _close_down(self, closure: room.Closure) -> None:
        while (left := closure.began - self._clock.now()) > 0:
            self._tell(closing(closure, self._clock.now()), _CLOSING)
            await asyncio.sleep(
                left - _LAST_WARNING_SECONDS if left > _LAST_WARNING_SECONDS + 1 else left + 0.05
            )
        self._see_out()

    def _tell(self, text: str, topic: str = "") -> None:
        for caller in self._callers:
            caller.notify(text, topic)

    def _start_afresh(self) -> None:
        """What these callers have on their screens, the store may no longer hold."""
        for caller in self._callers:
            caller.call.hang_up(Ending.RESTORED)
        self.lease.start_afresh()
        self._stale.set()

    def _see_out(self) -> None:
        for caller in self._callers:
            if refusal := self._refusal_of(caller, signing_in=not caller.name):
                caller.call.hang_up(*refusal)


def _news(
    db: Connection, edition: int | None, process: int, now: float
) -> tuple[room.Orders | None, list[presence.Ousted]]:
    """It runs after every commit of every other process, so as a rule it is two look-ups."""
    orders = None if room.edition(db) == edition else room.orders(db, now)
    return orders, presence.ousted(db, process)
