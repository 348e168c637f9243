"""The listening sockets, and the descriptors that their connections may use.

asyncio's own server accepts until the process has no descriptor left, for the log or anything else.
"""

import asyncio
import os
import socket
import sys
from collections.abc import Callable
from contextlib import suppress

from door.errors import NO_LINE, Failure
from door.lines.limits import RateLimit
from door.lines.line import Line
from door.log import log

_BACKLOG = 4096
_SEND_BUFFER = 32 * 1024  # left alone, the kernel would hold megabytes for each caller who does not read
_HURRY_SECONDS, _RETRY_SECONDS = 0.005, 0.25
_UNLIMITED = 2**30


class Ports:
    def __init__(self, kept_back: int, per_line: int) -> None:
        """How many descriptors the rest of the server needs, and how many one line may."""
        limit = _raise_descriptor_limit()
        self._most_lines = (limit - min(kept_back, limit * 3 // 4)) // per_line
        # The rest are for lines that are closing, and for telling a caller that there is no room.
        self.most_calls = self._most_lines * 7 // 8
        self._warnings = RateLimit(1, 60)
        self._loop = asyncio.get_running_loop()
        self._lines: set[Line] = set()
        self._listening: list[asyncio.Task[None]] = []

    async def open(self, host: str, port: int, make_line: Callable[[], Line]) -> int:
        """Returns the port, which is news if it was 0."""
        try:
            listeners = await self._listen(host, port)
        except (OSError, UnicodeError) as error:
            raise Failure(f"cannot listen on {host} port {port}: {_cause(error)}", NO_LINE) from None
        self._listening += [asyncio.create_task(self._accept(each, make_line)) for each in listeners]
        return int(listeners[0].getsockname()[1])

    async def stop_listening(self) -> None:
        for task in self._listening:
            task.cancel()
        await asyncio.gather(*self._listening, return_exceptions=True)

    async def all_closed(self, seconds: float) -> None:
        if self._lines:
            await asyncio.wait([line.closed for line in self._lines], timeout=seconds)

    async def _listen(self, host: str, port: int) -> list[socket.socket]:
        # asyncio knows how to bind every address of a name, on every system.
        bound = await self._loop.create_server(asyncio.Protocol, host, port, start_serving=False)
        listeners = [sock.dup() for sock in bound.sockets]
        bound.close()
        for listener in listeners:
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER)
            listener.listen(_BACKLOG)
        return listeners

    async def _accept(self, listener: socket.socket, make_line: Callable[[], Line]) -> None:
        with listener:
            while True:
                await self._make_room()
                try:
                    await self._take_line(listener, make_line)
                except ConnectionError:
                    continue  # the caller has gone already
                except OSError as error:
                    if self._warnings.spend():
                        cause = _cause(error)
                        log.warning("cannot take a call just now: %s (logged once a minute at most)", cause)
                    await asyncio.sleep(_RETRY_SECONDS)

    async def _take_line(self, listener: socket.socket, make_line: Callable[[], Line]) -> None:
        sock, _ = await self._loop.sock_accept(listener)
        line = make_line()
        await line.connect(sock)
        self._lines.add(line)
        line.closed.add_done_callback(lambda _: self._lines.discard(line))

    async def _make_room(self) -> None:
        while len(self._lines) >= self._most_lines:
            for line in self._lines:
                line.stop_lingering()
            await asyncio.sleep(_HURRY_SECONDS)


def _cause(error: Exception) -> str:
    """Without the address that asyncio puts in."""
    if isinstance(error, OSError) and error.errno:
        return os.strerror(error.errno) if error.errno > 0 else str(error.strerror)
    return str(error)


def _raise_descriptor_limit() -> int:
    if sys.platform == "win32":
        return _UNLIMITED
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (hard, max(soft, 10_240)):  # macOS claims no limit and then refuses more than this
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            soft = wanted
            break
    return _UNLIMITED if soft == resource.RLIM_INFINITY else soft
