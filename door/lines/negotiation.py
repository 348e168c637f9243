"""Telnet's options and commands (RFC 854, and RFC 1143 on not looping).

telnetlib3's TelnetWriter parses commands and keeps the options' state. Its server class is left out: that
buffers input without bound, inflates compressed input and takes a first Ctrl-V for TLS.

Checked against the source of 5.0.3. Beyond the documented interface, this file assumes that:
- `feed_byte` reaches the five `handle_` methods below, and nothing else acts on options;
- after `handle_do` or `handle_dont` it sets `local_option`, and after any of them it clears `pending_option`;
- outside LINEMODE, which is refused, `slctab` and the SLC and extended callbacks are used only by those;
- with the handlers replaced below, `feed_byte` raises on no input;
- `is_oob` stays true from an IAC until the byte after the command's end.
"""

import logging
from collections import deque
from collections.abc import Callable
from typing import Any, Protocol

from telnetlib3.stream_writer import TelnetWriter
from telnetlib3.telopt import BINARY, DO, DONT, ECHO, IAC, IS, NAWS, SB, SGA, TM, TTYPE, WILL, WONT

OURS = (ECHO, SGA, BINARY)
THEIRS = (TTYPE, NAWS, SGA, BINARY)

# The library warns about each bad sequence, so a caller could fill the log.
_QUIET = logging.Logger("telnetlib3", logging.CRITICAL + 1)
_QUIET.disabled = True


class Party(Protocol):
    """Our end of the connection."""

    def command(self, data: bytes) -> None:
        """Send this."""

    def willing(self, option: bytes) -> bool: ...

    def offered(self, option: bytes, *, on: bool) -> None:
        """The client has turned one of its own options on or off."""

    def named(self, name: str) -> None: ...

    def resize(self, columns: int, rows: int) -> None: ...


class Negotiator(TelnetWriter):
    """Agrees to the few options that a game needs, refuses the rest, and answers every request."""

    slc_simulated = False

    def __init__(self, party: Party, *, borrowed: bool) -> None:
        """On a `borrowed` line, an option that has not been mentioned may be on."""
        super().__init__(None, None, server=True)  # type: ignore[arg-type]
        self._party = party
        self._borrowed = borrowed
        self.slctab = {}
        self.log = self.pending_option.log = self.local_option.log = self.remote_option.log = _QUIET

    def feed(self, byte: bytes) -> tuple[bytes, bytes]:
        """The byte as data, or as a command of its own (such as Are You There), or neither."""
        starts = self.iac_received and not self.cmd_received and byte < SB
        is_data = self.feed_byte(byte)
        return (b"", byte) if starts else (byte * is_data, b"")

    def withdraw(self, option: bytes) -> None:
        if self.local_option.enabled(option) or self.pending_option.enabled(WILL + option):
            self.pending_option[WILL + option] = False
            self.iac(WONT, option)

    def send_iac(self, buf: bytes) -> None:
        self._party.command(buf)

    def set_iac_callback(self, cmd: bytes, func: Callable[..., Any]) -> None:
        """Never wanted, and dozens of these for each caller would weigh on the garbage collector."""

    def set_slc_callback(self, slc_byte: bytes, func: Callable[..., Any]) -> None:
        """Likewise."""

    def set_ext_callback(self, cmd: bytes, func: Callable[..., Any]) -> None:
        """Likewise."""

    def set_ext_send_callback(self, cmd: bytes, func: Callable[..., Any]) -> None:
        """Likewise."""

    def handle_do(self, opt: bytes) -> bool:
        agreed = self._party.willing(opt)
        if agreed:
            self.iac(WILL, opt)  # which is silent if it is on, or if this is the answer to our offer
        else:
            self.send_iac(IAC + (WILL if opt == TM else WONT) + opt)  # a timing mark is given, but never on
        return agreed

    def handle_dont(self, opt: bytes) -> None:
        if self.local_option.get(opt, self._borrowed and opt in OURS):
            self.send_iac(IAC + WONT + opt)

    def handle_will(self, opt: bytes) -> None:
        if opt not in THEIRS:
            self.send_iac(IAC + DONT + opt)
        elif not self.remote_option.enabled(opt):
            self.iac(DO, opt)
            self.remote_option[opt] = True
            self._party.offered(opt, on=True)

    def handle_wont(self, opt: bytes) -> None:
        if self.remote_option.get(opt, self._borrowed and opt in THEIRS):
            self.send_iac(IAC + DONT + opt)
        self.remote_option[opt] = False
        self._party.offered(opt, on=False)

    def handle_subnegotiation(self, buf: deque[bytes]) -> None:
        option, body = buf.popleft(), b"".join(buf)
        if option == TTYPE and body.startswith(IS):
            self._party.named(body[1:].decode("ascii", "ignore").strip("\0 ").lower())
        elif option == NAWS and len(body) == 4:
            self._party.resize(int.from_bytes(body[:2]), int.from_bytes(body[2:]))
