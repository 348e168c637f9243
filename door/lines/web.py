"""A connection to the web port: perhaps TLS, one HTTP request, and perhaps a WebSocket.

All use of websockets' sans-I/O layer is in this file. Checked against the source of 17.4.
"""

import asyncio
import logging
import socket
import ssl
from collections.abc import Callable, Mapping
from http import HTTPStatus

from websockets.datastructures import Headers
from websockets.frames import DATA_OPCODES, CloseCode, Frame
from websockets.http11 import Request, Response
from websockets.protocol import State
from websockets.server import ServerProtocol
from websockets.typing import Subprotocol

from door.lines.endings import Ending
from door.lines.line import Line, Way
from door.lines.stream import StreamLine
from door.settings.model import Limits

_LONGEST_REQUEST = 16_384
_LONGEST_MESSAGE = 8_192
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
        self._protocol = ServerProtocol(max_size=_LONGEST_MESSAGE, logger=_QUIET)
        self._securing: asyncio.Task[object] | None = None
        self._request_length = 0
        self._message = b""

    @property
    def left_on_purpose(self) -> bool:
        """The browser said that it was going, as when its tab is closed or reloaded."""
        said = self._protocol.close_rcvd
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
        self, status: HTTPStatus, body: bytes, headers: Mapping[str, str] = _PLAIN, *, head: bool = False
    ) -> None:
        fields = Headers(headers, **{"Content-Length": str(len(body)), "Connection": "close"})
        self._write(Response(status, status.phrase, fields, b"" if head else body).serialize())
        super().close()

    def upgrade(self, request: Request, subprotocol: str | None) -> bool:
        protocol = self._protocol
        protocol.available_subprotocols = [Subprotocol(subprotocol)] if subprotocol else None
        protocol.send_response(protocol.accept(request))
        self._flush()
        return protocol.state is State.OPEN

    def send(self, data: bytes, *, text: bool = False) -> None:
        """Before an upgrade, these can only be the words of a refusal."""
        if self._securing or self._closing or not data:
            return
        if self._protocol.state is State.CONNECTING:
            self.respond(HTTPStatus.SERVICE_UNAVAILABLE, data)
        elif self._protocol.state is State.OPEN:
            (self._protocol.send_text if text else self._protocol.send_binary)(data)
            self._flush()

    def close(self) -> None:
        if self._securing:
            self._securing.cancel()
            return
        if self._protocol.state is State.OPEN and not self._closing:
            self._protocol.send_close(CloseCode.NORMAL_CLOSURE)
            self._flush()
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
        if self._protocol.state is not State.CONNECTING:
            return len(data)
        self._request_length += len(data)
        return 0 if self._request_length <= _LONGEST_REQUEST else 2**30

    def _read(self, data: bytes) -> None:
        self._protocol.receive_data(data)
        for event in self._protocol.events_received():
            if isinstance(event, Request):
                self._requested(self, event)
            elif isinstance(event, Frame) and event.opcode in DATA_OPCODES:
                self._message += event.data
                if event.fin:
                    message, self._message = self._message, b""
                    self.deliver(message)
        self._flush()

    def _flush(self) -> None:
        for data in self._protocol.data_to_send():
            if data:
                self._write(data)
            else:  # the library has no more to say
                self.end(Ending.GARBLED if self._protocol.parser_exc else Ending.HUNG_UP)
