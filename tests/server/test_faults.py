"""Whatever runs out, crashes or is killed, the other callers play on."""

import os
import resource
import signal
import socket

from tests.support.players import play_demented_round, start_demented
from tests.support.program import free_port
from tests.support.servers import (
    alive,
    eventually,
    plays,
    probed,
    read_until,
    told,
    with_descriptors,
    workers,
)


def test_a_crowd_beyond_the_descriptors_keeps_nobody_out(install):
    node = free_port()
    server = install.serve("--node", f"{node}={install.door_sys()}", **with_descriptors(80))
    playing = start_demented(server.register("Bob"))
    crowd = [server.connect(source=f"127.0.1.{number % 250 + 1}") for number in range(300)]
    read_until(crowd[-1], b"Double Dealer")
    play_demented_round(playing)
    plays(server.guest())
    server.call(node).expect("Press Enter")
    server.process.terminate()
    assert "Too many open files" not in server.process.stdout.read()


def test_when_descriptors_leave_no_seat_a_caller_is_told(install):
    server = install.serve(**with_descriptors(48))
    seated = []
    while "is full" not in (caller := server.call().expect("Your name|is full")).text:
        seated.append(caller.press("\r", "What will it be"))
    plays(seated[0])
    seated[1].press("Q").until_closed()
    server.guest()


def test_a_server_left_with_no_descriptor_at_all_plays_on_and_recovers(install):
    server = install.serve()
    playing, pid = server.register("Bob"), server.process.pid
    usual = resource.prlimit(pid, resource.RLIMIT_NOFILE)
    resource.prlimit(pid, resource.RLIMIT_NOFILE, (3, usual[1]))
    waiting = server.call()
    assert any("cannot take a call just now" in line for line in server.process.stdout)
    play_demented_round(start_demented(playing))
    resource.prlimit(pid, resource.RLIMIT_NOFILE, usual)
    plays(waiting.expect("Your name").press("\r", "What will it be"))


def test_one_calls_crash_is_its_own(install):
    server = probed(install)
    other, unlucky = server.guest(), server.guest()
    unlucky.send("?")
    told(unlucky, "Sorry")
    assert b"Traceback" not in unlucky.raw and "ZeroDivisionError" in install.log
    plays(other)


def test_workers_die_with_a_killed_server(install):
    install.cold = True
    server = install.serve()
    play_demented_round(start_demented(server.guest()))
    (worker,) = workers(server)
    server.process.kill()
    eventually(lambda: not alive(worker))


def test_a_killed_worker_costs_the_caller_nothing(install):
    install.cold = True
    server = install.serve()
    caller = start_demented(server.guest())
    (worker,) = eventually(lambda: workers(server))
    os.kill(worker, signal.SIGKILL)
    play_demented_round(caller)


def test_a_port_in_use_is_named_in_one_line(install):
    with socket.create_server(("127.0.0.1", 0)) as holder:
        port = holder.getsockname()[1]
        for flags in (["--port", port], ["--port", 0, "--node", f"{port}=DOOR.SYS"]):
            done = install.run("serve", *flags)
            assert (done.returncode, done.stdout) == (5, "")
            assert done.stderr == f"cannot listen on 127.0.0.1 port {port}: Address already in use\n"
