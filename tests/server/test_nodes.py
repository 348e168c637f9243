"""Node ports: the caller is whoever the node's fresh drop file names."""

import os
import time

import pytest

from tests.support.program import PASSWORD, free_port
from tests.support.servers import listening, plays, told


@pytest.fixture
def port():
    return free_port()


def serve_node(install, port, *flags):
    return install.serve("--node", f"{port}={install.folder / 'node1' / 'DOOR.SYS'}", *flags)


def at_menu(server, port, **options):
    return server.call(port, **options).expect("Press Enter").press("\r", "What will it be")


def test_each_call_reads_the_file_afresh(install, port):
    server = serve_node(install, port)
    install.door_sys(alias="Ace", seconds=1800)
    first = at_menu(server, port).expect("Ace +30 min")
    install.door_sys(name="Bo Diddley", alias="Bo", number=8, seconds=600)
    at_menu(server, port).expect("Bo +10 min")
    plays(first)
    assert b"Your name" not in first.raw and PASSWORD not in install.log


def test_a_missing_old_or_used_file_is_refused(install, port):
    server = serve_node(install, port)
    told(server.call(port), "is missing")
    for age in (61, -3600):
        os.utime(install.door_sys(), (time.time() - age,) * 2)
        told(server.call(port), "is too old")
    assert install.query("SELECT * FROM players") == []
    install.door_sys()
    first = at_menu(server, port)
    told(server.call(port), "already been used")
    plays(first)


def test_a_restart_does_not_let_a_file_in_twice(install, port):
    server = serve_node(install, port)
    install.door_sys()
    at_menu(server, port)
    server.process.kill()
    server.process.wait()
    server = serve_node(install, port)
    told(server.call(port), "already been used")
    install.door_sys()
    at_menu(server, port)


def test_a_file_lets_in_one_of_several_who_race_for_it(install, port):
    server = serve_node(install, port)
    install.door_sys()
    callers = [server.call(port) for _ in range(6)]
    screens = [caller.expect("Press Enter|already been used").text for caller in callers]
    assert sum("already been used" in screen for screen in screens) == 5


def test_the_time_left_is_enforced(install, port):
    server = serve_node(install, port)
    install.door_sys(seconds=200)
    caller = at_menu(server, port)
    install.clock.leap(200)
    told(caller, "Your time is up")


def test_a_node_port_is_on_loopback_whatever_the_host(install, port):
    server = serve_node(install, port, "--host", "0.0.0.0")
    assert listening(server) == {("0.0.0.0", server.port), ("127.0.0.1", port)}


def test_a_file_that_says_no_ansi_gets_no_escape(install, port):
    server = serve_node(install, port)
    install.door_sys(graphics="NG")
    assert b"\x1b" not in at_menu(server, port).raw


@pytest.mark.parametrize(
    ("settings", "flags", "encoding"),
    [
        ('[server]\nencoding = "cp437"', (), "utf-8"),
        ('[door]\nencoding = "cp437"', (), "cp437"),
        ("", ("--encoding", "cp437"), "cp437"),
    ],
)
def test_the_character_set_is_detected_unless_it_is_given(install, port, settings, flags, encoding):
    install.settings(settings)
    server = serve_node(install, port, *flags)
    install.door_sys()
    assert "─".encode(encoding) * 3 in at_menu(server, port, name="xterm", encoding=encoding).raw
