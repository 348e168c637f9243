"""A line over an asyncio transport. As it stands it carries plain bytes; subclasses add a protocol."""

import asyncio
import socket
import struct
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import cast

from door.lines.endings import Ending
from door.lines.limits import OutputWatch, input_limit
from door.lines.line import Line, Way
from door.settings.model import Limits

_PARTING_SECONDS = 0.5
_MOST_DISCARDED = 2**20  # bytes, while closing
# Seconds before the first probe and between them, and how many go unanswered before the system hangs up.
_KEEP_ALIVE = {"TCP_KEEPIDLE": 8, "TCP_KEEPINTVL": 4, "TCP_KEEPCNT": 127}
_TCP_INFO = struct.Struct("52xII")  # Linux's, as far as tcpi_last_data_recv and tcpi_last_ack_recv


class StreamLine(Line, asyncio.Protocol):
    """`opened` is called as soon as the line is connected, before anything has been read."""

    def __init__(self, way: Way, limits: Limits, opened: Callable[[Line], object]) -> None:
        super().__init__(way)
        self._limits = limits
        self._opened = opened
        self._input = input_limit(limits.input_bytes_per_second)
        self._output = OutputWatch(limits)
        self._cut_off: asyncio.TimerHandle | None = None
        self._discarded = 0
        self._closing = self._heard_eof = False

    async def connect(self, sock: socket.socket) -> None:
        await self._loop.connect_accepted_socket(lambda: self, sock)

    def send(self, data: bytes) -> None:
        self._write(data)

    def close(self) -> None:
        if self._closing:
            return
        self._closing, self.listener = True, None
        self._cut_off = self._loop.call_later(_PARTING_SECONDS, self._transport.abort)
        if self._heard_eof or not self._transport.can_write_eof():
            self._transport.close()
            return
        # Closing a socket with input unread resets it, and many systems then drop our last words unseen.
        # So say that we have finished, and discard what comes until the other end has too.
        self._transport.resume_reading()
        with suppress(OSError):
            self._transport.write_eof()

    def stop_lingering(self) -> None:
        if self._closing and not self.closed.done():
            self._transport.abort()

    def hold_input(self, seconds: float) -> None:
        self._transport.pause_reading()
        self._loop.call_later(seconds, self._transport.resume_reading)

    def end(self, ending: Ending = Ending.HUNG_UP, farewell: str | None = None) -> None:
        if not self._closing:
            self._transport.pause_reading()
        super().end(ending, farewell)

    def ping(self) -> bool:
        ping: Callable[[], bool] | None = self._transport.get_extra_info("ping")  # a tunnel's
        return bool(ping and ping())

    def keep_alive(self, wanted: bool) -> None:
        if sys.platform == "linux" and (sock := self._transport.get_extra_info("socket")):
            with suppress(OSError):  # it has closed
                for option, value in _KEEP_ALIVE.items():
                    sock.setsockopt(socket.IPPROTO_TCP, getattr(socket, option), value)
                sock.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, wanted)

    def unacknowledged_for(self) -> float:
        if sys.platform == "linux" and (sock := self._transport.get_extra_info("socket")):
            with suppress(OSError):
                info = sock.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, _TCP_INFO.size)
                return float(min(_TCP_INFO.unpack(info))) / 1000
        return 0

    # What a protocol overrides, besides `send`.

    def _open(self) -> None:
        self.terminal = ""

    def _cost(self, data: bytes) -> int:
        return len(data)

    def _read(self, data: bytes) -> None:
        self.deliver(data)

    # What asyncio calls.

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.set_write_buffer_limits(0)  # so that we hear when waiting output has gone
        peer = transport.get_extra_info("peername")
        self.address = str(peer[0]).removeprefix("::ffff:") if isinstance(peer, tuple) else ""
        self._open()
        self._opened(self)

    def data_received(self, data: bytes) -> None:
        self.note_activity()
        if self._closing:
            self._discarded += len(data)
            if self._discarded > _MOST_DISCARDED:
                self._transport.pause_reading()
        elif self._input.spend(cost=self._cost(data)):
            self._read(bytes(data))  # on Windows it comes as a bytearray
        else:
            self.end(Ending.FLOODED)

    def eof_received(self) -> bool:
        self._heard_eof = True
        self.end()
        return not self._closing  # a listener closes the line when it has done

    def connection_lost(self, exc: Exception | None) -> None:
        self._closing = True
        self._output.clear()
        if self._cut_off:
            self._cut_off.cancel()
        self.lost()

    def resume_writing(self) -> None:
        self._output.clear()

    def _write(self, data: bytes) -> None:
        """Just as it is."""
        if data and not self._closing and not self._transport.is_closing():
            self._transport.write(data)
            self._output.waiting(self._transport.get_write_buffer_size(), self._stalled)

    def _stalled(self) -> None:
        self.end(Ending.STALLED)
        self._transport.abort()
