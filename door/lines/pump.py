"""An asyncio transport over a channel that belongs to the board.

asyncio's own transports would make the board's socket or pty non-blocking, shut a socket down on
Windows, and refuse Windows pipes. Two threads that simply block do none of that.
"""

import asyncio
import contextlib
import threading
from collections.abc import Callable
from queue import SimpleQueue

from door.lines.channels import Channel


class Pump(asyncio.Transport):
    def __init__(self, channel: Channel, protocol: asyncio.Protocol) -> None:
        super().__init__()
        self._channel = channel
        self._protocol = protocol
        self._loop = asyncio.get_running_loop()
        self._outbox: SimpleQueue[bytes | None] = SimpleQueue()
        self._waiting = 0
        self._may_read = threading.Semaphore()
        self._reading = True
        self._closing = self._lost = False
        protocol.connection_made(self)
        # Daemons, because neither can be woken from a blocking call, and the door must still exit.
        threading.Thread(target=self._write_all, daemon=True).start()
        threading.Thread(target=self._read_all, daemon=True).start()

    def write(self, data: bytes | bytearray | memoryview) -> None:
        self._waiting += len(data)
        self._outbox.put(bytes(data))

    def get_write_buffer_size(self) -> int:
        return self._waiting

    def set_write_buffer_limits(self, high: int | None = None, low: int | None = None) -> None:
        """Both are always 0."""

    def pause_reading(self) -> None:
        self._reading = False

    def can_write_eof(self) -> bool:
        return False

    def is_closing(self) -> bool:
        return self._closing

    def close(self) -> None:
        self._closing, self._reading = True, False
        self._outbox.put(None)

    def abort(self) -> None:
        self.close()
        self._loop.call_soon(self._lose)

    def _read_all(self) -> None:
        while self._may_read.acquire():
            try:
                data = self._channel.read()
            except OSError:
                data = b""
            self._tell(self._received, data)

    def _write_all(self) -> None:
        with contextlib.suppress(OSError):
            while (data := self._outbox.get()) is not None:
                self._channel.write(data)
                self._tell(self._written, len(data))
        self._tell(self._lose)

    def _tell(self, callback: Callable[..., None], *args: object) -> None:
        with contextlib.suppress(RuntimeError):  # the loop has closed
            self._loop.call_soon_threadsafe(callback, *args)

    def _received(self, data: bytes) -> None:
        if not self._reading:
            return
        if data:
            try:
                self._protocol.data_received(data)
            finally:
                self._may_read.release()  # or we would never hear the hang-up
        else:
            self._protocol.eof_received()

    def _written(self, count: int) -> None:
        self._waiting -= count
        if not self._waiting:
            self._protocol.resume_writing()

    def _lose(self) -> None:
        if not self._lost:
            self._lost = self._closing = True
            self._protocol.connection_lost(None)
