"""Opens the ports, runs until told to stop, and sees every caller out."""

import asyncio
import os
from collections.abc import Callable
from contextlib import AsyncExitStack
from functools import partial
from random import Random

import door.lobby.bulletins.files
import door.lobby.login
import door.lobby.menu  # noqa: F401 - loaded now, so that no caller waits for it
from door.calls.signals import Stop
from door.clock import Clock
from door.lines.endings import Ending
from door.lines.line import Line, Way
from door.lines.rlogin import RLoginLine
from door.lines.stream import StreamLine
from door.lines.telnet import TelnetLine
from door.log import log
from door.play.services import Services
from door.server.admission import Admission
from door.server.entrances import Entrances
from door.server.gate import Gate
from door.server.ports import Ports
from door.server.upkeep import Upkeep
from door.settings import Settings
from door.settings.model import Limits
from door.store.threads import Store
from door.ui import art, help
from door.workers.processes import Processes

_LOOPBACK = "127.0.0.1"
_OWN_DESCRIPTORS = 32  # the store, the log, drop files and the loop; each worker and port takes two more
_PARTING_SECONDS = 0.6


async def serve(
    settings: Settings,
    stop: Stop,
    reread: Callable[[], Settings],
    clock: Clock,
    shuffler: Random,
) -> None:
    stopping = asyncio.Event()
    stop.then(stopping.set)
    for name in art.SIZES:
        art.picture(name, settings.games.art)
    help.help_pages("general")
    async with AsyncExitStack() as stack:
        stack.callback(stop.ignore)
        bot_workers = max(1, (os.cpu_count() or 1) - 1)  # one core is left for the keys
        workers = [Processes(count) for count in (bot_workers, 1, 1)]  # and the solver's, and the reviews'
        for worker in workers:
            stack.callback(worker.close)
        services = Services(settings, await Store.open(settings.store_path), clock, shuffler, *workers)
        stack.push_async_callback(services.close)
        await services.open(reread)
        services.scores_changed()
        await services.tables.look()  # deadlines and bots go on with nobody calling
        upkeep = Upkeep()

        def limits() -> Limits:
            return services.settings.limits  # as they are now, since the sysop can reload them

        ports = Ports(upkeep, _OWN_DESCRIPTORS + 2 * (bot_workers + len(settings.nodes)))
        gate = Gate(limits, ports.most_calls)
        stack.push_async_callback(_see_out, ports, gate)
        await _open_ports(ports, services, Admission(limits, gate))
        await stopping.wait()
        log.info("the server is stopping, with %d connected", len(gate))


async def _open_ports(ports: Ports, services: Services, admission: Admission) -> None:
    def making(kind: type[StreamLine], way: Way, answer: Callable[[Line], None]) -> Callable[[], Line]:
        return lambda: kind(way, services.settings.limits, answer)

    settings, entrances = services.settings, Entrances(services, admission)
    host, rlogin = settings.server.host, settings.rlogin
    port = await ports.open(
        host, settings.server.port, making(TelnetLine, Way.TELNET, entrances.answer_telnet)
    )
    here = {"0.0.0.0": _LOOPBACK, "": _LOOPBACK, "::": "::1"}.get(host, host)
    lines = [f"Double Dealer is listening on {host}:{port}. To play:  telnet {here} {port}"]
    if settings.ssh.port:
        from door.server.ssh.port import SshPort

        ssh = SshPort(services, admission, entrances)
        port = await ports.open(host, max(0, settings.ssh.port), ssh.line)
        lines.append(f"By SSH:  ssh -p {port} yourname@{here}")
        lines += (f"  Host key: {each}" for each in ssh.fingerprints)
    if settings.web.port:
        from door.server.web.port import WebPort

        port = await ports.open(host, max(0, settings.web.port), WebPort(services, admission, entrances).line)
        site = f"http{'s' * bool(settings.web.certificate)}://{f'[{here}]' if ':' in here else here}:{port}"
        lines.append(f"In a browser:  {site}/")
    for node in settings.nodes:
        port = await ports.open(
            _LOOPBACK, node.port, making(TelnetLine, Way.NODE, partial(entrances.answer_node, node))
        )
        lines.append(f"Node port {_LOOPBACK}:{port} reads {node.path}")
    if rlogin.port:
        await ports.open(
            rlogin.host or host, rlogin.port, making(RLoginLine, Way.RLOGIN, entrances.answer_rlogin)
        )
        lines.append(f"RLogin is on {rlogin.host or host}:{rlogin.port}")
    log.info("%s", lines[0])
    print(
        *lines,
        f"The store and the log are in {settings.data}. Ctrl-C stops the server.",
        sep="\n",
        flush=True,
    )


async def _see_out(ports: Ports, gate: Gate) -> None:
    await ports.stop_listening()
    for line in gate.lines:
        line.end(Ending.CLOSING)
    await ports.all_closed(_PARTING_SECONDS)
