"""One badly behaved guest, in a process of its own. It calls again whenever it is cut off, and says so."""

import select
import sys
import time
from contextlib import suppress
from itertools import cycle

from tests.bench.callers import dial

_SOURCE = "127.2.0.1"
_NO_WAITING = b"\xff\xfc\x18\x1b[1;4R"  # WONT TTYPE, and the answer to the cursor probe
_AS_A_GUEST = b"\r"
_REDRAW = b"\f"
# A kilobyte at a time, since one huge packet is refused unread and so costs the server nothing.
_FLOODS = cycle([_REDRAW * 1024, b"1\r234567" * 128, b"\xff\xfd\x63" * 341])


def _come_in(sock):
    sock.sendall(_NO_WAITING)
    seen = b""
    while b"\x1b[2J" not in seen:
        if not (data := sock.recv(4096)):
            raise EOFError
        seen += data
    sock.sendall(_AS_A_GUEST)


def _flood(port):
    """Redraws on one call, moves on the next, telnet options on the third."""
    flood = next(_FLOODS)
    with dial(port, _SOURCE) as sock:
        _come_in(sock)
        while True:
            sock.sendall(flood)
            if select.select([sock], [], [], 0.001)[0] and not sock.recv(1 << 20):
                return


def _deaf(port):
    """Asks for whole screens, more slowly than the input limit, until the output limit is reached."""
    with dial(port, _SOURCE, receive_buffer=2048) as sock:
        _come_in(sock)
        while True:
            sock.sendall(_REDRAW * 8)
            time.sleep(0.01)


if __name__ == "__main__":
    call = {"flood": _flood, "deaf": _deaf}[sys.argv[1]]
    while True:
        # A refused connection is left to end the process: the server has gone.
        with suppress(ConnectionResetError, BrokenPipeError, EOFError):
            call(int(sys.argv[2]))
        print("cut off", flush=True)
