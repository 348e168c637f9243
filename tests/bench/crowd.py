"""Many callers on one server, pressing keys on a fixed schedule."""

import gc
import heapq
import select
import time
from dataclasses import dataclass, field

from tests.bench.callers import Caller
from tests.bench.report import Invalid, percentile

_ARRIVING_AT_ONCE = 16
_PATIENCE, _LONGEST_BEAT = 20, 8  # seconds


@dataclass
class Tally:
    """What one group of callers did in one window."""

    keys: int = 0
    moves: int = 0
    held: int = 0  # keys not sent, because the one before was still unanswered
    dropped: int = 0
    waits: list[float] = field(default_factory=list)

    def __add__(self, later):
        counts = self.keys + later.keys, self.moves + later.moves, self.held + later.held
        return Tally(*counts, later.dropped, self.waits + later.waits)

    def wait_ms(self, percent):
        return percentile(self.waits, percent) * 1000


class Crowd:
    def __init__(self, port, kind=Caller):
        self._port = port
        self._kind = kind
        self._poll = select.epoll()
        self._callers = {}
        self._tallies = {}

    def __enter__(self):
        gc.disable()  # a pause of ours would be blamed on the server
        return self

    def __exit__(self, *error):
        gc.enable()
        for caller in self._callers.values():
            caller.socket.close()
        self._poll.close()

    def admit(self, scripts):
        """Connect a caller for each script, and return them once all are through their lead-in."""
        waiting, arriving, callers = list(reversed(scripts)), [], []
        while waiting or arriving:
            while waiting and len(arriving) < _ARRIVING_AT_ONCE:
                caller = self._kind(self._port, len(self._callers), waiting.pop())
                self._callers[caller.socket.fileno()] = caller
                self._poll.register(caller.socket, select.EPOLLIN)
                arriving.append(caller)
                callers.append(caller)
            if not self._listen(_PATIENCE) or any(caller.dropped for caller in arriving):
                raise Invalid(f"a caller could not get in, with {len(self._callers)} connected")
            arriving = [caller for caller in arriving if not caller.ready]
        self.sit(0.3)
        return callers

    def sit(self, seconds):
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            self._listen(left)

    def play(self, seconds, *groups):
        """Each group is its callers and the seconds between one caller's keys. Returns a Tally for each.

        The first group's last answers are waited for; one that never comes counts as a drop.
        """
        start = time.monotonic()
        tallies, due = [Tally() for _ in groups], []
        for (callers, period), tally in zip(groups, tallies, strict=True):
            for place, caller in enumerate(callers):
                self._tallies[caller] = tally
                due.append((start + period * place / len(callers), len(due), period, caller))
        heapq.heapify(due)
        while due[0][0] < start + seconds:
            at, order, period, caller = due[0]
            self._listen(at - time.monotonic())
            if time.monotonic() >= at:
                heapq.heapreplace(due, (at + period, order, period, caller))
                self._press(caller)
        self._wait_for(groups[0][0], tallies[0])
        for (callers, _), tally in zip(groups, tallies, strict=True):
            tally.dropped = sum(caller.dropped for caller in callers)
        self._tallies = {}
        return tallies

    def _press(self, caller):
        tally = self._tallies[caller]
        if caller.dropped:
            return
        if caller.asked_at is not None:
            tally.held += 1  # keys typed ahead are thrown away at a round's end, and the script would slip
            return
        if caller.animating:  # watched to its end, since its frames could pass for the next key's answer
            if time.monotonic() > caller.shown_at + _LONGEST_BEAT:
                raise Invalid("a caller missed the end of an animation: the script no longer fits")
            return
        key, is_move = next(caller.keys)
        caller.asked_at = time.monotonic()
        caller.send(key)
        tally.keys += 1
        tally.moves += is_move

    def _wait_for(self, callers, tally):
        end = time.monotonic() + _PATIENCE
        for caller in callers:
            while caller.asked_at is not None and not caller.dropped:
                if (now := time.monotonic()) > end:
                    caller.dropped = True
                    tally.waits.append(now - caller.asked_at)
                self._listen(end - now)

    def _listen(self, seconds):
        # epoll's own timeout is in whole milliseconds, which would bunch the keys.
        if seconds > 0 and not select.select([self._poll], [], [], seconds)[0]:
            return False
        for fd, _ in self._poll.poll(0):
            caller = self._callers[fd]
            if caller.receive() and caller.asked_at is not None:
                if tally := self._tallies.get(caller):
                    tally.waits.append(time.monotonic() - caller.asked_at)
                caller.asked_at = None
            if caller.dropped:
                self._poll.unregister(fd)
        return True
