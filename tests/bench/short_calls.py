"""Whether the server's memory levels out under a stream of short calls."""

import time

from tests.bench import servers
from tests.bench.callers import dial
from tests.bench.report import Row, amount, compared
from tests.support.servers import ANSI, read_until

NAMES = ("short-calls",)
_A_SECOND = 60
_WINDOWS = 6
_MOST_GROWTH = 1.1


def measure(run):
    calls = run.size(_A_SECOND * run.seconds)
    with servers.double_dealer(run.new_folder()) as server:
        at_start, began = _mib(server), time.monotonic()
        peaks = [_peak_during(server, calls) for _ in range(_WINDOWS)]
        rate = _WINDOWS * calls / (time.monotonic() - began)
    early, late = max(peaks[: _WINDOWS // 2]), max(peaks[_WINDOWS // 2 :])
    yield compared("short-calls: peak memory, second half to first", late, early, "MiB", _MOST_GROWTH)
    yield Row("short-calls: memory before the first call", amount(at_start, "MiB"))
    yield Row(f"short-calls: calls a second, of {_A_SECOND}", f"{rate:.1f}")


def _peak_during(server, calls):
    """Each guest reaches the menu and hangs up."""
    peak, began = 0, time.monotonic()
    for number in range(calls):
        time.sleep(max(0, began + number / _A_SECOND - time.monotonic()))
        with dial(server.port, f"127.4.0.{number % 250 + 1}") as sock:
            sock.sendall(ANSI + b"\r")
            read_until(sock, b"What will it be")
        if number % _A_SECOND == 0:
            peak = max(peak, _mib(server))
    return peak


def _mib(server):
    own, _ = server.resident_kib()
    return own / 1024
