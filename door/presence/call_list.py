"""Keeps the store's list of this process's callers true, a batch of changes at a time."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, Protocol

from door.calls.call import Call
from door.clock import Clock
from door.store import presence
from door.store.errors import StoreError
from door.store.lease import RENEW_SECONDS, Lease
from door.store.players import Player
from door.store.threads import Store

_GATHER_SECONDS = 0.2  # which also keeps the first write behind a door's first screen
_BATCH = 250  # calls in one write, so that no move queues long behind it


class Attendee(Protocol):
    """What the room needs to know of a session."""

    call: Call
    name: str
    player: Player | None

    @property
    def doing(self) -> str: ...

    @property
    def is_sysop(self) -> bool: ...

    def notify(self, text: str, topic: str = "") -> None: ...


class _Listed(NamedTuple):
    number: int
    began: float


class CallList:
    def __init__(self, store: Store, clock: Clock, lease: Lease, written: Callable[[], None]) -> None:
        """`written` is called when arrivals have reached the store."""
        self._store = store
        self._lease = lease
        self._clock = clock
        self._written = written
        self._calls: dict[Attendee, _Listed] = {}
        self._by_number: dict[int, Attendee] = {}
        self._count = 0
        self._arrived: dict[int, presence.Entry] = {}
        self._changed: set[int] = set()
        self._left: list[int] = []
        self._roll_call = 0.0
        self._due = asyncio.Event()
        self._gathered = asyncio.Event()
        self._writer: asyncio.Task[None] | None = None

    def open(self) -> None:
        self._writer = asyncio.create_task(self._keep_writing())
        self._lease.on_lapse(self._list_again)

    def add(self, caller: Attendee) -> None:
        self._lease.hold()
        self._count += 1
        self._calls[caller], self._by_number[self._count] = _Listed(self._count, self._clock.now()), caller
        self._arrived[self._count] = self._entry(caller)
        self._due.set()

    def update(self, caller: Attendee) -> None:
        if listed := self._calls.get(caller):
            self._changed.add(listed.number)
            self._due.set()

    def remove(self, caller: Attendee) -> None:
        if listed := self._calls.pop(caller, None):
            self._lease.release()
            del self._by_number[listed.number]
            self._changed.discard(listed.number)
            self._left.append(listed.number)
            self._due.set()

    def find(self, number: int) -> Attendee | None:
        return self._by_number.get(number)

    def answer(self, roll_call: float) -> None:
        """Idle times are written only when the sysop asks, so a key costs nothing here."""
        self._roll_call = roll_call
        self._changed.update(self._by_number)
        self._gathered.set()  # the sysop is waiting
        if self._calls:
            self._due.set()

    async def close(self) -> None:
        if self._writer:
            self._writer.cancel()
        if self._count:
            with suppress(TimeoutError, StoreError):
                async with asyncio.timeout(0):  # it need only be queued: closing the store finishes it
                    await self._store.write(
                        presence.sign_off, self._lease.process, list(self._arrived.values())
                    )

    async def _keep_writing(self) -> None:
        while True:
            await self._due.wait()
            timer = asyncio.get_running_loop().call_later(_GATHER_SECONDS, self._gathered.set)
            await self._gathered.wait()
            timer.cancel()
            self._gathered.clear()
            self._due.clear()
            try:
                while await self._write():
                    pass
            except StoreError:  # whoever has a move to save reports it
                await asyncio.sleep(RENEW_SECONDS)
                self._due.set()

    def _list_again(self) -> None:
        self._arrived |= {listed.number: self._entry(caller) for caller, listed in self._calls.items()}
        self._due.set()

    async def _write(self) -> bool:
        """One batch. Returns whether there is more."""
        arrived = list(self._arrived.values())[:_BATCH]
        # A call cannot change or leave in the store before it has arrived there.
        caught_up = len(arrived) == len(self._arrived)
        left = self._left[:_BATCH] if caught_up else []
        changed = [self._changed.pop() for _ in range(min(len(self._changed), _BATCH))] if caught_up else []
        answered = 0 if self._changed else self._roll_call
        rows = [(*self._state(self._by_number[number]), number) for number in changed]
        news = presence.Report(answered, arrived, rows, left)
        try:
            await self._lease.renew(presence.report, news)
        except StoreError:
            self._changed.update(self._by_number.keys() & changed)
            raise
        for entry in arrived:
            del self._arrived[entry.number]
        del self._left[: len(left)]
        if arrived:
            self._written()
        return bool(self._arrived) or _BATCH in (len(left), len(changed)) or not caught_up

    def _entry(self, caller: Attendee) -> presence.Entry:
        number, began = self._calls[caller]
        player, lease = caller.player[:2] if caller.player else (None, None)
        doing, last_key = self._state(caller)
        call = caller.call
        where = (call.line.way, call.who.board, call.who.node, call.line.address)
        return presence.Entry(number, player, lease, caller.name, *where, began, last_key, doing)

    def _state(self, caller: Attendee) -> tuple[str, float]:
        return caller.doing, self._clock.now() - caller.call.time_limits.idle_for
