"""The sweep's commands, in an order in which each has something to do, and timing them."""

import shlex
import time
from argparse import ArgumentParser
from importlib import import_module

from door.cli import SUBJECTS
from tests.bench.report import Invalid

SEARCH_OR_COPY = {"backup", "restore", "doctor", "export", "review", "simulate", "league sync"}
_CALLS = {"serve", "door", "play"}  # these are timed to their first words
_WITH_CALLERS_ON = """
    setup mystic; config; check {drop}; doctor
    who; say Hello; pin Friday; reload; waiting {drop}; kick Ace; close --in 5; open
    bans add 192.0.2.1; bans list; bans remove 192.0.2.1
    tables; tables chat {table}; tables close {table}
    scores; bulletins; gazette; gazette boasts; season Spring --yes; season
    players list; players rename Ssh Shell --yes; players password Shell --yes
    players sysop Shell --off --yes; players silence Shell --yes; players unsilence Shell --yes
    players ban Shell --yes; players unban Shell --yes
    players merge Shell Telnet --yes; players delete Telnet --yes
    league; league sync; league drop 0000000000000000; league leave
    league create Sweep --out {out}/key; league leave; league join {out}/key
    export Newcomer --out {out}/games; backup {out}/copy.db
"""
_WITH_NOBODY_ON = "restore {out}/copy.db --yes"
_WITH_NO_STORE = """
    simulate dallas --bots greenhorn,greenhorn --games 1 --seed 1 --records {out}/records
    replay {record}; review {record}; opponents; manual
"""


def check_whole():
    lines = [f"{line} " for line in _lines(";".join((_WITH_CALLERS_ON, _WITH_NOBODY_ON, _WITH_NO_STORE)))]
    for name in set(_every_command()) - _CALLS:
        if not any(line.startswith(f"{name} ") for line in lines):
            raise Invalid(f"sweep_commands.py does not run `{name}`")


def run_all(install, server):
    """Yields each command's name and its seconds. It stops the server."""
    out, every = install.folder, set(_every_command())
    server.log_in("Newcomer").press("T", "New table").press("N", "A new table").press("\r", "Waiting for")
    (table,) = install.query("SELECT max(id) FROM tables")[0]

    def timed(lines, **options):
        for line in _lines(lines):
            record = next(out.glob("records/*"), None)
            words = [
                word.format(out=out, drop=install.door_sys(), table=table, record=record)
                for word in shlex.split(line)
            ]
            name = " ".join(words[:2]) if " ".join(words[:2]) in every else words[0]
            began = time.monotonic()
            done = install.run(*words, input="tumbleweed\ntumbleweed\n", **options)
            if done.returncode:
                raise Invalid(f"`{line}` failed: {done.stdout}{done.stderr}")
            yield name, time.monotonic() - began

    yield from timed(_WITH_CALLERS_ON)
    server.process.terminate()
    server.process.wait()
    yield from timed(_WITH_NOBODY_ON)
    yield from timed(_WITH_NO_STORE, data=False)
    for name, start in (
        ("door", lambda: install.on_pty("door", install.door_sys()).expect("Press Enter")),
        ("play", lambda: install.on_pty("play", "--encoding", "cp437").expect("Press Enter")),
        ("serve", install.serve),
    ):
        time.sleep(0.5)  # for the one before to fall idle
        began = time.monotonic()
        start()
        yield name, time.monotonic() - began


def _lines(text):
    return filter(None, map(str.strip, text.replace("\n", ";").split(";")))


def _every_command():
    """With each of its actions, such as "players ban"."""
    for subject in SUBJECTS:
        module = import_module(f"door.commands.{subject.module}")
        for name in subject.commands:
            getattr(module, f"add_{name}")(parser := ArgumentParser())
            yield name
            for argument in parser._actions:
                if argument.metavar == "ACTION":
                    yield from (f"{name} {action}" for action in argument.choices)
