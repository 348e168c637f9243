"""Stand-ins for the ways in which boards launch a door. Each returns the caller's terminal."""

import fcntl
import os
import socket
import subprocess
import tty

import pytest

from tests.support.program import tcp_pair
from tests.support.terminal import PATIENCE, SocketTerminal, TelnetTerminal, Terminal

# The promise is 2 seconds. A door that misses a hang-up stays for minutes, so slack hides nothing.
EXIT_SECONDS = 10
SORRY = "Sorry, Double Dealer has had to close."


def errors_file(install):
    return open(install.folder / "stderr", "ab")


def detached(install, *words, **options):
    """As for a socket door under Synchronet: nothing on standard input or output."""
    with errors_file(install) as errors:
        null = subprocess.DEVNULL
        return install.start(*words, stdin=null, stdout=null, stderr=errors, **options)


def cooked_pty(install, *flags):
    """Synchronet, ENiGMA, Mystic and WWIV in their stdio modes."""
    return install.on_pty("door", install.door_sys(), *flags)


def raw_pty(install, *flags):
    """Talisman. It is not the controlling terminal here, so closing it brings EIO and no SIGHUP."""
    master, slave = os.openpty()
    tty.setraw(slave)
    with errors_file(install) as errors:
        process = install.start("door", install.door_sys(), *flags, stdin=slave, stdout=slave, stderr=errors)
    os.close(slave)
    return install.watch(Terminal(master), process)


def pipes(install, *flags):
    """Synchronet's stdio mode on Windows."""
    (door_in, keys), (shown, door_out) = os.pipe(), os.pipe()
    with errors_file(install) as errors:
        process = install.start(
            "door", install.door_sys(), *flags, stdin=door_in, stdout=door_out, stderr=errors
        )
    os.close(door_in)
    os.close(door_out)
    return install.watch(Terminal(shown, keys), process)


def inherited(install, words, kind=SocketTerminal, blocking=True, lowest=3):
    """`words` gives the command for a handle. The board keeps its own copy, as `boards_socket`."""
    near, far = tcp_pair()
    far.setblocking(blocking)
    handle = fcntl.fcntl(far, fcntl.F_DUPFD, lowest)
    process = detached(install, *words(handle), pass_fds=[handle])
    os.close(handle)
    caller = install.watch(kind(near), process)
    caller.boards_socket = install.watch(_Held(far)).socket
    return caller


def clean_socket(install, *flags, **options):
    """Synchronet's socket mode."""
    return inherited(install, lambda handle: ["door", install.door32(2, handle), *flags], **options)


def telnet_socket(install, *flags):
    """Mystic, Talisman and GameSrv on Windows: the caller's own connection."""
    return inherited(
        install, lambda handle: ["door", install.door32(2, handle, "Mystic 1.12"), *flags], TelnetTerminal
    )


def socket_flag(install, *flags):
    """WWIV on Unix, whose DOOR32.SYS says that the call is local."""
    path = install.door32(0, 0, "WWIV 5.9")
    return inherited(install, lambda handle: ["door", path, "--socket", handle, *flags], TelnetTerminal)


def dialled_port(install, *flags):
    """ENiGMA's socket mode."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return _dialled(install, listener, listener.getsockname()[1], flags)


def dialled_path(install, *flags):
    """WWIV's Unix socket. The path is relative, since a temporary folder's may be too long for one."""
    with socket.socket(socket.AF_UNIX) as listener, pytest.MonkeyPatch.context() as patch:
        patch.chdir(install.folder)
        patch.setattr("tests.support.program.ROOT", install.folder)
        listener.bind("wwivexec.sock")
        listener.listen()
        return _dialled(install, listener, "wwivexec.sock", flags)


def _dialled(install, listener, address, flags):
    process = detached(install, "door", install.door32(2, -1), "--connect", address, *flags)
    return answer(install, listener, process)


def answer(install, listener, process):
    listener.settimeout(PATIENCE)
    return install.watch(SocketTerminal(listener.accept()[0]), process)


class _Held:
    """So that the fixture closes the board's socket, without touching its blocking mode."""

    def __init__(self, sock):
        self.socket = sock
        self.close = sock.close


def to_menu(caller):
    return caller.expect("Press Enter").press("\r", "What will it be")


def ends_cleanly(install, caller, exit_code=0):
    assert caller.process.wait(EXIT_SECONDS) == exit_code, install.log
    with pytest.raises(ProcessLookupError):
        os.killpg(caller.process.pid, 0)  # no child is left
    errors = install.folder / "stderr"
    assert not (errors.exists() and errors.read_text())
    assert b"Traceback" not in caller.raw
    assert exit_code or "Traceback" not in install.log


def quits(install, caller):
    caller.press("q", "Thanks for playing")
    ends_cleanly(install, caller)
