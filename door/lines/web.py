"""A connection to the web port: perhaps TLS, a few HTTP requests, and perhaps a WebSocket."""

import asyncio
import http.client
import io
import logging
import re
import socket
import ssl
from collections.abc import Callable, Mapping
from http import HTTPStatus
from typing import Any

from websockets.datastructures import Headers
from websockets.exceptions import InvalidHeader
from websockets.frames import DATA_OPCODES, CloseCode, Frame
from websockets.http11 import Request, Response
from websockets.protocol import State
from websockets.server import ServerProtocol
from websockets.typing import Subprotocol

from door.lines.endings import Ending
from door.lines.line import Line, Way
from door.lines.stream import StreamLine
from door.settings.model import Limits

_LONGEST_HEAD = 16_384  # a request's first line and its headers
_END_OF_HEAD = re.compile(rb"\n\r?\n")
_REQUEST_LINE = re.compile(rb"([A-Z-]+) ([!-~]+) (HTTP/1\.[01])\r?\n")
_LONGEST_MESSAGE = 8_192
_MOST_REQUESTS, _KEPT_SECONDS = 16, 2  # on one connection, and between them
_PLAIN = {"Content-Type": "text/plain; charset=utf-8", "X-Content-Type-Options": "nosniff"}

# The library logs each connection and, for debugging, each frame: those hold passwords and tokens.
_QUIET = logging.Logger("websockets", logging.CRITICAL + 1)


class WebLine(StreamLine):
    """`requested` must `respond` or `upgrade`. After an upgrade the listener receives whole messages."""

    def __init__(
        self,
        limits: Limits,
        tls: ssl.SSLContext | None,
        opened: Callable[[Line], object],
        requested: Callable[["WebLine", Request], None],
    ) -> None:
        super().__init__(Way.WEB, limits, opened if tls is None else lambda _: None)
        self.encrypted = tls is not None
        self._tls = tls
        self._accepted = opened
        self._requested = requested
        self._websocket: ServerProtocol | None = None  # until the upgrade
        self._securing: asyncio.Task[object] | None = None
        self._head = b""
        self._asked = False  # a request waits for its answer, and no other is read meanwhile
        self._requests_left = _MOST_REQUESTS
        self._kept: asyncio.TimerHandle | None = None
        self._message = b""

    @property
    def left_on_purpose(self) -> bool:
        """The browser said that it was going, as when its tab is closed or reloaded."""
        said = self._websocket.close_rcvd if self._websocket else None
        return said is not None and said.code in (CloseCode.NORMAL_CLOSURE, CloseCode.GOING_AWAY)

    async def connect(self, sock: socket.socket) -> None:
        if self._tls is None:
            await super().connect(sock)
            return
        try:
            self.address = str(sock.getpeername()[0]).removeprefix("::ffff:")
        except OSError as error:
            sock.close()
            raise ConnectionError from error
        self._securing = asyncio.create_task(
            self._loop.connect_accepted_socket(lambda: self, sock, ssl=self._tls)
        )
        self._securing.add_done_callback(self._secured)
        self._loop.call_soon(self._accepted, self)  # after the task has begun, and the socket is its to close

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._securing = None
        super().connection_made(transport)

    def respond(
        self,
        status: HTTPStatus,
        body: bytes,
        headers: Mapping[str, str] = _PLAIN,
        *,
        head: bool = False,
        keep: bool = False,
    ) -> None:
        """With `keep` it waits a moment for another request, which spares a browser a handshake a file."""
        self._requests_left -= 1
        keep = keep and self._requests_left > 0
        connection = "keep-alive" if keep else "close"
        fields = Headers(headers, **{"Content-Length": str(len(body)), "Connection": connection})
        self._write(Response(status, status.phrase, fields, b"" if head else body).serialize())
        if keep:
            self._asked = False
            self._kept = self._loop.call_later(_KEPT_SECONDS, self.close)
        else:
            super().close()

    def upgrade(self, request: Request, subprotocol: str | None) -> bool:
        offered = [Subprotocol(subprotocol)] if subprotocol else None
        response = ServerProtocol(subprotocols=offered, logger=_QUIET).accept(request)
        self._write(response.serialize())
        if response.status_code == HTTPStatus.SWITCHING_PROTOCOLS:
            self._websocket = ServerProtocol(state=State.OPEN, max_size=_LONGEST_MESSAGE, logger=_QUIET)
        else:
            super().close()
        return self._websocket is not None

    def send(self, data: bytes, *, text: bool = False) -> None:
        """Before an upgrade, these can only be the words of a refusal."""
        if self._securing or self._closing or not data:
            return
        if self._websocket is None:
            self.respond(HTTPStatus.SERVICE_UNAVAILABLE, data)
        elif self._websocket.state is State.OPEN:
            (self._websocket.send_text if text else self._websocket.send_binary)(data)
            self._flush(self._websocket)

    def ping(self) -> bool:
        if self._websocket and self._websocket.state is State.OPEN:
            self._websocket.send_ping(b"")
            self._flush(self._websocket)
        return True

    def close(self) -> None:
        if self._securing:
            self._securing.cancel()
            return
        if self._websocket and self._websocket.state is State.OPEN and not self._closing:
            self._websocket.send_close(CloseCode.NORMAL_CLOSURE)
            self._flush(self._websocket)
        super().close()

    def end(self, ending: Ending = Ending.HUNG_UP, farewell: str | None = None) -> None:
        if self._securing:
            self.close()
        else:
            super().end(ending, farewell)

    def hold_input(self, seconds: float) -> None:
        if not self._securing:
            super().hold_input(seconds)

    def _secured(self, task: "asyncio.Task[object]") -> None:
        if (task.cancelled() or task.exception()) and self._securing:
            self._loop.call_soon(self.closed.set_result, None)

    def _cost(self, data: bytes) -> int:
        return len(data) if self._websocket else 0  # a request has a limit of its own

    def _read(self, data: bytes) -> None:
        if self._websocket:
            self._read_frames(self._websocket, data)
        elif not self._asked:
            self._read_request(data)

    def _read_request(self, data: bytes) -> None:
        self._head += data
        try:
            request, rest = _parse_request(self._head)
        except _BadRequest as bad:
            self.respond(bad.status, f"{bad}\n".encode())
            return
        if request:
            self._head, self._asked = b"", True
            if self._kept:
                self._kept.cancel()
            self._requested(self, request)
            if rest and self._websocket:
                self.data_received(rest)

    def _read_frames(self, websocket: ServerProtocol, data: bytes) -> None:
        websocket.receive_data(data)
        for event in websocket.events_received():
            if isinstance(event, Frame) and event.opcode in DATA_OPCODES:
                self._message += event.data
                if event.fin:
                    message, self._message = self._message, b""
                    self.deliver(message)
        self._flush(websocket)

    def _flush(self, websocket: ServerProtocol) -> None:
        for data in websocket.data_to_send():
            if data:
                self._write(data)
            else:  # the library has no more to say
                self.end(Ending.GARBLED if websocket.parser_exc else Ending.HUNG_UP)


class _BadRequest(Exception):
    def __init__(self, status: HTTPStatus, cause: str) -> None:
        super().__init__(cause)
        self.status = status


def _parse_request(data: bytes) -> tuple[Request | None, bytes]:
    """The request, once its headers have all come, and what follows them.

    websockets' own parser gives no status for a request with a body, and takes no header over 8 KiB.
    """
    head = data[:_LONGEST_HEAD]
    first, end = _REQUEST_LINE.match(head), _END_OF_HEAD.search(head)
    if not first and b"\n" in head:
        raise _BadRequest(HTTPStatus.BAD_REQUEST, "This port speaks HTTP/1.1.")
    if not (first and end):
        if len(head) < _LONGEST_HEAD:
            return None, b""
        status = HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE if first else HTTPStatus.REQUEST_URI_TOO_LONG
        raise _BadRequest(status, f"A request and its headers may have {_LONGEST_HEAD} bytes at most.")
    # Browsers send cookies in UTF-8. No header that we read goes beyond ASCII.
    lines = head[first.end() : end.end()].decode("latin-1").encode("ascii", "replace")
    try:
        fields = http.client.parse_headers(io.BytesIO(lines))
        headers = Headers(fields.items())
    except http.client.HTTPException:
        raise _BadRequest(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, "There are too many headers.") from None
    except InvalidHeader:
        raise _BadRequest(HTTPStatus.BAD_REQUEST, "A header holds a control character.") from None
    if len(fields) != lines.count(b"\n") - 1:
        raise _BadRequest(HTTPStatus.BAD_REQUEST, "Each header should be one line: a name, a colon, a value.")
    method, path, version = (part.decode() for part in first.groups())
    return Request(path, headers, method, version), data[end.end() :]


class Tunnel(asyncio.Transport):
    """A WebSocket as a transport, so that a line which knows nothing of the web can run through it.

    The socket does the buffering, and holds the caller to the limits on input and output.
    """

    def __init__(self, socket: WebLine, line: StreamLine) -> None:
        super().__init__({"peername": (socket.address, 0), "ping": socket.ping})
        self._socket = socket
        self._line = line
        socket.listener, socket.on_activity = self, line.note_activity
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
