"""Opens the ports, runs until told to stop, and sees every caller out."""

import asyncio
import os
from collections.abc import Callable
from contextlib import AsyncExitStack
from functools import partial

import door.house.bulletins
import door.screens.lobby.login
import door.screens.lobby.menu  # noqa: F401 - loaded now, since a server out of descriptors could not
from door.calls.signals import Stop
from door.errors import NO_LINE, Failure
from door.house.house import House
from door.house.processes import Processes
from door.lines.line import Line
from door.lines.rlogin import RLoginLine
from door.lines.telnet import TelnetLine
from door.log import log
from door.screens import art, help
from door.server.entrances import Entrances
from door.server.gate import Gate
from door.server.upkeep import Upkeep, room_for_connections
from door.settings import Settings
from door.store.threads import Store

_LOOPBACK = "127.0.0.1"
_BACKLOG = 1024
_STOPPING = "Double Dealer is closing down. Call again soon: players' games are kept."
_PARTING_SECONDS = 0.6


async def serve(settings: Settings, stop: Stop) -> None:
    stopping = asyncio.Event()
    stop.then(stopping.set)
    for name in art.SIZES:
        art.picture(name, settings.games.art)
    help.help_pages("general")
    async with AsyncExitStack() as stack:
        # One core is left for the keys.
        bots, solver = Processes(max(1, (os.cpu_count() or 1) - 1)), Processes(1)
        stack.callback(bots.close)
        stack.callback(solver.close)
        house = House(settings, await Store.open(settings.store_path), bots, solver)
        stack.push_async_callback(house.close)
        gate = Gate(settings.limits, room_for_connections())
        stack.push_async_callback(_see_out, gate)
        await _open_ports(stack, settings, Entrances(house, gate, Upkeep()))
        await stopping.wait()
        log.info("the server is stopping")


async def _open_ports(stack: AsyncExitStack, settings: Settings, entrances: Entrances) -> None:
    async def listen(host: str, port: int, make_line: Callable[[], Line]) -> int:
        try:
            server = await asyncio.get_running_loop().create_server(make_line, host, port, backlog=_BACKLOG)
        except OSError as error:
            cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror or error
            raise Failure(f"cannot listen on {host} port {port}: {cause}", NO_LINE) from None
        stack.callback(server.close)
        return int(server.sockets[0].getsockname()[1])

    limits, host, rlogin = settings.limits, settings.server.host, settings.rlogin
    port = await listen(host, settings.server.port, partial(TelnetLine, limits, entrances.answer_telnet))
    here = {"0.0.0.0": _LOOPBACK, "": _LOOPBACK, "::": "::1"}.get(host, host)
    lines = [f"Double Dealer is listening on {host}:{port}. To play:  telnet {here} {port}"]
    for node in settings.nodes:
        port = await listen(
            _LOOPBACK, node.port, partial(TelnetLine, limits, partial(entrances.answer_node, node))
        )
        lines.append(f"Node port {_LOOPBACK}:{port} reads {node.path}")
    if rlogin.port:
        await listen(rlogin.host or host, rlogin.port, partial(RLoginLine, limits, entrances.answer_rlogin))
        lines.append(f"RLogin is on {rlogin.host or host}:{rlogin.port}")
    log.info("%s", lines[0])
    print(
        *lines,
        f"The store and the log are in {settings.data}. Ctrl-C stops the server.",
        sep="\n",
        flush=True,
    )


async def _see_out(gate: Gate) -> None:
    calls = gate.calls
    for call in calls:
        call.hang_up(_STOPPING)
    if calls:
        await asyncio.wait([call.line.closed for call in calls], timeout=_PARTING_SECONDS)
