"""SIGTERM and Ctrl-C tell the callers, keep their games and exit."""

import os
import signal
import sqlite3
from contextlib import closing

import pytest

from tests.support.servers import alive, bare_caller, eventually, plays, read_to_end, told, workers

DEADLINE = 2 * 3  # two seconds, and slack for a busy machine


def stop(server, number=signal.SIGTERM):
    os.killpg(server.process.pid, number)
    assert server.process.wait(DEADLINE) == 0
    assert "Traceback" not in server.process.stdout.read() + server.install.log


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_callers_are_told_and_their_games_kept(install, number):
    install.cold = True
    server = install.serve()
    playing, arriving = plays(server.register("Bob")), server.call().expect("Your name")
    (worker,) = eventually(lambda: workers(server))
    stop(server, number)
    for caller in (playing, arriving):
        told(caller, "closing down")
    eventually(lambda: not alive(worker))
    install.serve().log_in("Bob").press("1", "Which box").press("5", "Box 5 is taken")


def test_a_crowd_that_never_closes_is_told_too(install):
    server = install.serve()
    crowd = [bare_caller(server, source=f"127.0.1.{number % 250 + 1}") for number in range(400)]
    stop(server)
    assert all(b"closing down" in read_to_end(sock) for sock in crowd)


def test_neither_a_locked_store_nor_a_stuck_worker_holds_it_up(install):
    install.cold = True
    server = install.serve()
    caller = plays(server.register("Bob"))
    (worker,) = eventually(lambda: workers(server))
    os.kill(worker, signal.SIGSTOP)
    with closing(sqlite3.connect(install.data / "doubledealer.db", timeout=30)) as db:
        db.execute("BEGIN IMMEDIATE")
        caller.send("6")
        server.guest()
        stop(server)
    told(caller, "closing down")
    assert len(install.moves()) == 1
