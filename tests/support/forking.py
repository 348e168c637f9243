"""Launches the command by forking a process that has imported it already, which saves most of a short test.

What comes out is a real process, in a session of its own, that can be signalled and killed.
"""

import atexit
import fcntl
import gc
import json
import os
import pkgutil
import select
import signal
import socket
import subprocess
import sys
import termios
import threading
from collections import Counter
from contextlib import ExitStack, suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from random import Random
from subprocess import DEVNULL, PIPE, STDOUT

from door.catalog import GAMES
from door.play import library
from door.ui import art
from engine.demented import solver
from engine.demented.rules import RANKS
from tests.support import rigged

ROOT = Path(__file__).parents[2]


def _read_at_start(environment):
    return {
        name: value for name, value in environment.items() if name.startswith(("PYTHON", "LANG", "LC_", "TZ"))
    }


_FIRST_ENVIRONMENT = dict(os.environ)
_ASKING = threading.Lock()


def can_fork(env=None, **options):
    """Whether a fork can honour these options of Popen's."""
    known = {"stdin", "stdout", "stderr", "text", "cwd", "pass_fds"}
    same = _read_at_start(os.environ if env is None else env) == _read_at_start(_FIRST_ENVIRONMENT)
    return same and set(options) <= known


@cache
def _parent():
    ours, theirs = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
    with theirs:
        process = subprocess.Popen(
            [sys.executable, "-m", __name__],
            stdin=theirs,
            cwd=ROOT,
            env=_FIRST_ENVIRONMENT,
            start_new_session=True,
        )
    atexit.register(process.wait)
    atexit.register(ours.close)
    return ours


class Forked:
    """As much of Popen as the tests use. `launch` is the arguments of `rigged.run`."""

    def __init__(
        self, launch, cwd, stdin=None, stdout=None, stderr=None, text=False, env=None, pass_fds=(), tty=False
    ):
        self.args, self.returncode = launch["words"], None
        self._news, theirs = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        with theirs, ExitStack() as stack:
            fds, pipes = {fd: fd for fd in pass_fds}, [None] * 3
            for number, given in enumerate([stdin, stdout, stderr]):
                if given == PIPE:
                    ours, fds[number] = os.pipe() if number else os.pipe()[::-1]
                    stack.callback(os.close, fds[number])
                    pipes[number] = os.fdopen(ours, ("r" if number else "w") + ("" if text else "b"))
                elif given == DEVNULL:
                    fds[number] = stack.enter_context(open(os.devnull, "r+b")).fileno()
                elif given == STDOUT:
                    fds[number] = fds[1]
                elif given is None:
                    fds[number] = number
                else:
                    fds[number] = given if isinstance(given, int) else given.fileno()
            environment = dict(os.environ if env is None else env)
            request = json.dumps([launch, str(cwd), environment, list(fds), tty]).encode()
            with _ASKING:
                socket.send_fds(_parent(), [request], [theirs.fileno(), *fds.values()])
        self.stdin, self.stdout, self.stderr = pipes
        self.pid = int(self._news.recv(16))

    def wait(self, timeout=None):
        if self.returncode is None:
            if not select.select([self._news], [], [], timeout)[0]:
                raise subprocess.TimeoutExpired(self.args, timeout)
            with self._news:
                self.returncode = int(self._news.recv(16))
        return self.returncode

    def poll(self):
        with suppress(subprocess.TimeoutExpired):
            return self.wait(0)

    def send_signal(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def _import_everything():
    for package in ("ansi", "door", "dropfiles", "engine"):
        for module in pkgutil.walk_packages([str(ROOT / package)], f"{package}."):
            with suppress(Exception):  # it is for Windows, or the test that needs it will say
                import_module(module.name)


def _work_ahead():
    """What most calls would work out for themselves: the pictures, and the commonest rounds' solutions."""
    for each in library.pictures(GAMES).values():
        art.picture(each, None)
    solver.solve, rng = cache(solver.solve), Random(0)
    patterns = Counter(solver.pattern_of(rng.choices(RANKS, k=6)) for _ in range(200))
    for pattern, _ in patterns.most_common(8):
        solver.solve(pattern)


def _take_requests():
    """Tells each asker its child's id, and later its exit code. Ends when the tests do."""
    _import_everything()
    _work_ahead()
    gc.freeze()
    requests, children = socket.socket(fileno=0), {}
    while True:
        for ready in select.select([requests, *children], [], [])[0]:
            if ready in children:
                pid, news = children.pop(ready)
                os.close(ready)
                with suppress(BrokenPipeError):
                    os.write(news, b"%d" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
                os.close(news)
                continue
            request, fds, _, _ = socket.recv_fds(requests, 2**20, 16)
            if not request:
                for pid, _ in children.values():
                    os.kill(pid, signal.SIGKILL)
                return
            if not (pid := os.fork()):
                requests.detach()
                _be_the_child(fds[0], fds[1:], *json.loads(request))
            children[os.pidfd_open(pid)] = pid, fds[0]
            for fd in fds[1:]:
                os.close(fd)


def _be_the_child(news, fds, launch, cwd, environment, numbers, tty):
    os.setsid()
    os.write(news, b"%d" % os.getpid())
    _renumber(dict(zip(numbers, fds, strict=True)))
    if tty:
        fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(environment)
    for number, name in enumerate(["stdin", "stdout", "stderr"]):
        errors, buffering = getattr(sys, name).errors, 1 if name == "stderr" else -1
        stream = os.fdopen(number, "w" if number else "r", buffering, errors=errors, closefd=False)
        setattr(sys, name, stream)
        setattr(sys, f"__{name}__", stream)
    sys.argv[:] = [str(ROOT / "door" / "__main__.py"), *launch["words"]]
    code = rigged.run(**launch)
    if threading.active_count() > 1:
        sys.exit(code)
    # With no thread to meet on the way out, the rest is taking modules apart, which is slow.
    with suppress(OSError):
        sys.stdout.flush()
    os._exit(code)


def _renumber(wanted):
    """Give each descriptor its number, and close all others."""
    top = max(*wanted, *wanted.values()) + 1
    for number, fd in {number: fcntl.fcntl(fd, fcntl.F_DUPFD, top) for number, fd in wanted.items()}.items():
        os.dup2(fd, number)
    for fd in set(map(int, os.listdir("/proc/self/fd"))) - set(wanted):
        with suppress(OSError):  # the listing's own has gone already
            os.close(fd)


if __name__ == "__main__":
    _take_requests()
