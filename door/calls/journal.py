"""What the log says of calls: each arrival and ending, and refusals within a rate limit.

Nothing that a caller typed comes here unless it proved to be a player's name. It may have been a password.
"""

import asyncio
from typing import NamedTuple

from door.lines.endings import Ending
from door.lines.limits import RateLimit
from door.lines.line import Line
from door.log import log
from door.text import minutes_and_seconds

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


class _LimitedLog:
    """So many lines in a period, none of them twice, and only a share of them about one address."""

    def __init__(self, what: str, seconds: int, most: int, most_from_one: int) -> None:
        self._what = what
        self._all = RateLimit(most, seconds)
        self._by_origin = RateLimit(most_from_one, seconds)
        self._by_text = RateLimit(1, seconds)
        self._left_out = 0

    def log(self, origin: str, text: str) -> None:
        limits = [(self._all, ""), (self._by_origin, origin), (self._by_text, text)]
        if all(limit.allows(key) for limit, key in limits):
            for limit, key in limits:
                limit.spend(key)
            log.info("%s", text)
            return
        if not self._left_out:
            asyncio.get_running_loop().call_later(self._all.seconds, self._log_count)
        self._left_out += 1

    def _log_count(self) -> None:
        log.info("%d more %s in %d s were not logged", self._left_out, self._what, self._all.seconds)
        self._left_out = 0


# Apart, so that scanners cannot crowd out the line about a player.
_players = _LimitedLog("refusals of known callers", 60, 60, 20)
_strangers = _LimitedLog("refusals and unfinished logins", 60, 40, 15)
_silent = _LimitedLog("connections that never pressed a key", 3600, 10, 2)


def came_in(line: Line, who: Who) -> None:
    log.info("%s came in %s", who, _place(line, who))


def left(line: Line, who: Who, ending: Ending, farewell: str, seconds: float) -> None:
    length = minutes_and_seconds(seconds)
    log.info("%s left after %s %s: %s", who, length, _place(line, who), _how(ending, farewell))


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
