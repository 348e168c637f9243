"""However a connection ends, the server is left holding what it held before."""

import signal
import socket
from collections import Counter
from itertools import count
from random import Random
from typing import NamedTuple

import pytest

from tests.support.players import play_dallas, play_demented, start_dallas, start_demented
from tests.support.servers import (
    PROBES,
    bare_caller,
    eventually,
    holdings,
    probed,
    read_to_end,
    reset,
    sockets,
)
from tests.support.terminal import IAC, SB, TTYPE


def half_close(sock):
    sock.shutdown(socket.SHUT_WR)
    read_to_end(sock)
    sock.close()


def flood(sock):
    sock.sendall(b"x" * 20_000)
    read_to_end(sock)
    sock.close()


def mid_negotiation(server):
    sock = server.connect()
    sock.sendall(IAC + SB + TTYPE)
    return sock


STAGES = [
    lambda server: server.connect(),
    mid_negotiation,
    lambda server: bare_caller(server, b"Al\ry\r", b"Choose a password"),
    lambda server: bare_caller(server, b"\r1\r55", b"is taken"),
    lambda server: bare_caller(server, b"\r2\r", b"Round 1"),
]
ENDINGS = [socket.socket.close, reset, half_close, flood]


class Source(NamedTuple):
    """The server, called from another address each time: a flooder's next call is made to wait."""

    server: object
    address: str

    def connect(self, source=None):
        return self.server.connect(source=self.address)


def churn(server, connections):
    numbers = count()  # the first 100 calls use every address, since each is remembered for its rate
    for _ in range(connections // (len(STAGES) * len(ENDINGS))):
        for stage in STAGES:
            for ending in ENDINGS:
                ending(stage(Source(server, f"127.0.2.{next(numbers) % 100 + 1}")))


@pytest.mark.soak
def test_tasks_descriptors_and_objects_return_to_their_start(install):
    server = probed(install)
    tasks, idle_sockets = Counter(holdings(server)["tasks"]), sockets(server)  # a chore may be among them

    def listed():
        return [address for (address,) in install.query("SELECT address FROM presence")]

    def settled():
        # Asking for its holdings starves the thread that writes the list of calls, so wait for that first.
        with bare_caller(server, b"\r", b"What will it be"):
            eventually(lambda: listed() == ["127.0.0.1"], "the list of calls to catch up")
        eventually(lambda: not listed(), "the last call to leave the list")
        eventually(lambda: sockets(server) == idle_sockets, "the sockets to close")
        install.clock.leap(5)  # a chore may rest this long, and each look at the tasks is slow
        eventually(lambda: Counter(holdings(server)["tasks"]) <= tasks, "the tasks to end")
        eventually(lambda: "Entry" not in holdings(server)["kinds"], "the list of calls to be written")
        return Counter(holdings(server)["kinds"])

    churn(server, 100)  # loads what is loaded once
    warm = settled()
    churn(server, calls := 500)
    # Each stage and each ending came in at least a fifth of the calls.
    after = settled()
    grown = {kind for kind, more in (after - warm).items() if more >= 0.18 * calls}
    assert grown <= {"Strip", "tuple"}  # each kind of card is drawn once, when it is first dealt
    assert not {"Call", "Session", "TelnetLine"} & set(after)
    assert "Traceback" not in install.log


def test_an_ended_call_is_freed_with_no_collection(install):
    server = probed(install)
    for keys, until in [(b"", b"Your name"), (b"\r", b"What will it be"), (b"\r1\r55", b"is taken")]:
        bare_caller(server, keys, until).close()
    kinds = {"Session", "Call", "TelnetLine", "_Parser"}
    eventually(lambda: not kinds & set(holdings(server, signal.SIGUSR2)), "the calls to be freed")


def test_what_ended_calls_leave_does_not_pile_up(install):
    """On a server that collects far more often, so that each call lives to grow old."""
    install.prelude = (
        f"{PROBES}\nimport gc\nset_threshold = gc.set_threshold\n"
        "gc.set_threshold = lambda young, *older: set_threshold(young // 500, *older)"
    )
    server = install.serve()
    for _ in range(10):
        for sock in [bare_caller(server, source=f"127.0.1.{number}") for number in range(1, 51)]:
            sock.close()
    assert holdings(server, signal.SIGUSR2).get("_SelectorSocketTransport", 0) <= 200  # asyncio's cycle


def test_a_call_that_the_store_refused_is_not_held(install):
    server = probed(install)
    server.register("Ace").press("Q").until_closed().close()
    assert install.run("players", "ban", "Ace", "--yes").returncode == 0
    with bare_caller(server, b"Ace\rtumbleweed\r", b"barred") as sock:
        read_to_end(sock)
    eventually(lambda: not {"Call", "Session"} & set(holdings(server)["kinds"]), "the call to be freed")


def test_playing_makes_no_cycles(install):
    server = probed(install)
    caller = server.register("Ace")
    before = holdings(server)["garbage"]

    play_demented(start_demented(caller)).press("\r")
    play_dallas(start_dallas(caller, "3"), Random(1))

    assert holdings(server)["garbage"] == before
