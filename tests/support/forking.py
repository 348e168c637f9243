"""Launches the command by forking a process that has imported it already, which saves most of a short test.

What comes out is a real process, in a session of its own, that can be signalled and killed.
A forked server gets its worker processes in the same way.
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
import struct
import subprocess
import sys
import termios
import threading
from contextlib import ExitStack, suppress
from functools import cache
from importlib import import_module
from itertools import product
from pathlib import Path
from subprocess import DEVNULL, PIPE, STDOUT
from tempfile import TemporaryDirectory

from door.catalog import GAMES, scorebook
from door.matches import dailies
from door.play import library
from door.server import ssh
from door.store.dailies import from_secret
from door.ui import art
from door.workers import processes, worker
from engine.demented import bots, solver
from engine.demented.rules import RANKS
from tests.support import rigged, stores
from tests.support.clocks import TODAY
from tests.support.depth import THOROUGH

ROOT = Path(__file__).parents[2]


def _read_at_start(environment):
    locale = environment.get("LC_ALL") or environment.get("LC_CTYPE") or environment.get("LANG")
    return locale, {name: value for name, value in environment.items() if name.startswith(("PYTHON", "TZ"))}


_FIRST_ENVIRONMENT = dict(os.environ)
_SHARED = "DOUBLEDEALER_TESTS_PARENT"
_NUMBER = struct.Struct("i")


def can_fork(env=None, **options):
    """Whether a fork can honour these options of Popen's."""
    known = {"stdin", "stdout", "stderr", "text", "cwd", "pass_fds"}
    same = _read_at_start(os.environ if env is None else env) == _read_at_start(_FIRST_ENVIRONMENT)
    return same and set(options) <= known


@cache
def _parent():
    """The address at which it takes requests, in a folder that only this account can enter."""
    folder = TemporaryDirectory()
    address = f"{folder.name}/requests"
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as requests:
        requests.bind(address)
        process = subprocess.Popen(
            [sys.executable, "-m", __name__, str(requests.fileno())],
            stdin=PIPE,
            pass_fds=[requests.fileno()],
            cwd=ROOT,
            env=_FIRST_ENVIRONMENT,
            start_new_session=True,
        )
    atexit.register(folder.cleanup)
    atexit.register(process.communicate)
    return address


def share_a_parent():
    """With the processes that this one starts from now on, and so with pytest's workers."""
    os.environ[_SHARED] = _parent()


class Forked:
    """As much of Popen as the tests use. `launch` is the arguments of `rigged.run`, or None for a worker."""

    def __init__(
        self,
        launch,
        cwd,
        stdin=None,
        stdout=None,
        stderr=None,
        text=False,
        env=None,
        pass_fds=(),
        tty=False,
        parent=None,
    ):
        self.args, self.returncode = launch and launch["words"], None
        self._news, theirs = os.pipe()
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as asking, ExitStack() as stack:
            stack.callback(os.close, theirs)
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
            asking.connect(parent or os.environ.get(_SHARED) or _parent())
            socket.send_fds(asking, [request], [theirs, *fds.values()])
        self.stdin, self.stdout, self.stderr = pipes
        self.pid = self._next_number()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for pipe in filter(None, [self.stdout, self.stderr, self.stdin]):
            pipe.close()

    def _next_number(self):
        return _NUMBER.unpack(os.read(self._news, _NUMBER.size))[0]

    def wait(self, timeout=None):
        if self.returncode is None:
            if not select.select([self._news], [], [], timeout)[0]:
                raise subprocess.TimeoutExpired(self.args, timeout)
            self.returncode = self._next_number()
            os.close(self._news)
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
    """What most launches would work out for themselves."""
    for each in library.pictures(GAMES).values():
        art.picture(each, None)
    solver.solve = bots.solved
    for blue in product(*(RANKS[:count] for count in range(1, 7))):
        solver.solve(solver.pattern_of(blue))
    ssh._HOST_KEYS["rsa"]["key_size"] = 2048  # 3,072 bits take a second to find
    dailies.play_house = cache(dailies.play_house)
    for game, kind in GAMES.items():
        dailies.play_house(kind.match, from_secret(scorebook(), stores.SECRET, game, TODAY))


def _take_requests(requests):
    """Tells each asker its child's id, and later its exit code. Ends when the tests do."""
    _import_everything()
    _work_ahead()
    parent = requests.getsockname()
    processes.start_python = lambda _, stdout: Forked(None, os.getcwd(), PIPE, stdout, parent=parent)
    gc.freeze()
    children = {}
    while True:
        for ready in select.select([0, requests, *children], [], [])[0]:
            if ready == 0:
                for pid, _ in children.values():
                    os.kill(pid, signal.SIGKILL)
                return
            if ready in children:
                pid, news = children.pop(ready)
                os.close(ready)
                _tell(news, os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
                os.close(news)
                continue
            request, fds, _, _ = socket.recv_fds(requests, 2**20, 16)
            if not (pid := os.fork()):
                requests.detach()
                _be_the_child(fds[0], fds[1:], *json.loads(request))
            children[os.pidfd_open(pid)] = pid, fds[0]
            for fd in fds[1:]:
                os.close(fd)


def _tell(news, number):
    with suppress(BrokenPipeError):
        os.write(news, _NUMBER.pack(number))


def _be_the_child(news, fds, launch, cwd, environment, numbers, tty):
    os.setsid()
    _tell(news, os.getpid())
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
    if not launch:
        worker.main()
    sys.argv[:] = [str(ROOT / "door" / "__main__.py"), *launch["words"]]
    code = rigged.run(**launch)
    others = [each for each in threading.enumerate() if each is not threading.main_thread()]
    if any(THOROUGH or not each.daemon for each in others):
        sys.exit(code)
    # With no thread to wait for, the rest is taking modules apart, which is slow.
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
    _take_requests(socket.socket(fileno=int(sys.argv[1])))
