"""Runs the real command: as a server, and as a door on each kind of line."""

import fcntl
import json
import os
import re
import signal
import socket
import sqlite3
import struct
import subprocess
import sys
import termios
import time
from contextlib import closing
from tempfile import TemporaryFile

from tests.support.clocks import SharedClock
from tests.support.forking import ROOT, Forked, can_fork
from tests.support.in_memory import Host
from tests.support.processes import are_asleep
from tests.support.stores import ensure_store
from tests.support.terminal import PATIENCE, SocketTerminal, TelnetTerminal, Terminal

COMMAND = [sys.executable, "-m", "door"]  # as a sysop runs it: random deals, and real hashes
PAPER = "Today's paper|You are in the paper"
PASSWORD = "SWORDFISH"
_STRIDE_SECONDS = 0.2


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def tcp_pair():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        near = socket.create_connection(listener.getsockname())
        return near, listener.accept()[0]


def resize(pty, columns, rows):
    fcntl.ioctl(pty, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))


def past_the_paper(caller, keys, pattern="What will it be"):
    """After a board's first day, a player's first call of each day brings the Gazette."""
    caller.press(keys, f"{pattern}|{PAPER}")
    return caller if re.search(pattern, caller.text) else caller.press("\r", pattern)


class Install:
    """One data folder, and everything that a test starts on it."""

    def __init__(self, folder, command=None):
        self.folder = folder
        self.command = command  # to launch in place of the rigged program
        self.seed = 0  # of the next launch's deals; each launch adds one
        self.prelude = ""  # code for each launch to run first
        self.cold = False  # whether each launch is a new Python, for tests of how it starts and exits
        self.in_memory = False  # whether plain doors and servers stay in this process
        self.hurries = False  # whether the clock leaps ahead while a terminal waits and nothing else happens
        self.data = folder / "data"
        self.data.mkdir()
        self.store = self.data / "doubledealer.db"
        self.clock = SharedClock(folder / "clock", self._wake)
        self.clock.set(time.time())
        self._processes = []
        self._terminals = []
        self._host = None
        self.settings()

    def settings(self, text="", games="animations = false"):
        (self.data / "doubledealer.toml").write_text(f"{text}\n[games]\n{games}\n")

    @property
    def log(self):
        path = self.data / "doubledealer.log"
        return path.read_text() if path.exists() else ""

    def ensure_store(self):
        ensure_store(self.store)

    def query(self, sql, *values):
        with closing(sqlite3.connect(self.store, timeout=PATIENCE)) as db, db:
            return db.execute(sql, values).fetchall()

    def moves(self):
        """Of every game, less those taken back."""
        moves = []
        for kind, text in self.query("SELECT kind, text FROM events ORDER BY game_id, number"):
            if kind in ("moves", "stand-in"):
                moves += text.splitlines()
            elif kind == "take back":
                moves.pop()
        return moves

    def door_sys(
        self, name="Tess Terwilliger", alias="Ace", number=7, seconds=3600, graphics="GR", node=1, level=0
    ):
        lines = ["0"] * 52
        minutes = seconds and str(int(seconds) // 60)
        fields = {1: "COM1:", 4: node, 10: name, 14: PASSWORD, 18: seconds, 19: minutes, 20: graphics}
        for line, value in (fields | {15: level, 21: 24, 26: number, 36: alias}).items():
            lines[line - 1] = str(value)
        return self._drop(node, "DOOR.SYS", lines)

    def door32(self, kind, handle, software="Synchronet 3.20"):
        lines = [kind, handle, 38400, software, 7, "Tess Terwilliger", "Ace", 50, 60, 1, 1]
        return self._drop(1, "door32.sys", map(str, lines))

    def _drop(self, node, name, lines):
        path = self.folder / f"node{node}" / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes("".join(f"{line}\r\n" for line in lines).encode())
        return path

    def start(self, *words, data=True, tty=False, **options):
        """The options are Popen's. With `tty`, standard input becomes the controlling terminal."""
        words, options = list(map(str, words)), {"cwd": ROOT} | options
        if data:
            words += ["--data", str(self.data)]
        launch = {
            "words": words,
            "seed": self.next_seed(),
            "clock_path": str(self.folder / "clock"),
            "prelude": self.prelude,
        }
        if not (self.command or self.cold) and can_fork(**options):
            process = Forked(launch, tty=tty, **options)
        else:
            rigged = [sys.executable, "-m", "tests.support.rigged", json.dumps(launch)]
            if tty:
                options["preexec_fn"] = lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0)
            command = [*self.command, *words] if self.command else rigged
            process = subprocess.Popen(command, **{"start_new_session": True} | options)
        self._processes.append(process)
        return process

    def next_seed(self):
        self.seed += 1
        return self.seed - 1

    def host(self):
        """None if the next launch is to be a process."""
        if not self.in_memory or self.prelude or self.command or self.cold:
            return None
        self._host = self._host or Host(self.data, self.folder / "clock")
        return self._host

    def _wake(self):
        for process in self._processes:
            process.send_signal(signal.SIGCONT)
        if self._host:
            self._host.loop.call_soon_threadsafe(lambda: None)

    def _hurry(self, waiting):
        """In short strides, and only while every thread sleeps, so that things keep their order."""
        if not self.hurries:
            return
        running = {each.pid for each in (*self._processes, *waiting.speakers) if each.poll() is None}
        if are_asleep([os.getpid(), *running]) and not waiting.read(0):
            self.clock.leap(_STRIDE_SECONDS)

    def run(self, *words, input=b"", **options):
        """One command, to its end."""
        with TemporaryFile() as given, TemporaryFile("w+") as out, TemporaryFile("w+") as errors:
            os.pwrite(given.fileno(), input.encode() if isinstance(input, str) else input, 0)
            streams = {"stdin": given, "stdout": out, "stderr": errors}
            code = self.start(*words, **streams | options).wait()  # with a timeout it would poll
            out.seek(0)
            errors.seek(0)
            return subprocess.CompletedProcess(words, code, out.read(), errors.read())

    def watch(self, terminal, process=None, server=None):
        """`process` is on the other end of the terminal's line, and `server` at or behind it."""
        terminal.process, terminal.in_silence = process, self._hurry
        terminal.speakers = [each for each in (process, server and server.process) if each]
        if server:
            terminal.host = server.host
        self._terminals.append(terminal)
        return terminal

    def on_pty(self, *words, size=(80, 24), env=None, **options):
        """The pty starts cooked and echoing, and is the process's controlling terminal, as under a board."""
        master, slave = os.openpty()
        resize(slave, *size)
        modes = termios.tcgetattr(slave)
        process = self.start(
            *words,
            stdin=slave,
            stdout=slave,
            stderr=slave,
            env=os.environ | (env or {}),
            tty=True,
        )
        os.close(slave)
        terminal = self.watch(Terminal(master, size=size, **options), process)
        terminal.modes_at_launch = modes
        return terminal

    def on_pipes(self, *words, **options):
        (door_in, keys), (shown, door_out) = os.pipe(), os.pipe()
        process = self.start(*words, stdin=door_in, stdout=door_out, stderr=door_out)
        os.close(door_in)
        os.close(door_out)
        return self.watch(Terminal(shown, keys, **options), process)

    def call(self, drop_file, encoding=None):
        """A board's caller, in memory or else through a pty."""
        self.ensure_store()
        if not (host := self.host()):
            flags = ["--encoding", encoding] if encoding else []
            return self.on_pty("door", drop_file, *flags, encoding=encoding or "cp437")
        return self.watch(host.call(drop_file, self.next_seed(), encoding or "cp437"))

    def door(self, **caller):
        """A board's caller at the menu."""
        return past_the_paper(self.call(self.door_sys(**caller)).expect("Press Enter"), "\r")

    def serve(self, *flags, **options):
        self.ensure_store()
        return Server(self, flags, options)

    def close(self):
        for process in self._processes:
            process.kill()
            process.wait()
            for pipe in filter(None, [process.stdin, process.stdout, process.stderr]):
                pipe.close()
        for terminal in self._terminals:
            terminal.close()
        if host := self._host:
            self._host = None
            host.close()


class Server:
    def __init__(self, install, flags, options):
        self.install = install
        words = ["serve", "--port", "0", *map(str, flags)]
        self.host = None if options or "--ssh-port" in flags else install.host()
        if self.host:
            self.process = None
            self.output = iter(self.host.serve([*words, "--data", str(install.data)], install.next_seed()))
        else:
            pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
            self.process = install.start(*words, **pipes, **options)
            self.output = self.process.stdout
        self.banner = next(self.output, "")
        found = re.search(r"telnet 127\.0\.0\.1 (\d+)", self.banner)
        # The output of one that is listening elsewhere would never end.
        assert found, self.banner + ("" if "listening" in self.banner else "".join(self.output))
        self.port = int(found[1])

    def connect(self, port=None, source="127.0.0.1"):
        sock = socket.create_connection(("127.0.0.1", port or self.port), PATIENCE, (source, 0))
        sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return sock

    def call(self, port=None, source="127.0.0.1", **options):
        return self.install.watch(TelnetTerminal(self.connect(port, source), **options), server=self)

    def rlogin(self, port, first, second, terminal="ansi/38400", source="127.0.0.1"):
        caller = self.install.watch(SocketTerminal(self.connect(port, source)), server=self)
        caller.send(f"\0{first}\0{second}\0{terminal}\0")
        return caller

    def guest(self, **options):
        return self.call(**options).expect("Your name").press("\r", "What will it be")

    def register(self, name, /, password="tumbleweed", **options):
        caller = self.call(**options).expect("Your name").press(f"{name}\ry\r", "Choose a password")
        return past_the_paper(caller.press(f"{password}\r", "again"), f"{password}\r")

    def log_in(self, name, /, password="tumbleweed", **options):
        caller = self.call(**options).expect("Your name").press(f"{name}\r", "Password for")
        return past_the_paper(caller, f"{password}\r")
