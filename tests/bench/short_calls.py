"""Whether the server's memory levels out under a stream of short calls, beside callers who stay."""

import time
from collections import deque
from contextlib import ExitStack

from tests.bench import servers
from tests.bench.callers import dial
from tests.bench.report import Row, amount, compared
from tests.support.servers import ANSI, read_until

NAMES = ("short-calls",)
_A_SECOND = 60
_STAYING = 1_000
_WINDOWS = 8
_MOST_GROWTH = 1.1
_MENU = b"What will it be"


def measure(run):
    calls = run.size(_A_SECOND * run.seconds)
    with servers.double_dealer(run.new_folder()) as server, ExitStack() as staying:
        for number in range(run.size(_STAYING)):
            read_until(staying.enter_context(_guest(server, number)), _MENU)
        at_start, began = _mib(server), time.monotonic()
        peaks = [_peak_during(server, calls) for _ in range(_WINDOWS)]
        rate = _WINDOWS * calls / (time.monotonic() - began)
    early, late = max(peaks[: _WINDOWS // 2]), max(peaks[_WINDOWS // 2 :])
    yield compared("short-calls: peak memory, second half to first", late, early, "MiB", _MOST_GROWTH)
    yield Row("short-calls: memory before the first of them", amount(at_start, "MiB"))
    yield Row(f"short-calls: calls a second, of {_A_SECOND}", f"{rate:.1f}")


def _guest(server, number):
    sock = dial(server.port, f"127.4.0.{number % 250 + 1}")
    sock.sendall(ANSI + b"\r")
    return sock


def _peak_during(server, calls):
    """Each guest stays at the menu for a second."""
    peak, began, on = 0, time.monotonic(), deque()
    for number in range(calls + _A_SECOND):
        if number < calls:
            time.sleep(max(0, began + number / _A_SECOND - time.monotonic()))
            on.append(_guest(server, number))
        if number >= _A_SECOND:
            with on.popleft() as sock:
                read_until(sock, _MENU)
        if number % _A_SECOND == 0:
            peak = max(peak, _mib(server))
    return peak


def _mib(server):
    own, _ = server.resident_kib()
    return own / 1024
