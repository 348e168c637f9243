"""From launching a sysop's command until it has ended, and callers in every process have seen it."""

import subprocess
import time
from collections import defaultdict
from contextlib import closing

from tests.bench.report import Invalid, capped
from tests.support.program import COMMAND, Install

NAMES = ("orders",)
_ROUNDS, _MOST_SECONDS = 5, 2


def measure(run):
    times = defaultdict(list)
    for _ in range(1 if run.smoke else _ROUNDS):
        with closing(Install(run.new_folder(), COMMAND)) as install:
            for name, seconds in _one_of_each(install):
                times[name].append(seconds)
    for name, taken in times.items():
        yield capped(f"orders: {name}, slowest of {len(taken)}", max(taken), "s", _MOST_SECONDS)


def _one_of_each(install):
    def timed(command, seen="", *callers):
        began = time.monotonic()
        process = install.start(*command.split(), stdout=subprocess.DEVNULL)
        for caller in callers:
            caller.until(lambda caller=caller: seen in caller.text)
        if process.wait():
            raise Invalid(f"{command} failed")
        return command, time.monotonic() - began

    install.settings(games="art = '.'")
    bob = install.serve().register("Bob")
    doors = [install.door(name=name, alias=name, number=n, node=n) for n, name in enumerate("ABCD", 1)]
    yield timed("who")
    yield timed("say Hello", "Hello", bob, *doors)
    yield timed("pin Friday", "Friday", bob, *doors)
    (install.data / "menu.ans").write_text("NEW ART")
    yield timed("reload", "NEW ART", bob, *doors)
    yield timed("close --in 5", "closes in", bob, *doors)
    yield timed("open", "staying open", bob, *doors)
    yield timed("kick A", "ended this call", doors[0])
    yield timed("players ban B --yes", "barred", doors[1])
    yield timed("bans add 127.0.0.1", "barred", bob)
    doors[2].process.kill()
    yield "who, after a door is killed", timed("who")[1]
    yield timed("close", "closed for now", doors[3])
