"""A line that carries plain bytes, with the limits that every kind of line shares."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol, cast

from door.settings.model import Limits

_BURST_SECONDS = 8
_PARTING_SECONDS = 0.5
_MOST_DISCARDED = 2**20  # bytes, while closing


class Listener(Protocol):
    def received(self, data: bytes) -> None: ...

    def terminal_changed(self) -> None:
        """The line has learned the terminal's name or size."""

    def line_ended(self, farewell: str = "") -> None:
        """Nothing more will come. A farewell means that a limit was passed, and says which."""


class Line(asyncio.Protocol):
    """`answer` is called once the line can carry a call, and returns whoever will listen to it."""

    def __init__(self, limits: Limits, answer: Callable[["Line"], Listener | None]) -> None:
        self.address = ""
        self.flooded = False  # it was ended for passing the input limit
        self.terminal: str | None = None  # in lower case; None until known, and empty if it will not be
        self.size: tuple[int, int] | None = None  # columns and rows
        self.closed: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._loop = asyncio.get_running_loop()
        self._limits = limits
        self._answer = answer
        self._listener: Listener | None = None
        self._allowance = float(limits.input_bytes_per_second * _BURST_SECONDS)
        self._last_input = self._loop.time()
        self._cut_off: asyncio.TimerHandle | None = None
        self._closing = self._heard_eof = self._news_due = False

    @property
    def origin(self) -> str:
        """The address as limits count it: one IPv6 customer has a whole /64 to call from."""
        if ":" not in self.address:
            return self.address
        return socket.inet_pton(socket.AF_INET6, self.address.partition("%")[0])[:8].hex()

    def send(self, data: bytes) -> None:
        if data and not self._closing and not self._transport.is_closing():
            self._transport.write(data)
            self._watch_output()

    def close(self) -> None:
        """Give what is waiting a moment to go, then hang up whatever the other end does."""
        if self._closing:
            return
        self._closing, self._listener = True, None
        self._cut_off_in(_PARTING_SECONDS, self._transport.abort)
        if self._heard_eof or not self._transport.get_extra_info("socket"):
            self._transport.close()
            return
        # Closing a socket with input unread resets it, and many systems then drop our last words unseen.
        # So say that we have finished, and discard what comes until the other end has too.
        self._allowance = _MOST_DISCARDED
        self._transport.resume_reading()
        with suppress(OSError):
            self._transport.write_eof()

    def stop_lingering(self) -> None:
        """If the line is only waiting for the other end to close, free its descriptor now."""
        if self._closing and not self.closed.done():
            self._transport.abort()

    def hold_input(self, seconds: float) -> None:
        """Leave what comes unread for a while."""
        self._transport.pause_reading()
        self._loop.call_later(seconds, self._transport.resume_reading)

    def resize(self, columns: int, rows: int) -> None:
        # Real terminals have reported 0x0, 1x1 and 65535x65535.
        if 20 <= columns <= 1000 and 5 <= rows <= 1000 and (columns, rows) != self.size:
            self.size = (columns, rows)
            self._announce()

    # What a kind of line overrides.

    def _open(self) -> None:
        self.terminal = self.terminal or ""
        self._listener = self._answer(self)

    def _cost(self, data: bytes) -> int:
        return len(data)

    def _read(self, data: bytes) -> None:
        if self._listener and data:
            self._listener.received(data)

    # What asyncio calls.

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        # So that we hear whenever output waits, and when it has gone.
        self._transport.set_write_buffer_limits(0)
        peer = transport.get_extra_info("peername")
        self.address = str(peer[0]).removeprefix("::ffff:") if isinstance(peer, tuple) else ""
        self._open()

    def data_received(self, data: bytes) -> None:
        if self._closing:
            self._discard(data)
            return
        now, rate = self._loop.time(), self._limits.input_bytes_per_second
        self._allowance = min(self._allowance + (now - self._last_input) * rate, rate * _BURST_SECONDS)
        self._allowance -= self._cost(data)
        self._last_input = now
        if self._allowance < 0:
            self.flooded = True
            self._end("Too much input, too fast.")
        else:
            self._read(bytes(data))  # on Windows it comes as a bytearray

    def eof_received(self) -> bool:
        self._heard_eof = True
        self._end()
        return not self._closing  # a listener closes the line when it has done

    def connection_lost(self, exc: Exception | None) -> None:
        self._closing = True
        if self._cut_off:
            self._cut_off.cancel()
        self._end()
        if not self.closed.done():
            self.closed.set_result(None)
        # A socket transport may keep one of its own methods, and that cycle would outlive every call.
        getattr(self._transport, "__dict__", {}).pop("_read_ready_cb", None)

    def pause_writing(self) -> None:
        if not self._closing:
            self._cut_off_in(self._limits.output_seconds, self._stalled)

    def resume_writing(self) -> None:
        if self._cut_off and not self._closing:
            self._cut_off.cancel()

    def _watch_output(self) -> None:
        if self._transport.get_write_buffer_size() > self._limits.output_bytes:
            self._stalled()

    def _stalled(self) -> None:
        self._end("Your terminal has stopped reading.")
        self._transport.abort()

    def _discard(self, data: bytes) -> None:
        self._allowance -= len(data)
        if self._allowance < 0:
            self._transport.pause_reading()

    def _cut_off_in(self, seconds: float, action: Callable[[], None]) -> None:
        if self._cut_off:
            self._cut_off.cancel()
        self._cut_off = self._loop.call_later(seconds, action)

    def _announce(self) -> None:
        """Once for all that one read brings, since each may cost a whole repaint."""
        if not self._news_due:
            self._news_due = True
            self._loop.call_soon(self._tell_news)

    def _tell_news(self) -> None:
        self._news_due = False
        if self._listener:
            self._listener.terminal_changed()

    def _end(self, farewell: str = "") -> None:
        self._transport.pause_reading()
        listener, self._listener = self._listener, None
        if listener:
            listener.line_ended(farewell)
        elif not self._closing:
            self.close()
