"""An SSH line. asyncssh speaks the protocol at the far end of a socket pair.

The caller's socket stays ours, so that what comes and goes on it is held to our limits.
"""

import asyncio
import re
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import asyncssh

from door.lines.endings import Ending
from door.lines.limits import OutputWatch, input_limit
from door.lines.line import Line, Way
from door.lines.stream import StreamLine
from door.settings.model import Limits

SOFTWARE = "DoubleDealer"

_VERSION = f"SSH-2.0-{SOFTWARE}\r\n".encode()
_OFFER_SECONDS = 0.5  # a client may wait for our algorithms before it names its own
_LONGEST_HELLO = 16 * 1024
_PARTING_SECONDS = 0.25  # for the client to hang up first, or it reports a broken connection
_PIPED_SECONDS = 1.5  # piped input ends at once, before the first screen has been sent
_WIRE_TIMES = 8  # a key takes a packet of 50 bytes or so, and a handshake several thousand
_REPLY_COST = 4  # for each byte that the client makes the protocol send: a key exchange is slow work
_PACKET_OVERHEAD = 256  # the most that the protocol adds to one write


class Hello(NamedTuple):
    """What a client says of itself, before anything is encrypted."""

    software: str

    @property
    def is_cryptlib(self) -> bool:
        """Synchronet's build, which SyncTERM had up to 1.9, is `cryptlib(SBBS)`."""
        return self.software.startswith("cryptlib")


# From a client's hello and the algorithms of every kind that it names: none, if it waits to hear ours.
OptionsFor = Callable[[Hello, set[str]], asyncssh.SSHServerConnectionOptions]


class SshLine(StreamLine):
    """Connected, it waits for `shake_hands`. It can carry a call once its `Shell` has started."""

    def __init__(self, limits: Limits, opened: Callable[[Line], object]) -> None:
        super().__init__(Way.SSH, limits, opened)
        self.encrypted = True
        self.heard = False
        self.hello = Hello("")
        self.unanswered = 0  # how many bytes the client has sent since we last sent any
        rate = limits.input_bytes_per_second
        self._input = input_limit(_WIRE_TIMES * max(rate, Limits().input_bytes_per_second))
        self._keys = input_limit(rate)
        self._window = OutputWatch(limits)
        self._handshake: asyncio.Task[None] | None = None
        self._to_library: asyncio.Transport | None = None
        self._early = b""  # what came before there was a pair
        self._arrived = asyncio.Event()
        self._repeated = len(_VERSION)  # the library begins with what we have already sent
        self._channel: asyncssh.SSHServerChannel[bytes] | None = None
        self._own_output = 0  # bytes expected from the library that are ours, and no reply to the client
        self._leaving = False

    def shake_hands(self, options_for: OptionsFor, server: asyncssh.SSHServer) -> None:
        """We send our version ourselves, so that what we offer can depend on the client's answer."""
        self._write(_VERSION)
        self._handshake = asyncio.create_task(self._run_library(options_for, server))

    async def _hear_hello(self) -> set[str]:
        """Returns the algorithms that it names, which are too many to keep for the whole call."""
        await self._hear(lambda: b"\n" in self._early)
        version = self._early.partition(b"\n")[0]
        if not version.startswith(b"SSH-"):  # it may be somebody's typing, which is never logged
            return set()
        self.hello = Hello(version.decode("latin-1").strip().split("-", 2)[-1])

        def has_a_packet() -> bool:
            packet = self._early[len(version) + 1 :]
            return len(packet) >= 4 + int.from_bytes(packet[:4])

        if not self.hello.is_cryptlib:  # which always waits
            with suppress(TimeoutError):
                await asyncio.wait_for(self._hear(has_a_packet), _OFFER_SECONDS)
                return set(re.findall(r"[!-+\--~]+", self._early[len(version) :].decode("latin-1")))
        return set()

    async def _hear(self, enough: Callable[[], bool]) -> None:
        while not (enough() or self._closing or len(self._early) > _LONGEST_HELLO):
            self._arrived.clear()
            await self._arrived.wait()

    async def _run_library(self, options_for: OptionsFor, server: asyncssh.SSHServer) -> None:
        """Never cancelled: when the line is lost, the library finds its socket closed."""
        algorithms = await self._hear_hello()
        options = options_for(self.hello, algorithms)
        try:
            ours, theirs = socket.socketpair()
        except OSError:
            self.end(Ending.FULL)
            return
        self._to_library, _ = await self._loop.create_connection(lambda: _FromLibrary(self), sock=ours)
        if self._closing:
            self._to_library.abort()
            theirs.close()
            return
        self._to_library.write(self._early)
        self._early = b""
        with suppress(asyncssh.Error, OSError):  # it closes its socket, and that ends the line
            await asyncssh.run_server(theirs, options=options, server_factory=lambda: server)

    def send(self, data: bytes) -> None:
        if not self._handshake:
            self._write(data)  # a refusal, which may come before the version (RFC 4253, 4.2)
        elif self._channel and not self._channel.is_closing() and data:
            self._own_output += len(data) + _PACKET_OVERHEAD
            self._channel.write(data)
            self._window.waiting(self._channel.get_write_buffer_size(), self._stalled)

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
        self._window.clear()
        super().connection_lost(exc)
        self._arrived.set()
        if self._to_library:
            self._to_library.abort()

    def _open(self) -> None:
        """The terminal's name comes with the request for one."""

    def _read(self, data: bytes) -> None:
        self.heard = True
        self.unanswered += len(data)
        if not self._to_library:
            self._early += data
            self._arrived.set()
        elif not self._to_library.is_closing():
            self._to_library.write(data)

    # What the library calls, through the two classes below.

    def write_packets(self, data: bytes) -> None:
        data, self._repeated = data[self._repeated :], max(0, self._repeated - len(data))
        self.unanswered = 0
        replies = max(0, len(data) - self._own_output)
        self._own_output = self._channel.get_write_buffer_size() if self._channel else 0
        if self._leaving or self._input.spend(cost=_REPLY_COST * replies):
            self._write(data)
        else:
            self.end(Ending.FLOODED)

    def attach(self, channel: "asyncssh.SSHServerChannel[bytes]") -> None:
        self._channel = channel
        channel.set_write_buffer_limits(0)
        columns, rows, *_ = channel.get_terminal_size()
        name = channel.get_terminal_type()
        if self.hello.software.endswith("cryptlib") and (columns, rows) == (80, 48):
            name = "" if name == "xterm" else name  # it says both whatever the terminal is
        else:
            self.resize(columns, rows)
        self.terminal = "dumb" if name is None else name.lower()
        self.echoes = self.by_lines = name is None  # the client's own terminal stays as it was

    def typed(self, data: bytes) -> None:
        if self._keys.spend(cost=len(data)):
            self.deliver(data)
        else:
            self.end(Ending.FLOODED)

    def window_opened(self) -> None:
        self._window.clear()


class _FromLibrary(asyncio.Protocol):
    """Our end of the pair."""

    def __init__(self, line: SshLine) -> None:
        self._line = line

    def data_received(self, data: bytes) -> None:
        self._line.write_packets(data)

    def connection_lost(self, exc: Exception | None) -> None:
        self._line.end()


class Shell(asyncssh.SSHServerSession[bytes]):
    """The one channel."""

    def __init__(self, line: SshLine, ready: Callable[[], object], refused: Callable[[str], object]) -> None:
        self._line = line
        self._ready = ready
        self._refused = refused

    def connection_made(self, chan: "asyncssh.SSHServerChannel[bytes]") -> None:
        self._channel = chan

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        self._refused("it asked to run a command")
        return False

    def subsystem_requested(self, subsystem: str) -> bool:
        self._refused("it asked for SFTP or another subsystem")
        return False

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
