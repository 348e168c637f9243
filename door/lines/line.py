"""A line: bytes in, bytes out, closed. Nothing above it knows what carries the bytes."""

import asyncio
import socket
from abc import ABC, abstractmethod
from collections.abc import Callable
from enum import StrEnum
from typing import Protocol

from door.lines.endings import Ending


class Way(StrEnum):
    """How a caller came in."""

    DOOR = "door"
    CONSOLE = "console"
    TELNET = "telnet"
    NODE = "node"
    RLOGIN = "rlogin"
    SSH = "ssh"
    WEB = "web"
    WEBSOCKET = "websocket"


class Listener(Protocol):
    def received(self, data: bytes) -> None: ...

    def terminal_changed(self) -> None:
        """The line has learned the terminal's name or size."""

    def line_ended(self, ending: Ending, farewell: str | None = None) -> None:
        """Nothing more will come. The listener closes the line when it has done."""


class Line(ABC):
    """A kind supplies the abstract methods, and reports through `deliver`, `resize`, `end` and `lost`.

    It holds its caller to the limits in `door.lines.limits`. `StreamLine` does all that for a socket.
    """

    def __init__(self, way: Way) -> None:
        self.way = way
        self.encrypted = False
        self.address = ""
        self.user: str | None = None  # who the protocol says is calling
        self.terminal: str | None = None  # in lower case; None until known, and empty if it will not be
        self.size: tuple[int, int] | None = None  # columns and rows
        self.introducing = False  # the terminal has more names to give
        self.charset = ""  # if the terminal has said
        self.echoes = False  # the terminal shows what is typed by itself
        self.by_lines = False  # and it sends nothing until Enter
        self.soiled = False  # the line has written on the screen itself
        self.spoke = False  # a key has been pressed
        self.listener: Listener | None = None
        self.on_activity: Callable[[], None] | None = None  # anything comes, or `connected` changes
        self._loop = asyncio.get_running_loop()
        self.closed: asyncio.Future[None] = self._loop.create_future()
        self._news_due = False

    @property
    def origin(self) -> str:
        """The address as limits count it: one IPv6 customer has a whole /64 to call from."""
        if ":" not in self.address:
            return self.address
        return socket.inet_pton(socket.AF_INET6, self.address.partition("%")[0])[:8].hex()

    @abstractmethod
    async def connect(self, sock: socket.socket) -> None:
        """Take over an accepted socket. Its port accepts no other meanwhile, so wait for no handshake."""

    @abstractmethod
    def send(self, data: bytes) -> None:
        """Never waits, and does nothing once the line is closing."""

    @abstractmethod
    def close(self) -> None:
        """Give what is waiting a moment to go, then hang up whatever the other end does."""

    @abstractmethod
    def stop_lingering(self) -> None:
        """If the line is only waiting for the other end to close, free its descriptor now."""

    @abstractmethod
    def hold_input(self, seconds: float) -> None:
        """Leave what comes unread for a while."""

    def hide_typing(self, secret: bool) -> None:  # noqa: B027 - most terminals show only what we send
        """Ask a terminal that `echoes` not to, or let it again."""

    @property
    def connected(self) -> bool:
        """False while a line that outlives its socket has none."""
        return True

    def ping(self) -> bool:
        """Have the other end send something, if the protocol obliges it to. Returns whether it does."""
        return False

    def keep_alive(self, wanted: bool) -> None:  # noqa: B027 - only a socket can
        """Have the system ask after the other machine every few seconds, or stop."""

    def unacknowledged_for(self) -> float:
        """Seconds since the other machine was last heard from, or 0 if the system does not say."""
        return 0

    def note_activity(self) -> None:
        if self.on_activity:
            self.on_activity()

    def deliver(self, data: bytes) -> None:
        if self.listener and data:
            self.listener.received(data)

    def resize(self, columns: int, rows: int) -> None:
        # Real terminals have reported 0x0, 1x1 and 65535x65535.
        if 20 <= columns <= 1000 and 5 <= rows <= 1000 and (columns, rows) != self.size:
            self.size = (columns, rows)
            self.announce()

    def announce(self) -> None:
        """More is known of the terminal. Told once for all that a read brings: it may cost a repaint."""
        if not self._news_due:
            self._news_due = True
            self._loop.call_soon(self._tell_news)

    def end(self, ending: Ending = Ending.HUNG_UP, farewell: str | None = None) -> None:
        """End the line's call, or close the line if it has none."""
        listener, self.listener = self.listener, None
        if listener:
            listener.line_ended(ending, farewell)
        else:
            self.close()

    def lost(self) -> None:
        """The connection is gone, and its descriptor with it."""
        self.end()
        if not self.closed.done():
            self.closed.set_result(None)

    def _tell_news(self) -> None:
        self._news_due = False
        if self.listener:
            self.listener.terminal_changed()
