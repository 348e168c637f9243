"""A move's CPU and a caller's memory by the web page, beside telnet's in the same run."""

import json
import re
from contextlib import contextmanager

from tests.bench import floor, players, servers
from tests.bench.callers import Caller
from tests.bench.crowd import Crowd
from tests.bench.report import Invalid, compared

NAMES = ("page",)
CALLERS = 1_000

_REQUEST = (
    b"GET /play HTTP/1.1\r\nHost: bench\r\nOrigin: http://bench\r\nUpgrade: websocket\r\n"
    b"Connection: Upgrade\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n"
    b"Sec-WebSocket-Protocol: doubledealer\r\n\r\n"
)

_telnet = {}  # by run: the page and SSH are held against the same window


def measure(run):
    return against_telnet(run, "page", _by_page)


def against_telnet(run, name, way):
    if run.folder not in _telnet:
        _telnet[run.folder] = _observe(run, floor.double_dealer)
    (telnet, telnet_kib), (ours, our_kib) = _telnet[run.folder], _observe(run, way)
    costs = (window.cpu / window.tally.moves * 1e6 for window in (ours, telnet))
    yield compared(f"{name}: CPU a move, against telnet", *costs, "us", 2)
    yield compared(f"{name}: a playing caller's memory, against telnet", our_kib, telnet_kib, "KiB", 2)
    yield compared(f"{name}: key to frame, p99", ours.tally.wait_ms(99), telnet.tally.wait_ms(99), "ms")
    yield floor.noise_row(name, ours, telnet)


def _observe(run, kind):
    early, callers = run.size(floor.EARLY_CALLERS), run.size(CALLERS)
    with kind(run, callers) as here:
        here.warm_up(early)
        early_kib, _ = here.server.resident_kib()
        here.fill_to(callers)
        here.play(1, 1)
        window = here.play(run.seconds, 1)
        if window.tally.dropped:
            raise Invalid(f"callers were dropped with only {callers:,} on the server")
        return window, (here.server.resident_kib()[0] - early_kib) / (callers - early)


@contextmanager
def _by_page(run, most_callers):
    data = run.new_folder()
    scripts = players.demented_scripts(data, most_callers)
    with servers.double_dealer(data, "--web-port", 0) as server:
        found = next(filter(None, (re.search(r"http://\S+:(\d+)", line) for line in server.banner)))
        with Crowd(int(found[1]), _PageCaller) as crowd:
            yield floor.Floor(server, crowd, scripts, data)


class _PageCaller(Caller):
    """Presses a telnet caller's keys, as the page would send them."""

    def __init__(self, port, number, script):
        typed = script.lead_in.index(players.ENTER)
        self._name = b"".join(script.lead_in[:typed]).decode()
        super().__init__(port, number, script._replace(lead_in=[b"S", *script.lead_in[typed + 1 :]]))
        self._greeted = True
        super().send(_REQUEST)

    def send(self, data):
        keys = data.decode()
        if len(keys) > 1:
            self._tell({"form": [self._name, keys.strip()]})
        else:
            self._tell({"key": keys.replace("\r", "Enter")})

    def receive(self):
        try:
            data = self.socket.recv(65536)
        except OSError:
            data = b""
        self.dropped |= not data
        if data.startswith(b"HTTP/"):
            self._tell({})
        if drawn := b'{"rows":' in data:
            self._shown(data)
        return drawn

    def _last_of(self, data):
        return data.rpartition(b'{"rows":')[2]

    def _tell(self, message):
        text = json.dumps(message).encode()
        super().send(bytes([0x81, 0x80 | len(text), 0, 0, 0, 0]) + text)  # one short frame, with a mask of 0
