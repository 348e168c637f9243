"""Boards clear the screen the moment that a door ends, so last words that matter wait for a key."""

import asyncio

from door.lines.endings import Ending
from door.lines.line import Line, Way

MOST_SECONDS = 3

_FEWEST_SECONDS = 0.5  # a key may have been on its way
_FROM_A_BOARD = (Way.DOOR, Way.NODE, Way.RLOGIN)


def must_wait(line: Line, ending: Ending) -> bool:
    return line.way in _FROM_A_BOARD and ending.needs_reading


def asking_for_a_key(farewell: str) -> str:
    """It may end in the sysop's own words, with no full stop."""
    return f"{farewell}{'.' if farewell[-1:].isalnum() else ''} Press a key."


class FarewellPause:
    """Takes over the line of a call that has ended, and closes it."""

    def __init__(self, line: Line) -> None:
        self._line = line
        self._loop = asyncio.get_running_loop()
        self._read_by = self._loop.time() + _FEWEST_SECONDS
        self._loop.call_later(MOST_SECONDS, line.close)
        line.listener = self

    def received(self, data: bytes) -> None:
        self._loop.call_at(self._read_by, self._line.close)

    def terminal_changed(self) -> None:
        pass

    def line_ended(self, ending: Ending, farewell: str | None = None) -> None:
        self._line.close()
