"""What the log says of calls: each arrival and ending, and refusals within a rate limit.

Nothing that a caller typed comes here unless it proved to be a player's name. It may have been a password.
"""

import asyncio
from collections import Counter
from typing import NamedTuple

from door.lines.endings import Ending
from door.lines.line import Line
from door.log import log

# Whoever ends in one of these before coming in has left of their own accord.
_GAVE_UP = (Ending.HUNG_UP, Ending.QUIT, Ending.SIGNALLED, Ending.IDLE, Ending.SLOW_LOGIN, Ending.CLOSING)
# The farewell of these is more than the ending's own words.
_EXPLAINED = (
    Ending.KICKED,
    Ending.BANNED,
    Ending.ADDRESS_BANNED,
    Ending.CLOSED,
    Ending.REFUSED,
    Ending.FAILED,
)


class Who(NamedTuple):
    """As much as is known of a caller."""

    name: str = ""
    player: int | None = None
    board: str = ""
    node: str = ""

    def __str__(self) -> str:
        return self.name or "a caller"


class _Ration:
    """So many lines in a period, none of them twice, and only a share of them about one address."""

    def __init__(self, what: str, seconds: int, most: int, most_from_one: int) -> None:
        self._what, self._seconds, self._most, self._most_from_one = what, seconds, most, most_from_one
        self._logged: set[str] = set()
        self._from: Counter[str] = Counter()
        self._left_out = 0

    def log(self, origin: str, text: str) -> None:
        if not self._logged:
            asyncio.get_running_loop().call_later(self._seconds, self._renew)
        if (
            text in self._logged
            or len(self._logged) >= self._most
            or self._from[origin] >= self._most_from_one
        ):
            self._left_out += 1
            return
        self._logged.add(text)
        self._from[origin] += 1
        log.info("%s", text)

    def _renew(self) -> None:
        if self._left_out:
            log.info("%d more %s in %d s were not logged", self._left_out, self._what, self._seconds)
        self._logged.clear()
        self._from.clear()
        self._left_out = 0


# Apart, so that scanners cannot crowd out the line about a player.
_players = _Ration("refusals of known callers", 60, 60, 20)
_strangers = _Ration("refusals and unfinished logins", 60, 40, 15)
_silent = _Ration("connections that never pressed a key", 3600, 10, 2)


def came_in(line: Line, who: Who) -> None:
    log.info("%s came in %s", who, _place(line, who))


def left(line: Line, who: Who, ending: Ending, farewell: str, seconds: float) -> None:
    minutes, seconds = divmod(round(seconds), 60)
    log.info("%s left after %d:%02d %s: %s", who, minutes, seconds, _place(line, who), _how(ending, farewell))


def never_came_in(line: Line, who: Who, ending: Ending, farewell: str) -> None:
    if ending not in _GAVE_UP:
        refused(line, who, _how(ending, farewell), verb="was turned away")
    elif line.spoke or who.name:
        refused(line, who, ending.words, verb="left before logging in")
    else:
        _silent.log(line.origin, f"{who} left before pressing a key {_place(line, who)}: {ending.words}")


def refused(line: Line, who: Who, why: str, verb: str = "was refused") -> None:
    """For a refusal that need not end the call, such as of a name or a password."""
    (_players if who.name else _strangers).log(line.origin, f"{who} {verb} {_place(line, who)}: {why}")


def _how(ending: Ending, farewell: str) -> str:
    return f'{ending.words}, and was told "{farewell}"' if ending in _EXPLAINED else ending.words


def _place(line: Line, who: Who) -> str:
    board, node = who.board and f"board {who.board}", who.node and f"node {who.node}"
    parts = (f"#{who.player}" if who.player else "", line.way, board, node, line.address)
    return f"[{', '.join(filter(None, parts))}]"
