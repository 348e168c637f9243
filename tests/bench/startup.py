"""From the launch of `doubledealer door` to its first screen, beside a bare interpreter and the release."""

import os
import select
import socket
import sys
import time
from contextlib import ExitStack
from functools import partial
from statistics import median

from tests.bench import children, released
from tests.bench.released import COMMIT, MOST_TIMES
from tests.bench.report import Invalid, compared

NAMES = ("door",)
_LAUNCHES = 21
# What the installed `doubledealer` script does, but with the code in the working folder.
_DOOR = [sys.executable, "-c", "import re, sys; from door import main; sys.exit(main())", "door"]
_BARE = [sys.executable, "-c", "import asyncio, sqlite3"]
_DROP_FILE = ["0", "0", "38400", "Bench", "7", "Tess Terwilliger", "Ace", "50", "60", "1", "1"]
_SETTINGS = '[board]\nname = "The Copper Kettle"\ntimezone = "America/Chicago"\n'
_PROMPT = b"Press Enter"
_SILENCE = 0.03


def measure(run):
    # Bytecode goes to a folder of ours, so that it is there whatever the tree and the environment allow.
    env = os.environ | {"PYTHONPYCACHEPREFIX": str(run.new_folder()), "PYTHONDONTWRITEBYTECODE": ""}
    launches = {"bare": partial(_bare, env)}
    for version, root in {"ours": children.ROOT, "released": released.checkout(run.folder)}.items():
        for settings in ("", _SETTINGS):
            data = run.new_folder()
            drop = data / "door32.sys"
            drop.write_text("".join(f"{line}\r\n" for line in _DROP_FILE))
            if settings:
                (data / "doubledealer.toml").write_text(settings)
            for line, launch in (("pty", _on_pty), ("socket", _on_socket)):
                case = f"{line}, {'a' if settings else 'no'} settings file"
                launches[version, case] = partial(launch, [*_DOOR, drop, "--data", data], env=env, cwd=root)
    for launch in launches.values():
        launch()  # makes the bytecode, the store and the player
    turns = [[launch() for launch in launches.values()] for _ in range(run.size(_LAUNCHES))]
    ms = {name: median(times) * 1000 for name, *times in zip(launches, *turns, strict=True)}
    bare = ms.pop("bare")
    for case in (case for version, case in ms if version == "ours"):
        ours, name = ms["ours", case], f"door: first screen, {case}"
        yield compared(name, ours, bare, "ms", 1.5)
        yield compared(f"{name}, against {COMMIT}", ours, ms["released", case], "ms", MOST_TIMES)


def _bare(env):
    began = time.monotonic()
    with children.child(_BARE, tethered=False, env=env) as process:
        process.wait()
        return time.monotonic() - began


def _on_pty(command, **options):
    with ExitStack() as stack:
        ours, theirs = os.openpty()
        stack.callback(os.close, ours)
        stack.callback(os.close, theirs)
        return _first_screen([*command, "--stdio"], ours, stdin=theirs, stdout=theirs, **options)


def _on_socket(command, **options):
    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        socket.create_connection(listener.getsockname()) as ours,
        listener.accept()[0] as theirs,
    ):
        command = [*command, "--socket", theirs.fileno(), "--no-telnet"]
        return _first_screen(command, ours.fileno(), pass_fds=[theirs.fileno()], **options)


def _first_screen(command, fd, **options):
    """The time of the last byte of the screen that asks for a key."""
    began, seen = time.monotonic(), b""
    with children.child(command, tethered=False, **options):
        while select.select([fd], [], [], _SILENCE if _PROMPT in seen else 20)[0]:
            seen += os.read(fd, 65536)
            ended = time.monotonic()
    if _PROMPT not in seen:
        raise Invalid(f"the door showed no first screen, only {seen[-300:]!r}")
    return ended - began
