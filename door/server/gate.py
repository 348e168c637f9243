"""Who may come in. A connection waits in the porch, and takes a seat only once it has logged in."""

from collections import Counter

from door.calls.call import Call
from door.settings.model import Limits

FULL = "Double Dealer is full. Please call again in a few minutes."
CROWDED = "There are too many calls from your address."
PUSHED_OUT = "Too many connections are waiting to log in."


class Gate:
    def __init__(self, limits: Limits, descriptors: int) -> None:
        """`descriptors` is how many connections the system lets us hold."""
        self._limits = limits
        self._descriptors = descriptors
        # Each call's address, or None where it is exempt. The porch is oldest first.
        self._porch: dict[Call, str | None] = {}
        self._seats: dict[Call, str | None] = {}
        self._waiting_from: Counter[str | None] = Counter()
        self._seated_from: Counter[str | None] = Counter()

    @property
    def calls(self) -> list[Call]:
        return [*self._porch, *self._seats]

    def __len__(self) -> int:
        return len(self._porch) + len(self._seats)

    def enter(self, call: Call, address: str | None) -> str | None:
        """Let a new connection into the porch, making room if need be. Returns the refusal, if any."""
        if refusal := self._no_seat(address):
            return refusal
        if address is not None and self._waiting_from[address] >= self._limits.callers_per_address:
            self._push_out([other for other, origin in self._porch.items() if origin == address])
        elif len(self._porch) >= self._limits.silent_connections or len(self) >= self._descriptors:
            self._push_out(list(self._porch))
        self._porch[call] = address
        self._waiting_from[address] += 1
        return None

    def seat(self, call: Call) -> bool:
        """If there is no seat after all, the call is told so."""
        if call not in self._porch:
            return False  # pushed out a moment ago
        address = self._porch[call]
        if refusal := self._no_seat(address):
            call.farewell = refusal
            return False
        self.leave(call)
        self._seats[call] = address
        self._seated_from[address] += 1
        return True

    def leave(self, call: Call) -> None:
        for calls, counts in ((self._porch, self._waiting_from), (self._seats, self._seated_from)):
            if call in calls:
                address = calls.pop(call)
                counts[address] -= 1
                if not counts[address]:
                    del counts[address]

    def _no_seat(self, address: str | None) -> str | None:
        if len(self._seats) >= min(self._limits.callers, self._descriptors):
            return FULL
        if address is not None and self._seated_from[address] >= self._limits.callers_per_address:
            return CROWDED
        return None

    def _push_out(self, waiting: list[Call]) -> None:
        """The oldest of the silent, or of those who have typed if they are the majority.

        So silent scanners push out only each other, and noisy ones leave a newcomer time to type.
        """
        silent = [call for call in waiting if not call.spoke]
        call = silent[0] if 2 * len(silent) >= len(waiting) else next(each for each in waiting if each.spoke)
        self.leave(call)
        call.hang_up(PUSHED_OUT)
