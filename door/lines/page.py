"""The web page's line. It outlives its socket, so that a page which connects again finds its call waiting."""

import asyncio
import json
import socket
from collections.abc import Callable
from typing import Any

from door.lines.endings import Ending
from door.lines.line import Line, Way
from door.lines.web import WebLine

Message = dict[str, Any]

_RELOAD_SECONDS = 10  # how long a call waits for a page that said it was going

# For someone who has opened a page, and knows nothing of calls.
_FAREWELLS = {
    Ending.QUIT.farewell: "Thanks for playing Double Dealer. Come back tomorrow!",
    Ending.IDLE.farewell: "You were away for a while, so your seat was given back.",
    Ending.TAKEN_OVER.farewell: "You are now playing somewhere else.",
    Ending.CHANGED.farewell: "The sysop has changed your player.",
    Ending.KICKED.farewell: "The sysop has sent you out.",
    Ending.RESTORED.farewell: "The sysop has restored the scores. Please come in again.",
    Ending.FULL.farewell: "Double Dealer is full. Please try again in a few minutes.",
    Ending.CLOSING.farewell: "Double Dealer is closing down. Come back soon: players' games are kept.",
}


class PageLine(Line):
    """Messages are JSON both ways. What is sent as plain bytes is a farewell, and goes when it closes."""

    def __init__(self, first: WebLine) -> None:
        super().__init__(Way.WEB)
        self.address, self.encrypted, self.terminal = first.address, first.encrypted, ""
        self.heard: Callable[[Message], None] = lambda message: None
        self._socket: WebLine | None = None
        self._farewell = b""
        self._reload: asyncio.TimerHandle | None = None
        self.attach(first)

    def attach(self, socket: WebLine) -> None:
        """A page that still holds the socket before is told that this one has taken over."""
        self._let_go(Ending.TAKEN_OVER.farewell)
        self._socket, self.encrypted, socket.listener = socket, socket.encrypted, self
        socket.on_activity = self.note_activity
        self.note_activity()

    @property
    def connected(self) -> bool:
        return self._socket is not None

    def ping(self) -> bool:
        return self._socket.ping() if self._socket else True

    def send_message(self, message: bytes) -> None:
        """Lost while there is no socket: the next one gets everything afresh."""
        if self._socket:
            self._socket.send(message, text=True)

    async def connect(self, sock: socket.socket) -> None:
        raise TypeError("a page's line comes through a WebLine")

    def send(self, data: bytes) -> None:
        self._farewell += data

    def close(self) -> None:
        self.listener = None
        self._let_go(self._farewell.decode(errors="replace").strip())
        if not self.closed.done():
            self.closed.set_result(None)

    def stop_lingering(self) -> None:
        """The port sees to its sockets."""

    def hold_input(self, seconds: float) -> None:
        if self._socket:
            self._socket.hold_input(seconds)

    # What the socket calls.

    def received(self, data: bytes) -> None:
        message = read_message(data)
        if message is None:
            self.end(Ending.GARBLED)
        elif message:
            self.heard(message)
        else:
            self.send_message(b"{}")  # a ping, which does not count as a key

    def terminal_changed(self) -> None:
        """The page fits itself to its window."""

    def line_ended(self, ending: Ending, farewell: str | None = None) -> None:
        if ending is not Ending.HUNG_UP:
            self.end(ending, farewell)
        elif socket := self._socket:  # the call's idle limit ends it, unless the page comes back
            self._socket = socket.on_activity = None
            self.note_activity()
            socket.close()
            if socket.left_on_purpose:
                self._reload = self._loop.call_later(_RELOAD_SECONDS, self.end)

    def _let_go(self, farewell: str) -> None:
        if self._reload:
            self._reload.cancel()
        socket, self._socket = self._socket, None
        if socket:
            turn_away(socket, farewell)


def turn_away(socket: WebLine, farewell: str) -> None:
    """A page that has had a farewell does not connect again by itself, unless it is `restarting`."""
    socket.listener = socket.on_activity = None
    message: Message = {"farewell": _FAREWELLS.get(farewell, farewell)}
    if farewell == Ending.CLOSING.farewell:
        message["restarting"] = True
    socket.send(json.dumps(message).encode(), text=True)
    socket.close()


def read_message(data: bytes) -> Message | None:
    try:
        message = json.loads(data.decode())
    except (ValueError, RecursionError):
        return None
    return message if isinstance(message, dict) else None
