"""One call in a process of its own, as `door` and `play` take it."""

import asyncio
import signal
import sys
from collections.abc import Callable
from contextlib import nullcontext
from random import Random
from typing import Any, NamedTuple

from door.calls.call import Call
from door.calls.signals import Stop
from door.clock import Clock
from door.errors import CRASHED
from door.lines.channels import Channel, Socket, terminal_size
from door.lines.endings import Ending
from door.lines.line import Line, Way
from door.lines.pump import Pump
from door.lines.stream import StreamLine
from door.lobby.entry import Caller, board_session, make_services
from door.lobby.preload import preload
from door.play.services import Services
from door.play.session import Session
from door.settings import Settings
from door.store.threads import Store
from door.workers.bot_pool import BotPool

_UPGRADING = b"\r\nDouble Dealer is upgrading its store of games and scores. Please wait.\r\n"
_PRELOAD_SECONDS = 0.15  # by when the title is out, even on a slow machine
_SWITCH_SECONDS = 0.0005  # a bot thinks on a thread here, and each query of a save waits this long for it


class Terminal(NamedTuple):
    encoding: str
    ansi: bool = True
    size: tuple[int, int] = (0, 0)
    raw_telnet: bool = False
    way: Way = Way.DOOR


def take_call(
    settings: Settings,
    channel: Channel,
    caller: Caller,
    terminal: Terminal,
    stop: Stop,
    reread: Callable[[], Settings],
    clock: Clock,
    shuffler: Random,
) -> int:
    """Returns the exit code."""
    sys.setswitchinterval(_SWITCH_SECONDS)
    with (
        channel.urgent_data_in_line()
        if terminal.raw_telnet and isinstance(channel, Socket)
        else nullcontext()
    ):
        return asyncio.run(_take_call(settings, channel, caller, terminal, stop, reread, clock, shuffler))


async def _take_call(
    settings: Settings,
    channel: Channel,
    caller: Caller,
    terminal: Terminal,
    stop: Stop,
    reread: Callable[[], Settings],
    clock: Clock,
    shuffler: Random,
) -> int:
    kind = StreamLine
    if terminal.raw_telnet:
        from door.lines.telnet import BorrowedTelnetLine  # telnetlib3 is slow to import

        kind = BorrowedTelnetLine
    line = kind(terminal.way, settings.limits, lambda line: None)
    call = Call(line)
    call.who = caller.who
    Pump(channel, line)
    line.resize(*terminal.size)
    if isinstance(channel, Socket):
        line.address = channel.callers_address()
    else:
        _follow_window(line)
    services: Services | None = None
    loop = asyncio.get_running_loop()

    async def script() -> None:
        nonlocal services
        store = await Store.open(settings.store_path, lambda: line.send(_UPGRADING))
        services = make_services(settings, store, clock, shuffler, BotPool())
        await services.open(reread)
        preloading = loop.call_later(_PRELOAD_SECONDS, loop.run_in_executor, None, preload, services)
        try:
            await board_session(Session(services, call, terminal.encoding, ansi=terminal.ansi), caller)
        finally:
            preloading.cancel()

    def mishap(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        loop.default_exception_handler(context)
        if "handle" in context:  # a key, a timer or the farewell crashed, outside the call's own task
            call.exit_code = CRASHED
            call.hang_up(Ending.FAILED)

    def signalled() -> None:
        if task.done():
            line.close()
        else:
            call.hang_up(Ending.HUNG_UP if stop.by_hang_up else Ending.SIGNALLED)

    loop.set_exception_handler(mishap)
    task = call.start(script())
    stop.then(signalled)
    await asyncio.wait([task])
    if services:
        await services.close()
    await line.closed
    stop.ignore()
    if services and any(settings.league):
        from door.league.background import start_sync  # not before a door's first screen

        start_sync(settings, clock)
    return call.exit_code


def _follow_window(line: Line) -> None:
    line.resize(*terminal_size())
    if sys.platform != "win32":
        asyncio.get_running_loop().add_signal_handler(signal.SIGWINCH, lambda: line.resize(*terminal_size()))
