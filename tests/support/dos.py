"""A DOS board's install, as `setup` leaves it."""

import socket
from contextlib import ExitStack, suppress
from random import Random

from door.boards import dos


def free_ports(count):
    """The first of so many in a row, below those that the system hands out."""
    rng = Random()  # tests in other processes are choosing too
    while True:
        first = rng.randrange(10_000, 32_000)
        with suppress(OSError), ExitStack() as held:
            for port in range(first, first + count):
                held.enter_context(socket.create_server(("127.0.0.1", port)))
            return first


def set_up(install, *words, nodes=12):
    """Returns what was printed, and what was arranged. By default the drop files are `install.door_sys`'s."""
    words = words or ("dos", "--drop-file", install.folder / "node{node}" / "DOOR.SYS")
    install.ensure_store()
    done = install.run("setup", *words, "--nodes", nodes, "--first-port", free_ports(nodes))
    assert done.returncode == 0, done.stderr
    return done.stdout, dos.load(install.data)
