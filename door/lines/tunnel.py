"""A WebSocket dressed as a transport, so that a line which knows nothing of the web can run through it."""

import asyncio
from typing import Any

from door.lines.endings import Ending
from door.lines.stream import StreamLine
from door.lines.web import WebLine


class Tunnel(asyncio.Transport):
    """The socket does the buffering, and holds the caller to the limits on input and output."""

    def __init__(self, socket: WebLine, line: StreamLine) -> None:
        super().__init__({"peername": (socket.address, 0)})
        self._socket = socket
        self._line = line
        socket.listener = self
        socket.closed.add_done_callback(lambda _: line.connection_lost(None))
        line.encrypted = socket.encrypted
        line.connection_made(self)

    # What the socket calls.

    def received(self, data: bytes) -> None:
        self._line.data_received(data)

    def terminal_changed(self) -> None:
        """Only the line inside can learn of that."""

    def line_ended(self, ending: Ending, farewell: str | None = None) -> None:
        self._line.end(ending, farewell)

    # What the line calls.

    def write(self, data: Any) -> None:
        self._socket.send(data)

    def close(self) -> None:
        self._socket.close()

    def abort(self) -> None:
        self._socket.close()
        self._socket.stop_lingering()

    def is_closing(self) -> bool:
        return self._socket.closed.done()

    def can_write_eof(self) -> bool:
        return False

    def get_write_buffer_size(self) -> int:
        return 0

    def set_write_buffer_limits(self, high: int | None = None, low: int | None = None) -> None:
        pass

    def pause_reading(self) -> None:
        pass

    def resume_reading(self) -> None:
        pass
