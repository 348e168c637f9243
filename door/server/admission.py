"""What every way in calls, so that the same limits hold on all of them.

A way in makes a `Line` for each socket that `Ports` accepts. Then:

1. If it has a handshake, it calls `admit` as soon as the line is connected.
2. When the line can carry a call, it calls `answer` with the script of that call.
3. The script calls `seat` once it knows who is calling.

A refusal at 2 or 3, or being pushed out before 3, ends the line or the call; the way in has only to stop.
"""

import asyncio
from collections import Counter
from collections.abc import Callable, Coroutine
from typing import Any

from door.calls import journal
from door.calls.call import Call, parting_line
from door.lines.endings import Ending
from door.lines.limits import RateLimit
from door.lines.line import Line
from door.settings.model import Limits

# Each new call may send a burst, so a flooder who calls straight back is not heard for this long.
_COOL_OFF_SECONDS = 0.25

Script = Callable[[Call], Coroutine[Any, Any, None]]


class Admission:
    def __init__(self, limits: Callable[[], Limits], most_lines: int) -> None:
        self._limits = limits
        self.capacity = Capacity(limits, most_lines)
        self._loop = asyncio.get_running_loop()
        self._handshakes: dict[Line, asyncio.TimerHandle] = {}
        self._calls = RateLimit(limits().calls_per_minute, 60)
        self._cooling_off: set[str] = set()

    def admit(self, line: Line, *, exempt: bool = False, seconds: float | None = None) -> None:
        """Count a line that has no call yet, and end it unless it is answered in so many seconds.

        `exempt` is from the limits on one address, as a listed board or proxy is.
        """
        self._enter(line, exempt)
        patience = seconds or self._limits().first_key_seconds
        if line not in self._handshakes:  # or it is being counted again, under the address behind a proxy
            self._handshakes[line] = self._loop.call_later(patience, line.end, Ending.SLOW_LOGIN)
            line.closed.add_done_callback(lambda _: self.release(line))

    def answer(
        self, line: Line, script: Script, *, exempt: bool = False, counted: bool = False
    ) -> Call | None:
        """Start the line's call, with the time to log in. It counts under the address that it has now.

        `counted` says that it has been through `may_call` already.
        """
        self._end_handshake(line)
        if not (exempt or counted or self.may_call(line)):
            return None
        if refusal := self.capacity.refusal(None if exempt else line.origin):
            self.turn_away(line, refusal)
            return None
        self._enter(line, exempt)
        call = Call(line)
        call.start(script(call)).add_done_callback(lambda _: self._ended(call))
        limits = self._limits()
        call.time_limits.allow(limits.login_seconds, limits.first_key_seconds, logging_in=True)
        return call

    def may_call(self, line: Line) -> bool:
        """Count a call against its address's rate. A way in whose handshake is costly asks before that."""
        allowed = self.count_call(line)
        if not allowed:
            self.turn_away(line, Ending.TOO_OFTEN)
        return allowed

    def release(self, line: Line) -> None:
        """Stop counting an admitted line: it has gone, or only carries another that is counted."""
        self._end_handshake(line)
        self.capacity.leave(line)

    def count_call(self, line: Line) -> bool:
        """False if its address has called too often. `answer` does this for a line that starts a call."""
        self._calls.most = self._limits().calls_per_minute
        return self._calls.spend(line.origin)

    def seat(self, call: Call) -> bool:
        if refusal := self.capacity.seat(call.line, player=call.who.player is not None):
            call.hang_up(refusal)
        return refusal is None

    def has_seat_for(self, call: Call) -> bool:
        """If not, the call gets in only by taking over one of its player's."""
        return self.capacity.has_seat_for(call.line)

    def unseat(self, call: Call) -> None:
        """For a call that has been taken over, so that its seat is free for the newer one."""
        self.capacity.leave(call.line)

    def turn_away(self, line: Line, ending: Ending, farewell: str | None = None) -> None:
        farewell = farewell or ending.farewell
        journal.never_came_in(line, journal.Who(), ending, farewell)
        line.send(parting_line(farewell))
        line.close()

    def _enter(self, line: Line, exempt: bool) -> None:
        self.capacity.enter(line, None if exempt else line.origin)
        if line.origin in self._cooling_off:
            line.hold_input(_COOL_OFF_SECONDS)

    def _end_handshake(self, line: Line) -> None:
        if timer := self._handshakes.pop(line, None):
            timer.cancel()

    def _ended(self, call: Call) -> None:
        self.capacity.leave(call.line)
        if call.ending is Ending.FLOODED and (origin := call.line.origin) not in self._cooling_off:
            self._cooling_off.add(origin)
            self._loop.call_later(_COOL_OFF_SECONDS, self._cooling_off.discard, origin)


class Capacity:
    """Who there is room for. A line of any kind waits, and takes a seat only once it has logged in."""

    def __init__(self, limits: Callable[[], Limits], most_lines: int) -> None:
        """`most_lines` is how many connections the system lets us hold."""
        self._limits = limits
        self._most_lines = most_lines
        # Each line's address, or None where it is exempt. Oldest first.
        self._waiting: dict[Line, str | None] = {}
        self._seats: dict[Line, str | None] = {}
        self._players: dict[Line, str | None] = {}  # the seats that a newer call could take over
        self._players_from: Counter[str | None] = Counter()
        self._waiting_from: Counter[str | None] = Counter()
        self._seated_from: Counter[str | None] = Counter()

    @property
    def lines(self) -> list[Line]:
        return [*self._waiting, *self._seats]

    def __len__(self) -> int:
        return len(self._waiting) + len(self._seats)

    def refusal(self, address: str | None) -> Ending | None:
        """Why a new call has no hope of a seat. While a player holds one, it may be this caller's own."""
        refusal = self._no_seat(address)
        return None if (self._players if refusal is Ending.FULL else self._players_from[address]) else refusal

    def enter(self, line: Line, address: str | None) -> None:
        """Let a line wait, making room if need be."""
        if self._waiting.get(line, "") == address:
            return
        self.leave(line)  # a proxy may have told us its real address since
        if address is not None and self._waiting_from[address] >= self._limits().callers_per_address:
            self._push_out([other for other, origin in self._waiting.items() if origin == address])
        elif len(self._waiting) >= self._limits().silent_connections or len(self) >= self._most_lines:
            self._push_out(list(self._waiting))
        self._waiting[line] = address
        self._waiting_from[address] += 1

    def seat(self, line: Line, *, player: bool) -> Ending | None:
        """Returns the refusal, if any. A guest who has registered keeps their seat, as a player's."""
        if line in self._seats:
            address = self._seats[line]
        elif line not in self._waiting:
            return Ending.PUSHED_OUT  # a moment ago
        elif refusal := self._no_seat(address := self._waiting[line]):
            return refusal
        self.leave(line)
        self._seats[line] = address
        self._seated_from[address] += 1
        if player:
            self._players[line] = address
            self._players_from[address] += 1
        return None

    def has_seat_for(self, line: Line) -> bool:
        return self._no_seat(self._waiting.get(line)) is None

    def leave(self, line: Line) -> None:
        for lines, counts in (
            (self._waiting, self._waiting_from),
            (self._seats, self._seated_from),
            (self._players, self._players_from),
        ):
            if line in lines:
                address = lines.pop(line)
                counts[address] -= 1
                if not counts[address]:
                    del counts[address]

    def _no_seat(self, address: str | None) -> Ending | None:
        if len(self._seats) >= min(self._limits().callers, self._most_lines):
            return Ending.FULL
        if address is not None and self._seated_from[address] >= self._limits().callers_per_address:
            return Ending.CROWDED
        return None

    def _push_out(self, waiting: list[Line]) -> None:
        """The oldest of the silent, or of those who have typed if they are the majority.

        So silent scanners push out only each other, and noisy ones leave a newcomer time to type.
        """
        silent = [line for line in waiting if not line.spoke]
        line = silent[0] if 2 * len(silent) >= len(waiting) else next(each for each in waiting if each.spoke)
        self.leave(line)
        line.end(Ending.PUSHED_OUT)
