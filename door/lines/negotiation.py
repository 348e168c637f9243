"""Telnet's options and commands: RFC 854, and RFC 1143 on not looping.

telnetlib3's TelnetWriter is the parser. Its server class is left out, since that buffers input without bound
and inflates compressed input; so are its answers, which leave many a request waiting.

Checked against the source of 5.0.3. Beyond the documented interface, this file assumes that:
- `feed_byte` reaches the five `handle_` methods below, and with those replaced raises on no input;
- `iac_received` and `cmd_received` are all that it remembers between commands.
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


class Negotiator:
    """Agrees to the few options that a game needs, refuses the rest, and answers every request.

    An option is True or False once that is agreed, and None while our own request is unanswered.
    """

    __slots__ = ("_borrowed", "_length", "_parser", "_party", "ours", "theirs")

    def __init__(self, party: Party, *, borrowed: bool) -> None:
        """On a `borrowed` line, an option that has not been mentioned may be on."""
        self.ours: dict[bytes, bool | None] = {}
        self.theirs: dict[bytes, bool | None] = {}
        self._party = party
        self._borrowed = borrowed
        self._parser: _Parser | None = None
        self._length = 0

    @property
    def mid_command(self) -> bool:
        return self._parser is not None

    def read(self, data: bytes, longest: int) -> list[tuple[bytes, bool]] | None:
        """Each byte left over, and whether it is a command. None if a subnegotiation is too long."""
        parser = self._parser or (_SPARE.pop() if _SPARE else _Parser())
        parser.negotiator, self._parser, left = self, parser, []
        for at in range(len(data)):
            byte = data[at : at + 1]
            is_command = bool(parser.iac_received) and not parser.cmd_received and byte < SB
            if parser.feed_byte(byte) or is_command:
                left.append((byte, is_command))
            self._length = (self._length + 1) * (parser.cmd_received == SB)
            if self._length > longest:
                return None
        if not parser.iac_received and parser.cmd_received not in (DO, DONT, WILL, WONT, SB):
            del parser.negotiator
            self._parser, _SPARE[:] = None, [parser]
        return left

    def offer(self, option: bytes) -> None:
        if self.ours.get(option, False) is False:
            self.ours[option] = None
            self._party.command(IAC + WILL + option)

    def withdraw(self, option: bytes) -> None:
        if self.ours.get(option, self._borrowed) is not False:
            self.ours[option] = False
            self._party.command(IAC + WONT + option)

    def ask_for(self, option: bytes) -> None:
        self.theirs[option] = None
        self._party.command(IAC + DO + option)

    def heard_do(self, option: bytes) -> None:
        if self._party.willing(option):
            self.offer(option)
            self.ours[option] = True
        else:
            self._party.command(IAC + (WILL if option == TM else WONT) + option)  # a mark is given, never on

    def heard_dont(self, option: bytes) -> None:
        if option in OURS:
            if self.ours.get(option, self._borrowed):
                self._party.command(IAC + WONT + option)
            self.ours[option] = False

    def heard_will(self, option: bytes) -> None:
        if option not in THEIRS:
            self._party.command(IAC + DONT + option)
        elif not (was := self.theirs.get(option, False)):
            if was is False:
                self._party.command(IAC + DO + option)
            self.theirs[option] = True
            self._party.offered(option, on=True)

    def heard_wont(self, option: bytes) -> None:
        if option in THEIRS:
            if self.theirs.get(option, self._borrowed):
                self._party.command(IAC + DONT + option)
            self.theirs[option] = False
            self._party.offered(option, on=False)

    def heard_subnegotiation(self, option: bytes, body: bytes) -> None:
        if option == TTYPE and body.startswith(IS):
            self._party.named(body[1:].decode("ascii", "ignore").strip("\0 ").lower())
        elif option == NAWS and len(body) == 4:
            self._party.resize(int.from_bytes(body[:2]), int.from_bytes(body[2:]))


class _Parser(TelnetWriter):
    """It takes 7 KB, so a line holds one only while it is in the middle of a command."""

    negotiator: Negotiator
    slc_simulated = False

    def __init__(self) -> None:
        super().__init__(None, None, server=True)  # type: ignore[arg-type]
        self.log = self.pending_option.log = self.local_option.log = self.remote_option.log = _QUIET

    def set_iac_callback(self, cmd: bytes, func: Callable[..., Any]) -> None:
        """The library would act on these commands, and we hand them on."""

    def handle_do(self, opt: bytes) -> bool:
        self.negotiator.heard_do(opt)
        return False

    def handle_dont(self, opt: bytes) -> None:
        self.negotiator.heard_dont(opt)

    def handle_will(self, opt: bytes) -> None:
        self.negotiator.heard_will(opt)

    def handle_wont(self, opt: bytes) -> None:
        self.negotiator.heard_wont(opt)

    def handle_subnegotiation(self, buf: deque[bytes]) -> None:
        self.negotiator.heard_subnegotiation(buf.popleft(), b"".join(buf))


_SPARE: list[_Parser] = []
