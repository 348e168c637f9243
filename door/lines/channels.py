"""The ways a board hands its caller to a door, each as a blocking `read` and `write`."""

import os
import select
import socket
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Protocol

from door.errors import NO_LINE, Failure

_CHUNK = 1024
_DIAL_SECONDS = 5
_SELECT_LIMIT = 1024


class Channel(Protocol):
    def read(self) -> bytes:
        """Wait for bytes. None at all means that the caller has gone."""

    def write(self, data: bytes) -> None: ...


class Stdio:
    """A pty or pipes. Python's own stdin and stdout would translate and buffer."""

    def read(self) -> bytes:
        while True:
            if _output_pipe_breaks_first():
                return b""
            try:
                return os.read(0, _CHUNK)
            except BlockingIOError:
                _wait_for(0)

    def write(self, data: bytes) -> None:
        while data:
            try:
                data = data[os.write(1, data) :]
            except BlockingIOError:
                _wait_for(1, writing=True)


class Socket:
    """It is never shut down and its blocking mode is never set: both would act on the board's copy too."""

    def __init__(self, sock: socket.socket) -> None:
        self._socket = sock

    def callers_address(self) -> str:
        """Empty unless the board has handed over the caller's own connection, and not a relay of its own."""
        with suppress(OSError):
            if isinstance(peer := self._socket.getpeername(), tuple):
                address = str(peer[0]).removeprefix("::ffff:")
                return "" if address == "::1" or address.startswith("127.") else address
        return ""

    @contextmanager
    def urgent_data_in_line(self) -> Iterator[None]:
        """For telnet's Synch. The board's copy is affected too, so it is put back as it was."""
        option = (socket.SOL_SOCKET, socket.SO_OOBINLINE)
        found = self._socket.getsockopt(*option)
        self._socket.setsockopt(*option, 1)
        try:
            yield
        finally:
            with suppress(OSError):
                self._socket.setsockopt(*option, found)

    def read(self) -> bytes:
        while True:
            _wait_for(self._socket.fileno())
            with suppress(BlockingIOError):
                return self._socket.recv(_CHUNK)

    def write(self, data: bytes) -> None:
        while data:
            try:
                data = data[self._socket.send(data) :]
            except BlockingIOError:
                _wait_for(self._socket.fileno(), writing=True)


def _wait_for(fd: int, *, writing: bool = False) -> None:
    # A busy board hands over descriptors too high for select; poll is no use on a macOS terminal.
    if sys.platform != "win32" and fd >= _SELECT_LIMIT:
        poll = select.poll()
        poll.register(fd, select.POLLOUT if writing else select.POLLIN)
        poll.poll()
    elif writing:
        select.select([], [fd], [])
    else:
        select.select([fd], [], [])


def _output_pipe_breaks_first() -> bool:
    """Wait for input. A door at a prompt writes nothing, so it would not otherwise learn of the break."""
    if sys.platform == "win32" or not stat.S_ISFIFO(os.fstat(1).st_mode):
        return False
    poll = select.poll()
    poll.register(0, select.POLLIN)
    poll.register(1, 0)
    return 0 not in dict(poll.poll())


def is_socket(handle: int) -> bool:
    try:
        socket.socket(fileno=handle).detach()
    except (OSError, OverflowError, ValueError):
        return False
    return True


def inherit(handle: int) -> Socket:
    try:
        if sys.platform == "win32" and not is_socket(handle):
            handle = socket.dup(handle)  # Wine knows an inherited handle for a socket only once it is copied
        sock = socket.socket(fileno=handle)
    except (OSError, OverflowError, ValueError) as error:
        raise Failure(f"socket {handle} was not inherited from the board: {error}", NO_LINE) from None
    return Socket(sock)


def dial(address: int | str) -> Socket:
    """A port on loopback, or the path of a Unix socket."""
    try:
        if isinstance(address, int):
            # Not "localhost": that needs a resolver, and Windows first waits out a refusal on IPv6.
            sock = socket.socket()
            sock.settimeout(_DIAL_SECONDS)
            sock.connect((b"127.0.0.1", address))
            sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        elif sys.platform == "win32":
            raise OSError("Windows has no Unix sockets here; give a port")
        else:
            sock = socket.socket(socket.AF_UNIX)
            sock.settimeout(_DIAL_SECONDS)
            sock.connect(address)
    except (OSError, OverflowError) as error:
        raise Failure(f"cannot reach the board at {address}: {error}", NO_LINE) from None
    sock.settimeout(None)
    return Socket(sock)


@contextmanager
def stdio() -> Iterator[Channel]:
    """Standard input and output, raw for as long as they are in use."""
    if sys.stdin is None or sys.stdout is None:
        # Their numbers would go to the next files opened, and we would play against those.
        raise Failure("standard input or output is closed, and no socket was given", NO_LINE)
    if sys.platform == "win32":
        from door.lines import windows

        if os.isatty(0) and any(terminal_size()):  # NUL is a tty too, but has no size
            with windows.Console().raw() as console:
                yield console
        else:
            windows.make_stdio_binary()
            yield Stdio()
        return
    import termios
    import tty

    found = []
    for fd in (0, 1):
        with suppress(termios.error):  # not a terminal, or no longer one
            found.append((fd, termios.tcgetattr(fd)))
    try:
        for fd, _ in found:
            with suppress(termios.error):  # the caller has already gone
                tty.setraw(fd, termios.TCSANOW)
        yield Stdio()
    finally:
        for fd, modes in found:
            with suppress(termios.error):
                termios.tcsetattr(fd, termios.TCSANOW, modes)


def stdio_is_our_own_pty() -> bool:
    """A terminal that was made for this door or its launch script, and not the one that the board runs on."""
    if sys.platform == "win32":
        return False
    with suppress(OSError):  # it is no terminal, or not this session's
        # A board that leads the session itself leaves its errors on that terminal too.
        by_script = not os.path.samestat(os.fstat(1), os.fstat(2))
        return os.tcgetpgrp(0) == os.getsid(0) and (os.getsid(0) == os.getpid() or by_script)
    return False


def stdio_is_null() -> bool:
    """As Synchronet leaves them for a socket door on Unix."""
    return sys.platform != "win32" and all(
        os.path.samestat(os.fstat(fd), os.stat(os.devnull)) for fd in (0, 1)
    )


def terminal_size() -> tuple[int, int]:
    """Columns and rows of standard output, or zeros where it is not a terminal."""
    try:
        columns, rows = os.get_terminal_size(1)
    except OSError:
        return 0, 0
    return columns, rows
