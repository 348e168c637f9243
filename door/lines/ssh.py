"""An SSH line: asyncssh speaks the protocol, on a socket that stays ours and so under our limits.

Checked against the source of 2.24.1. Beyond the documented interface, this file assumes that
`SSHServerConnection(loop, options)` is an asyncio protocol that needs no more of a transport than `Wire`.
"""

import asyncio
from collections.abc import Callable
from typing import Any

import asyncssh

from door.lines.endings import Ending
from door.lines.line import Line, Way
from door.lines.meters import OutputWatch, input_allowance
from door.lines.stream import StreamLine
from door.settings.model import Limits

_PARTING_SECONDS = 0.25  # for the client to hang up first, or it reports a broken connection
_PIPED_SECONDS = 1.5  # piped input ends at once, before the first screen has been sent
_WIRE_TIMES = 8  # a key takes a packet of 50 bytes or so, and a handshake several thousand
_REPLY_COST = 4  # for each byte that the client makes the protocol send: a key exchange is slow work


class SshLine(StreamLine):
    """Connected, it waits for `shake_hands`. It can carry a call once `ready` has been called."""

    def __init__(self, limits: Limits, opened: Callable[[Line], object]) -> None:
        super().__init__(Way.SSH, limits, opened)
        self.encrypted = True
        self.heard = False
        rate = _WIRE_TIMES * max(limits.input_bytes_per_second, Limits().input_bytes_per_second)
        self._input = input_allowance(limits._replace(input_bytes_per_second=rate))
        self._keys = input_allowance(limits)
        self._window = OutputWatch(limits, self._stalled)
        self._connection: asyncssh.SSHServerConnection | None = None
        self._channel: asyncssh.SSHServerChannel[bytes] | None = None
        self._sending = self._leaving = False

    def shake_hands(self, options: asyncssh.SSHServerConnectionOptions, wire: "Wire") -> None:
        self._connection = asyncssh.SSHServerConnection(self._loop, options)
        self._connection.connection_made(wire)

    def send(self, data: bytes) -> None:
        if not self._connection:
            self._write(data)  # a refusal, which may come before the version (RFC 4253, 4.2)
        elif self._channel and not self._channel.is_closing() and data:
            self._sending = True
            self._channel.write(data)
            self._sending = False
            self._window.waiting(self._channel.get_write_buffer_size())

    def close(self) -> None:
        if self._leaving:
            return
        self._leaving, self.listener = True, None
        if self._channel and not self._closing:
            self._channel.exit(0)
            self._transport.resume_reading()
            self._loop.call_later(_PARTING_SECONDS, super().close)
        else:
            super().close()

    def eof_received(self) -> bool:
        super().eof_received()
        return False

    def connection_lost(self, exc: Exception | None) -> None:
        self._window.waiting(0)
        super().connection_lost(exc)
        if self._connection:
            self._connection.connection_lost(exc)

    def _open(self) -> None:
        """The terminal's name comes with the request for one."""

    def _read(self, data: bytes) -> None:
        self.heard = True
        if self._connection:
            self._connection.data_received(data)

    # What the wire and the shell call.

    def write_packets(self, data: bytes) -> None:
        if self._sending or self._leaving or self._input.spend(_REPLY_COST * len(data)):
            self._write(data)
        else:
            self.end(Ending.FLOODED)

    def attach(self, channel: "asyncssh.SSHServerChannel[bytes]") -> None:
        self._channel = channel
        channel.set_write_buffer_limits(0)
        columns, rows, *_ = channel.get_terminal_size()
        self.resize(columns, rows)
        name = channel.get_terminal_type()
        self.terminal = "dumb" if name is None else name.lower()
        self.echoes = self.by_lines = name is None  # the client's own terminal stays as it was

    def typed(self, data: bytes) -> None:
        if self._keys.spend(len(data)):
            self.deliver(data)
        else:
            self.end(Ending.FLOODED)

    def window_opened(self) -> None:
        self._window.waiting(0)


class Wire(asyncio.Transport):
    """What asyncssh takes for its socket."""

    def __init__(self, line: SshLine) -> None:
        super().__init__()
        self._line = line

    def write(self, data: Any) -> None:
        self._line.write_packets(data)

    def abort(self) -> None:
        self._line.end()


class Shell(asyncssh.SSHServerSession[bytes]):
    """The one channel. Commands and subsystems are refused, as they are by default."""

    def __init__(self, line: SshLine, ready: Callable[[], object]) -> None:
        self._line = line
        self._ready = ready

    def connection_made(self, chan: "asyncssh.SSHServerChannel[bytes]") -> None:
        self._channel = chan

    def shell_requested(self) -> bool:
        return True

    def session_started(self) -> None:
        self._line.attach(self._channel)
        ready, self._ready = self._ready, lambda: None  # a second request for a shell starts no second call
        ready()

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        self._line.typed(data)

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self._line.resize(width, height)

    def break_received(self, msec: int) -> bool:
        self._line.typed(b"\x03")
        return True

    def resume_writing(self) -> None:
        self._line.window_opened()

    def eof_received(self) -> bool:
        asyncio.get_running_loop().call_later(_PIPED_SECONDS, self._line.end)
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        self._line.end()
