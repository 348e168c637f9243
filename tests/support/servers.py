"""Looking at a server from outside, and callers too cheap to need a screen."""

import json
import os
import resource
import signal
import socket
import struct
import time
from contextlib import suppress
from pathlib import Path

from tests.support.players import start_demented
from tests.support.processes import stat
from tests.support.terminal import IAC, PATIENCE, SB, SE, TTYPE

PROBES = "from tests.support.probes import attach; attach()"
ANSI = IAC + SB + TTYPE + b"\0ansi" + IAC + SE  # spares the wait for a terminal's name


def limited(install, **limits):
    install.settings("[limits]\n" + "".join(f"{key} = {value}\n" for key, value in limits.items()))
    return install.serve()


def probed(install):
    install.prelude = PROBES
    return install.serve()


def holdings(server, asking=signal.SIGUSR1):
    server.process.send_signal(asking)
    return json.loads(next(line for line in server.process.stdout if line.startswith("{")))


def with_descriptors(count):
    return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (count, count))}


def eventually(condition, what="the condition"):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return result


def _descriptors(server):
    for entry in Path(f"/proc/{server.process.pid}/fd").iterdir():
        with suppress(FileNotFoundError):
            yield os.readlink(entry)


def sockets(server):
    return sum(each.startswith("socket:") for each in _descriptors(server))


def _state_and_parent(pid):
    try:
        state, parent = stat(f"/proc/{pid}")[:2]
    except OSError:
        return "X", 0
    return state, int(parent)


def alive(pid):
    return _state_and_parent(pid)[0] not in "XZ"


def workers(server):
    """Of a cold one: a forked server's are not its children."""
    pids = [int(name) for name in os.listdir("/proc") if name.isdecimal()]
    return [pid for pid in pids if _state_and_parent(pid)[1] == server.process.pid and alive(pid)]


def listening(server):
    """The (address, port) of each of its IPv4 listeners, as the kernel has them."""
    held = set(_descriptors(server))
    rows = [row.split() for row in Path("/proc/net/tcp").read_text().splitlines()[1:]]
    places = [row[1].split(":") for row in rows if row[3] == "0A" and f"socket:[{row[9]}]" in held]
    return {(socket.inet_ntoa(struct.pack("I", int(host, 16))), int(port, 16)) for host, port in places}


def read_until(sock, text):
    data = b""
    while text not in data:
        chunk = sock.recv(65536)
        assert chunk, f"closed before {text}: {data[-300:]}"
        data += chunk
    return data


def read_to_end(sock):
    """Raises if the line ends in a reset, which on many systems would lose the last words."""
    return b"".join(iter(lambda: sock.recv(65536), b""))


def bare_caller(server, keys=b"", until=b"Your name", source="127.0.0.1"):
    sock = server.connect(source=source)
    sock.sendall(ANSI + keys)
    read_until(sock, until)
    return sock


def reset(sock):
    sock.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    sock.close()


def plays(caller):
    """From the menu: the proof that a caller is unharmed."""
    return start_demented(caller).press("5").press("5", "Box 5 is taken")


def told(caller, words):
    assert words in caller.until_closed().text
