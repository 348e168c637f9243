"""The mouse in a terminal that reports it. A click becomes the key of whatever was under it."""

import asyncio
import time

from ansi.keys import Click
from door.calls.call import Call
from door.ui.full import areas_of
from door.ui.step import Showing, Status

_ON, _OFF = b"\x1b[?1000h\x1b[?1006h", b"\x1b[?1006l\x1b[?1000l"
_DOUBLE_CLICK_SECONDS = 0.4
_RELEASE_SECONDS = 0.25


class Mouse:
    __slots__ = ("_call", "_last", "_last_at", "_origin", "_shown")

    def __init__(self, call: Call) -> None:
        self._call = call
        self._shown: tuple[Showing, Status] | None = None  # None while it is off
        self._origin = (0, 0)
        self._last: Click | None = None
        self._last_at = 0.0

    def over(self, showing: Showing, status: Status, origin: tuple[int, int]) -> bytes:
        """This is on the full screen. Returns the bytes that turn the mouse on, if it was off."""
        was_on, self._shown, self._origin = self._shown, (showing, status), origin
        if was_on:
            return b""
        self._call.clicked = self._clicked
        return _ON

    def off(self) -> bytes:
        was_on, self._shown, self._call.clicked = self._shown, None, None
        return _OFF if was_on else b""

    def _clicked(self, click: Click) -> None:
        key, now = self._key_under(click), time.monotonic()
        doubled = click == self._last and now - self._last_at < _DOUBLE_CLICK_SECONDS
        self._last, self._last_at = click, now
        if key == "Q":
            # The button is still down, and if the door left now the board would read its release as keys.
            asyncio.get_running_loop().call_later(
                _RELEASE_SECONDS, self._call.pressed, [] if doubled else [key]
            )
        else:
            self._call.pressed([key] if key and not (doubled and self._is_final(key)) else [])

    def _key_under(self, click: Click) -> str | None:
        assert self._shown
        row, column = click.row - 1 - self._origin[0], click.column - 1 - self._origin[1]
        for area in areas_of(*self._shown):
            if 0 <= row - area.row < area.height and 0 <= column - area.column < area.width:
                return area.key
        return None

    def _is_final(self, key: str) -> bool:
        assert self._shown
        return any(choice.final for choice in self._shown[0].step.choices if choice.key == key)
