"""A move's CPU and a caller's memory by SSH, beside telnet's; and telnet's waits during SSH handshakes."""

import subprocess
import sys
from contextlib import contextmanager

from tests.bench import children, floor, players, servers
from tests.bench.crowd import Crowd
from tests.bench.report import Invalid, Row, amount, capped
from tests.bench.web import CALLERS, against_telnet
from tests.support.ssh import port_in

NAMES = ("ssh", "handshakes")
_CLIENTS = [sys.executable, "-Wignore", "-m", "tests.bench.ssh_clients"]


def measure(run):
    if "ssh" in run.names:
        yield from against_telnet(run, "ssh", _by_ssh)
    if "handshakes" in run.names:
        yield from _handshakes(run)


@contextmanager
def _serving(run, most_callers):
    data = run.new_folder()
    scripts = players.demented_scripts(data, most_callers)
    with servers.double_dealer(data, "--ssh-port", 0) as server:
        yield server, port_in(server.banner.readline()), scripts, data


@contextmanager
def _by_ssh(run, most_callers):
    """The relay's own time is in the waits, but not in the CPU."""
    with (
        _serving(run, most_callers) as (server, port, scripts, data),
        children.child([*_CLIENTS, "relay", port], stdout=subprocess.PIPE) as relay,
        Crowd(int(relay.stdout.readline())) as crowd,
    ):
        yield floor.Floor(server, crowd, scripts, data)


def _handshakes(run):
    said = run.new_folder() / "said"
    with _serving(run, run.size(CALLERS)) as (server, port, scripts, data), Crowd(server.port) as crowd:
        here = floor.Floor(server, crowd, scripts, data)
        here.warm_up(run.size(floor.EARLY_CALLERS))
        here.fill_to(run.size(CALLERS))
        with said.open("w") as file, children.child([*_CLIENTS, "storm", port], stdout=file) as storm:
            here.play(3, 1)
            before = len(said.read_text().splitlines())
            window = here.play(run.seconds, 1)
            done = len(said.read_text().splitlines()) - before
            if storm.poll() is not None or window.tally.dropped:
                raise Invalid("an SSH handshake failed, or a telnet caller was dropped")
    yield capped("handshakes: telnet callers' p99 meanwhile", window.tally.wait_ms(99), "ms", 50)
    yield Row("handshakes: their longest wait", amount(window.tally.wait_ms(100), "ms"))
    yield Row("handshakes: completed a second, of 20", f"{done / window.seconds:.1f}")
    yield floor.noise_row("handshakes", window)
