"""Opens the ports, runs until told to stop, and sees every caller out."""

import asyncio
import gc
import os
import warnings
from collections.abc import Callable
from contextlib import AsyncExitStack
from functools import partial
from random import Random
from typing import Any

from door.boards.dos import DosBoard, renew_key
from door.calls.signals import Stop
from door.clock import Clock
from door.errors import BAD_SETTINGS, NO_LINE, Failure
from door.league.background import keep_syncing
from door.lines.endings import Ending
from door.lines.limits import RateLimit
from door.lines.line import Line, Way
from door.lines.relay import RelayLine
from door.lines.rlogin import RLoginLine
from door.lines.stream import StreamLine
from door.lines.telnet import TelnetLine
from door.lobby.entry import make_services
from door.lobby.preload import preload
from door.log import log
from door.play.services import Services
from door.server.admission import Admission, Capacity
from door.server.entrances import Entrances
from door.server.ports import Ports
from door.server.web import WebPort
from door.settings import Settings
from door.settings.listeners import LOOPBACK, clash, listeners
from door.settings.model import Node
from door.store import port_locks
from door.store.threads import Store
from door.workers.bot_pool import BotPool
from door.workers.processes import Processes

_NO_SSH = "SSH needs the extra `ssh`: install doubledealer[ssh], as `doubledealer manual guide` shows"
_SSH_DESCRIPTORS = 3  # a caller's socket, and a pair to asyncssh
_OWN_DESCRIPTORS = 32  # the store, the log, drop files and the loop; each worker and port takes two more
_PARTING_SECONDS = 0.6


async def serve(
    settings: Settings,
    stop: Stop,
    reread: Callable[[], Settings],
    clock: Clock,
    shuffler: Random,
    dos: DosBoard | None = None,
) -> None:
    if words := clash(settings):  # the file has been checked, but not the flags
        raise Failure(words, NO_LINE)
    dos_ports = dos.ports if dos else ()
    for each in listeners(settings):
        if each.port in dos_ports:
            raise Failure(
                f"{each.key} is {each.port}, which --dos needs for the relay; leave it out", NO_LINE
            )
    stopping = asyncio.Event()
    stop.then(stopping.set)
    async with AsyncExitStack() as stack:
        stack.callback(stop.ignore)
        bot_workers = max(1, (os.cpu_count() or 1) - 1)  # one core is left for the keys
        workers = [Processes(count) for count in (bot_workers, 1, 1)]  # and the solver's, and the reviews'
        for worker in workers:
            stack.callback(worker.close)
        services = make_services(
            settings, await Store.open(settings.store_path), clock, shuffler, BotPool(*workers)
        )
        stack.push_async_callback(services.close)
        preload(services)
        await services.open(reread)
        services.scores_changed()
        await services.tables.feed.look()  # deadlines and bots go on with nobody calling
        asyncio.get_running_loop().set_exception_handler(partial(_log_fault, RateLimit(1, 60)))
        kept_back = _OWN_DESCRIPTORS + 2 * (bot_workers + len(settings.nodes) + 2 * len(dos_ports))
        ports = Ports(kept_back, per_line=_SSH_DESCRIPTORS if settings.ssh.port else 1)
        admission = Admission(lambda: services.settings.limits, ports.most_calls)  # which can be reloaded
        stack.push_async_callback(_close_ports, ports, admission.capacity)
        banner = await _open_ports(ports, services, admission, dos)
        ways = {each.port: each.key.partition(".")[0] for each in listeners(settings) if each.port}
        for port, way in (ways | dict.fromkeys(dos_ports, "dos")).items():
            if way == "web":
                port_locks.announce_site(settings.store_path, port, settings.site)
            stack.enter_context(port_locks.holding(settings.store_path, way, port))
        stack.callback(asyncio.create_task(keep_syncing(lambda: services.settings, clock)).cancel)
        gc.collect()
        gc.freeze()  # so that no later collection spends time on the program itself
        log.info("%s", banner[0])
        banner.append(f"The store and the log are in {settings.data}. Ctrl-C stops the server.")
        print(*banner, sep="\n", flush=True)
        await stopping.wait()
        log.info("the server is stopping, with %d connected", len(admission.capacity))


async def _open_ports(
    ports: Ports, services: Services, admission: Admission, dos: DosBoard | None
) -> list[str]:
    """Returns what to tell the sysop."""

    def making(kind: type[StreamLine], way: Way, answer: Callable[[Line], None]) -> Callable[[], Line]:
        return lambda: kind(way, services.settings.limits, answer)

    settings, entrances = services.settings, Entrances(services, admission)
    wanted = {each.key: each for each in listeners(settings)}
    host = settings.server.host
    port = await ports.open(
        host, settings.server.port, making(TelnetLine, Way.TELNET, entrances.answer_telnet)
    )
    lines = [f"Double Dealer is listening on {host}:{port}. To play:  telnet {_to_call(host)} {port}"]
    if at := wanted.get("ssh.port"):
        try:
            with warnings.catch_warnings(action="ignore"):  # asyncssh names ciphers that are deprecated
                from door.server.ssh import SshPort
        except ImportError:
            raise Failure(_NO_SSH, BAD_SETTINGS) from None
        ssh = SshPort(services, admission, entrances)
        port = await ports.open(at.host, at.port, ssh.line)
        lines.append(f"By SSH:  ssh -p {port} yourname@{_to_call(at.host)}")
        lines += (f"  Host key: {each}" for each in ssh.fingerprints)
    if at := wanted.get("web.port"):
        port = await ports.open(at.host, at.port, WebPort(services, admission, entrances).line)
        scheme, name = "https" if settings.web.certificate else "http", _to_call(at.host)
        lines.append(f"In a browser:  {scheme}://{f'[{name}]' if ':' in name else name}:{port}/")
    for node in settings.nodes:
        port = await ports.open(
            LOOPBACK, node.port, making(TelnetLine, Way.NODE, partial(entrances.answer_node, node))
        )
        lines.append(f"Node port {LOOPBACK}:{port} reads {node.path}")
    if dos:
        for port, path in dos.drop_files.items():
            answer = partial(entrances.answer_relay, Node(port, path))
            await ports.open(LOOPBACK, port, making(RelayLine, Way.NODE, answer))
        try:
            entrances.relay_key = renew_key(dos, settings.data)
        except OSError as error:
            entrances.relay_key = dos.key
            lines.append(f"Warning: the DOS relay keeps its old key: {error}")
        lines.append(f"The DOS relay's ports, {dos.ports[0]} to {dos.ports[-1]}, read {dos.drop_file}")
    if at := wanted.get("rlogin.port"):
        await ports.open(at.host, at.port, making(RLoginLine, Way.RLOGIN, entrances.answer_rlogin))
        lines.append(f"RLogin is on {at.host}:{at.port}")
    return lines


def _to_call(host: str) -> str:
    """An address at which this machine reaches a port on that host."""
    return {"0.0.0.0": LOOPBACK, "": LOOPBACK, "::": "::1"}.get(host, host)


def _log_fault(limit: RateLimit, loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    error = context.get("exception")
    if limit.spend(type(error).__name__):
        unforeseen = None if isinstance(error, OSError) else error
        log.warning("%s: %s (logged once a minute at most)", context["message"], error, exc_info=unforeseen)


async def _close_ports(ports: Ports, capacity: Capacity) -> None:
    await ports.stop_listening()
    for line in capacity.lines:
        line.end(Ending.CLOSING)
    await ports.all_closed(_PARTING_SECONDS)
