"""A line that carries plain bytes, with the limits that every kind of line shares."""

import asyncio
from collections.abc import Callable
from typing import Protocol, cast

from door.settings.model import Limits

_BURST_SECONDS = 8
_PARTING_SECONDS = 0.5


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
        self._closing = False

    def send(self, data: bytes) -> None:
        if data and not self._closing and not self._transport.is_closing():
            self._transport.write(data)
            self._watch_output()

    def close(self) -> None:
        """Give what is waiting a moment to go, then hang up whatever the other end does."""
        if self._closing:
            return
        self._closing, self._listener = True, None
        self._cut_off_in(_PARTING_SECONDS)
        self._transport.close()

    def resize(self, columns: int, rows: int) -> None:
        # Real terminals have reported 0x0, 1x1 and 65535x65535.
        if 20 <= columns <= 1000 and 5 <= rows <= 1000 and (columns, rows) != self.size:
            self.size = (columns, rows)
            self._announce()

    # What a kind of line overrides.

    def _open(self) -> None:
        self.terminal = self.terminal or ""
        self._listener = self._answer(self)

    def _read(self, data: bytes) -> None:
        if self._listener and data:
            self._listener.received(data)

    # What asyncio calls.

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.set_write_buffer_limits(
            0
        )  # so that we hear whenever output waits, and when it has gone
        peer = transport.get_extra_info("peername")
        self.address = str(peer[0]).removeprefix("::ffff:") if isinstance(peer, tuple) else ""
        self._open()

    def data_received(self, data: bytes) -> None:
        now, rate = self._loop.time(), self._limits.input_bytes_per_second
        self._allowance = min(self._allowance + (now - self._last_input) * rate, rate * _BURST_SECONDS)
        self._allowance -= len(data)
        self._last_input = now
        if self._allowance < 0:
            self._end("Too much input, too fast.")
        else:
            self._read(data)

    def eof_received(self) -> bool:
        self._end()
        return True  # the listener closes the line when it has done

    def connection_lost(self, exc: Exception | None) -> None:
        self._closing = True
        if self._cut_off:
            self._cut_off.cancel()
        self._end()
        if not self.closed.done():
            self.closed.set_result(None)

    def pause_writing(self) -> None:
        self._cut_off_in(self._limits.output_seconds)

    def resume_writing(self) -> None:
        if self._cut_off and not self._closing:
            self._cut_off.cancel()

    def _watch_output(self) -> None:
        if self._transport.get_write_buffer_size() > self._limits.output_bytes:
            self._end("Your terminal has stopped reading.")
            self._transport.abort()

    def _cut_off_in(self, seconds: float) -> None:
        if self._cut_off:
            self._cut_off.cancel()
        if not self.closed.done():
            self._cut_off = self._loop.call_later(seconds, self._transport.abort)

    def _announce(self) -> None:
        if self._listener:
            self._listener.terminal_changed()

    def _end(self, farewell: str = "") -> None:
        self._transport.pause_reading()
        listener, self._listener = self._listener, None
        if listener:
            listener.line_ended(farewell)
        elif not self._closing:
            self.close()
