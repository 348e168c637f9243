"""A telnet line. All use of telnetlib3 is in this file.

Its TelnetWriter parses commands and keeps the options' state. Its server class is left out: that
buffers input without bound, inflates compressed input and takes a first Ctrl-V for TLS.

Checked against the source of 5.0.1 and 5.0.3. Beyond the documented interface, this file assumes that:
- `feed_byte` reaches `handle_do`, `handle_will` and `handle_subnegotiation`; nothing else acts on options;
- outside LINEMODE, which is refused, `slctab` and the SLC and extended callbacks are used only by those;
- with the handlers replaced below, `feed_byte` raises on no input;
- `is_oob` stays true from an IAC until the byte after the command's end;
- the writer keeps its state in `__dict__`, with cycles through its own bound methods.
"""

import logging
from collections import deque
from collections.abc import Callable
from typing import Any

from telnetlib3.stream_writer import TelnetWriter
from telnetlib3.telopt import BINARY, DO, DONT, ECHO, IAC, IS, NAWS, SB, SGA, TTYPE, WILL, WONT

from door.lines.endings import Ending
from door.lines.stream import StreamLine

_OURS = (ECHO, SGA, BINARY)
_THEIRS = (TTYPE, NAWS, SGA, BINARY)
_COMMAND_COST = 8  # bytes more against the input limit, since a command takes far longer to parse than a key

# The library warns about each bad sequence, so a caller could fill the log.
_QUIET = logging.Logger("telnetlib3", logging.CRITICAL + 1)
_QUIET.disabled = True


class _Negotiator(TelnetWriter):
    """Agrees to the few options that a full-screen game needs, and refuses the rest."""

    slc_simulated = False

    def __init__(self, transport: Any, line: "TelnetLine") -> None:
        super().__init__(transport, None, server=True)
        self.line = line
        self.slctab = {}
        self.log = self.pending_option.log = self.local_option.log = self.remote_option.log = _QUIET

    def set_slc_callback(self, slc_byte: bytes, func: Callable[..., Any]) -> None:
        """Never called back, and dozens for each caller would weigh on the garbage collector."""

    def set_ext_callback(self, cmd: bytes, func: Callable[..., Any]) -> None:
        """Likewise."""

    def handle_do(self, opt: bytes) -> bool:
        if opt in _OURS:
            return super().handle_do(opt)
        self.iac(WONT, opt)
        return False

    def handle_dont(self, opt: bytes) -> None:
        """The library notes it; its own handler only serves LOGOUT."""

    def handle_will(self, opt: bytes) -> None:
        if opt in _THEIRS:
            super().handle_will(opt)
        else:
            self.iac(DONT, opt)

    def handle_wont(self, opt: bytes) -> None:
        self.remote_option[opt] = False
        if opt == TTYPE:
            self.line.name_terminal("")

    def handle_subnegotiation(self, buf: deque[bytes]) -> None:
        option, body = buf.popleft(), b"".join(buf)
        if option == TTYPE and body.startswith(IS):
            self.line.name_terminal(body[1:].decode("ascii", "ignore").strip("\0 ").lower())
        elif option == NAWS and len(body) == 4:
            self.line.resize(int.from_bytes(body[:2]), int.from_bytes(body[2:]))


class _Batch:
    """Stands in for the transport, so that all the commands of one moment leave in one write."""

    def __init__(self) -> None:
        self.data = bytearray()

    def write(self, data: bytes) -> None:
        self.data += data

    def is_closing(self) -> bool:
        return False


class TelnetLine(StreamLine):
    """Asks for character mode with server echo, and does not wait for the answers."""

    _subnegotiation_length = 0

    def send(self, data: bytes) -> None:
        super().send(data.replace(IAC, IAC + IAC))

    def name_terminal(self, name: str) -> None:
        if self.terminal is None:
            self.terminal = name
            self.announce()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        vars(self._negotiator).clear()  # freed now, with no wait for the garbage collector

    def _open(self) -> None:
        self._batch = _Batch()
        self._negotiator = _Negotiator(self._batch, self)
        self._negotiate()

    def _negotiate(self) -> None:
        for option in _OURS:
            self._negotiator.iac(WILL, option)
        for option in _THEIRS:
            self._negotiator.iac(DO, option)
        self._send_commands()

    def _cost(self, data: bytes) -> int:
        # A window that is being dragged reports its size many times a second, so that costs no more.
        commands = data.count(IAC) - 2 * data.count(IAC + SB + NAWS)
        return len(data) + _COMMAND_COST * max(0, commands)

    def _read(self, data: bytes) -> None:
        negotiator = self._negotiator
        if IAC not in data and not negotiator.is_oob:
            super()._read(data)
            return
        text = bytearray()
        for at in range(len(data)):
            byte = data[at : at + 1]
            if negotiator.feed_byte(byte):
                text += byte
            self._subnegotiation_length = (
                self._subnegotiation_length + 1 if negotiator.cmd_received == SB else 0
            )
            if self._subnegotiation_length > self._limits.subnegotiation_bytes:
                self.end(Ending.GARBLED, "Your telnet program sent an overlong command.")
                return
        self._send_commands()
        super()._read(bytes(text))

    def _send_commands(self) -> None:
        super().send(bytes(self._batch.data))
        self._batch.data.clear()


class BorrowedTelnetLine(TelnetLine):
    """The caller's own connection, lent by a board. Its options are the board's, and stay as they are."""

    def _negotiate(self) -> None:
        self.terminal = ""

    def _send_commands(self) -> None:
        self._batch.data.clear()
