"""Who may come in. A line of any kind waits in the porch, and takes a seat only once it has logged in."""

from collections import Counter
from collections.abc import Callable

from door.lines.endings import Ending
from door.lines.line import Line
from door.settings.model import Limits


class Gate:
    def __init__(self, limits: Callable[[], Limits], descriptors: int) -> None:
        """`descriptors` is how many connections the system lets us hold."""
        self._limits = limits
        self._descriptors = descriptors
        # Each line's address, or None where it is exempt. The porch is oldest first.
        self._porch: dict[Line, str | None] = {}
        self._seats: dict[Line, str | None] = {}
        self._players: dict[Line, str | None] = {}  # the seats that a newer call could take over
        self._players_from: Counter[str | None] = Counter()
        self._waiting_from: Counter[str | None] = Counter()
        self._seated_from: Counter[str | None] = Counter()

    @property
    def lines(self) -> list[Line]:
        return [*self._porch, *self._seats]

    def __len__(self) -> int:
        return len(self._porch) + len(self._seats)

    def refusal(self, address: str | None) -> Ending | None:
        """Why a new call has no hope of a seat. While a player holds one, it may be this caller's own."""
        refusal = self._no_seat(address)
        return None if (self._players if refusal is Ending.FULL else self._players_from[address]) else refusal

    def enter(self, line: Line, address: str | None) -> None:
        """Let a line into the porch, making room if need be."""
        if self._porch.get(line, "") == address:
            return
        self.leave(line)  # a proxy may have told us its real address since
        if address is not None and self._waiting_from[address] >= self._limits().callers_per_address:
            self._push_out([other for other, origin in self._porch.items() if origin == address])
        elif len(self._porch) >= self._limits().silent_connections or len(self) >= self._descriptors:
            self._push_out(list(self._porch))
        self._porch[line] = address
        self._waiting_from[address] += 1

    def seat(self, line: Line, *, player: bool) -> Ending | None:
        """Returns the refusal, if any."""
        if line not in self._porch:
            return Ending.PUSHED_OUT  # a moment ago
        address = self._porch[line]
        if refusal := self._no_seat(address):
            return refusal
        self.leave(line)
        self._seats[line] = address
        self._seated_from[address] += 1
        if player:
            self._players[line] = address
            self._players_from[address] += 1
        return None

    def has_seat_for(self, line: Line) -> bool:
        return self._no_seat(self._porch.get(line)) is None

    def leave(self, line: Line) -> None:
        for lines, counts in (
            (self._porch, self._waiting_from),
            (self._seats, self._seated_from),
            (self._players, self._players_from),
        ):
            if line in lines:
                address = lines.pop(line)
                counts[address] -= 1
                if not counts[address]:
                    del counts[address]

    def _no_seat(self, address: str | None) -> Ending | None:
        if len(self._seats) >= min(self._limits().callers, self._descriptors):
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
