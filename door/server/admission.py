"""What every way in calls, so that the same limits hold on all of them.

A way in makes a `Line` for each socket that `Ports` accepts. Then:

1. If it has a handshake, it calls `admit` as soon as the line is connected.
2. When the line can carry a call, it calls `answer` with the script of that call.
3. The script calls `seat` once it knows who is calling.

A refusal at 2 or 3, or being pushed out before 3, ends the line or the call; the way in has only to stop.
"""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

from door.calls import journal
from door.calls.call import Call, parting_line
from door.lines.endings import Ending
from door.lines.line import Line
from door.lines.meters import Quotas
from door.server.gate import Gate
from door.settings.model import Limits

# Each new call may send a burst, so a flooder who calls straight back is not heard for this long.
_COOL_OFF_SECONDS = 0.25

Script = Callable[[Call], Coroutine[Any, Any, None]]


class Admission:
    def __init__(self, limits: Callable[[], Limits], gate: Gate) -> None:
        self._limits = limits
        self._gate = gate
        self._loop = asyncio.get_running_loop()
        self._handshakes: dict[Line, asyncio.TimerHandle] = {}
        self._calls = Quotas(60)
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
        if refusal := self._gate.refusal(None if exempt else line.origin):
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
        allowed = self._calls.spend(line.origin, self._limits().calls_per_minute)
        if not allowed:
            self.turn_away(line, Ending.TOO_OFTEN)
        return allowed

    def release(self, line: Line) -> None:
        """Stop counting an admitted line: it has gone, or only carries another that is counted."""
        self._end_handshake(line)
        self._gate.leave(line)

    def count_call(self, line: Line) -> bool:
        """False if its address has called too often. `answer` does this for a line that starts a call."""
        return self._calls.spend(line.origin, self._limits().calls_per_minute)

    def seat(self, call: Call) -> bool:
        if refusal := self._gate.seat(call.line, player=call.who.player is not None):
            call.hang_up(refusal)
        return refusal is None

    def has_seat_for(self, call: Call) -> bool:
        """If not, the call gets in only by taking over one of its player's."""
        return self._gate.has_seat_for(call.line)

    def unseat(self, call: Call) -> None:
        """For a call that has been taken over, so that its seat is free for the newer one."""
        self._gate.leave(call.line)

    def turn_away(self, line: Line, ending: Ending, farewell: str | None = None) -> None:
        farewell = farewell or ending.farewell
        journal.never_came_in(line, journal.Who(), ending, farewell)
        line.send(parting_line(farewell))
        line.close()

    def _enter(self, line: Line, exempt: bool) -> None:
        self._gate.enter(line, None if exempt else line.origin)
        if line.origin in self._cooling_off:
            line.hold_input(_COOL_OFF_SECONDS)

    def _end_handshake(self, line: Line) -> None:
        if timer := self._handshakes.pop(line, None):
            timer.cancel()

    def _ended(self, call: Call) -> None:
        self._gate.leave(call.line)
        if call.ending is Ending.FLOODED and (origin := call.line.origin) not in self._cooling_off:
            self._cooling_off.add(origin)
            self._loop.call_later(_COOL_OFF_SECONDS, self._cooling_off.discard, origin)
