"""A telnet line: its options and commands (RFC 854, and RFC 1143 on not looping), and what they mean.

telnetlib3's TelnetWriter is the parser. Its server class is left out, since that buffers input without bound
and inflates compressed input; so are its answers, which leave many a request waiting.
"""

import logging
import re
import socket
import weakref
from collections import deque
from collections.abc import Callable
from typing import Any

from telnetlib3.stream_writer import TelnetWriter
from telnetlib3.telopt import (
    AO,
    AYT,
    BINARY,
    BRK,
    DM,
    DO,
    DONT,
    EC,
    ECHO,
    EL,
    GA,
    IAC,
    IP,
    IS,
    NAWS,
    SB,
    SE,
    SEND,
    SGA,
    TM,
    TTYPE,
    WILL,
    WONT,
)  # fmt: skip

from door.lines.endings import Ending
from door.lines.stream import StreamLine

# The library warns about each bad sequence, so a caller could fill the log.
logging.getLogger("telnetlib3").setLevel(logging.CRITICAL)

OURS = (ECHO, SGA, BINARY)
THEIRS = (TTYPE, NAWS, SGA, BINARY)

_COMMAND_COST = 8  # bytes more against the input limit, since a command takes far longer to parse than a key
_AS_KEYS = {IP: b"\x03", BRK: b"\x03", EC: b"\b", EL: b"\x15"}
_HERE = b"\r\n[Yes, Double Dealer is here.]\r\n"
_BARE_CR = re.compile(rb"\r(?!\n)")
_KEY_AND_ENTER = re.compile(rb"[!-~]\r\n")

_MOST_NAMES = 8
# The Mud Terminal Type Standard: the client's name, its terminal's, then "MTTS" and a sum of flags.
_MTTS, _MTTS_UTF8 = re.compile(r"mtts ([0-9]{1,9})"), 4
_MUD_CLIENTS = re.compile(
    r"mud|mush|tintin|wintin|tinyfugue|blowtorch|beip|potato|atlantis|kildclient|gosclient|savitar|lociterm"
)


class TelnetLine(StreamLine):
    """Asks for character mode with server echo, and does not wait for the answers."""

    _borrowed = _mud = _secret = _sends_keys = False
    _names = 0
    _commands = b""  # all those of one moment leave in one write

    def send(self, data: bytes) -> None:
        agreed = self._negotiator.ours
        data = data.replace(IAC, IAC + IAC)
        if not agreed.get(BINARY):
            data = _BARE_CR.sub(b"\r\0", data)
        if data and agreed.get(SGA) is False:
            data += IAC + GA
        commands, self._commands = self._commands, b""
        self._write(commands + data)

    def hide_typing(self, secret: bool) -> None:
        if secret != self._secret:
            self._secret = secret
            if self.by_lines:
                self._settle_echo()

    # What the negotiator calls.

    def command(self, data: bytes) -> None:
        self._commands += data

    def willing(self, option: bytes) -> bool:
        return option in OURS and (option != ECHO or self._secret or not self.by_lines)

    def offered(self, option: bytes, *, on: bool) -> None:
        if option == TTYPE and self.terminal is None:
            if on:
                self._ask_name()
            else:
                self.named("")

    def named(self, name: str) -> None:
        """Names are asked for until the first comes round again, since each switches a client's emulation."""
        self._names += 1
        again, flags = name == self.terminal, _MTTS.fullmatch(name)
        self._mud |= bool(flags or _MUD_CLIENTS.search(name))
        if flags and int(flags[1]) & _MTTS_UTF8:
            self.charset = "utf-8"
        if self.terminal is None:
            self.terminal = name
        elif not self.introducing:
            return
        self.introducing = False
        if not (again or flags) and self._names < _MOST_NAMES and self._negotiator.theirs.get(TTYPE):
            self._ask_name()
        self.announce()

    # What the stream calls.

    def _open(self) -> None:
        self._negotiator = Negotiator(self, borrowed=self._borrowed)
        if self._borrowed:
            self.terminal = ""
            return
        if sock := self._transport.get_extra_info("socket"):
            # Or the system takes one byte out of a Synch, and the other becomes a key or swallows one.
            sock.setsockopt(socket.SOL_SOCKET, socket.SO_OOBINLINE, 1)
        for option in OURS:
            self._negotiator.offer(option)
        for option in THEIRS:
            self._negotiator.ask_for(option)
        self.send(b"")

    def _cost(self, data: bytes) -> int:
        # A window that is being dragged reports its size many times a second, so that costs no more.
        commands = data.count(IAC) - 2 * data.count(IAC + SB + NAWS)
        return len(data) + _COMMAND_COST * max(0, commands)

    def _read(self, data: bytes) -> None:
        if IAC in data or self._negotiator.mid_command:
            data = self._without_commands(data)
            self._review(self._mud or self._negotiator.ours.get(SGA) is False)
            self.send(b"")
        elif not data.endswith(b"\n"):
            self._sends_keys = True
        elif not self._borrowed and self._shows_it_gathers_lines(data):
            self._review(by_lines=True)
        self.deliver(data)

    def _shows_it_gathers_lines(self, line: bytes) -> bool:
        """For a client that has not said so, such as netcat, or PuTTY with raw lines or local editing."""
        agreed = self._negotiator.ours
        if b"\r" not in line:
            return agreed.get(SGA) is None
        return not (self._sends_keys or agreed.get(ECHO)) and bool(_KEY_AND_ENTER.fullmatch(line))

    def _without_commands(self, data: bytes) -> bytes:
        left = self._negotiator.read(data, self._limits.subnegotiation_bytes)
        if left is None:
            self.end(Ending.GARBLED, "Your telnet program sent an overlong command.")
            return b""
        asked = {byte for byte, is_command in left if is_command}
        if AO in asked:
            self.command(IAC + DM)  # the client discards output until it has this
        if AYT in asked:
            self.send(_HERE)
        if asked & {AO, AYT}:
            self.soiled = True
            self.announce()
        return b"".join(_AS_KEYS.get(byte, b"") if is_command else byte for byte, is_command in left)

    def _review(self, by_lines: bool) -> None:
        if by_lines != self.by_lines:
            self.by_lines = by_lines
            self._settle_echo()
            self.announce()
        self.echoes = by_lines or self._negotiator.ours.get(ECHO) is False

    def _settle_echo(self) -> None:
        """A client that gathers lines shows them itself, unless we claim the echo."""
        if self.willing(ECHO):
            self._negotiator.offer(ECHO)
        else:
            self._negotiator.withdraw(ECHO)

    def _ask_name(self) -> None:
        self.introducing = True
        self.command(IAC + SB + TTYPE + SEND + IAC + SE)


class BorrowedTelnetLine(TelnetLine):
    """The caller's own connection, lent by a board. It asks for nothing, and answers what it is asked."""

    _borrowed = True


class Negotiator:
    """Agrees to the few options that a game needs, refuses the rest, and answers every request.

    An option is True or False once that is agreed, and None while our own request is unanswered.
    """

    def __init__(self, line: TelnetLine, *, borrowed: bool) -> None:
        """On a `borrowed` line, an option that has not been mentioned may be on."""
        self.ours: dict[bytes, bool | None] = {}
        self.theirs: dict[bytes, bool | None] = {}
        self._line: TelnetLine = weakref.proxy(line)  # the line holds us
        self._borrowed = borrowed
        self._parser: _Parser | None = None
        self._length = 0

    @property
    def mid_command(self) -> bool:
        return self._parser is not None

    def read(self, data: bytes, longest: int) -> list[tuple[bytes, bool]] | None:
        """Each byte left over, and whether it is a command. None if a subnegotiation is too long."""
        parser = self._parser = self._parser or _Parser(self)
        left = []
        for at in range(len(data)):
            byte = data[at : at + 1]
            is_command = bool(parser.iac_received) and not parser.cmd_received and byte < SB
            if parser.feed_byte(byte) or is_command:
                left.append((byte, is_command))
            self._length = self._length + 1 if parser.cmd_received == SB else 0
            if self._length > longest:
                return None
        if not parser.iac_received and parser.cmd_received not in (DO, DONT, WILL, WONT, SB):
            self._parser = None
            vars(parser).clear()  # it refers to itself, and would wait for the garbage collector
        return left

    def offer(self, option: bytes) -> None:
        if self.ours.get(option, False) is False:
            self.ours[option] = None
            self._line.command(IAC + WILL + option)

    def withdraw(self, option: bytes) -> None:
        if self.ours.get(option, self._borrowed) is not False:
            self.ours[option] = False
            self._line.command(IAC + WONT + option)

    def ask_for(self, option: bytes) -> None:
        self.theirs[option] = None
        self._line.command(IAC + DO + option)

    def heard_do(self, option: bytes) -> None:
        if self._line.willing(option):
            self.offer(option)
            self.ours[option] = True
        else:
            self._line.command(IAC + (WILL if option == TM else WONT) + option)  # a mark is given, never on

    def heard_dont(self, option: bytes) -> None:
        if option in OURS:
            if self.ours.get(option, self._borrowed):
                self._line.command(IAC + WONT + option)
            self.ours[option] = False

    def heard_will(self, option: bytes) -> None:
        if option not in THEIRS:
            self._line.command(IAC + DONT + option)
        elif not (was := self.theirs.get(option, False)):
            if was is False:
                self._line.command(IAC + DO + option)
            self.theirs[option] = True
            self._line.offered(option, on=True)

    def heard_wont(self, option: bytes) -> None:
        if option in THEIRS:
            if self.theirs.get(option, self._borrowed):
                self._line.command(IAC + DONT + option)
            self.theirs[option] = False
            self._line.offered(option, on=False)

    def heard_subnegotiation(self, option: bytes, body: bytes) -> None:
        if option == TTYPE and body.startswith(IS):
            self._line.named(body[1:].decode("ascii", "ignore").strip("\0 ").lower())
        elif option == NAWS and len(body) == 4:
            self._line.resize(int.from_bytes(body[:2]), int.from_bytes(body[2:]))


class _Parser(TelnetWriter):
    """It takes 7 KB, so a line holds one only while it is in the middle of a command."""

    slc_simulated = False

    def __init__(self, negotiator: Negotiator) -> None:
        super().__init__(None, None, server=True)  # type: ignore[arg-type]
        self.negotiator = negotiator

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
