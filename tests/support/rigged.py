"""The real command as the tests launch it: with seeded deals, the test's clock and cheap password hashes."""

import json
import sys
from importlib import import_module
from random import Random
from time import monotonic

import door
from tests.support.clocks import SharedClock

CHEAP_HASHES = (16, 1, 1)  # scrypt's n, r and p


def stand_ins(clock):
    """By the name of what each replaces."""
    return {
        "time.monotonic": lambda: monotonic() + clock.leapt,  # which the event loop's timers go by
        "door.store.passwords._COST": CHEAP_HASHES,
        "door.store.daily_backup.FIRST_SECONDS": 24 * 60 * 60,  # a test of them sets it in its prelude
        "door.calls.call.SLOW_LINE_SECONDS": 60,  # a busy machine is no slow line
    }


def run(words, seed, clock_path, prelude):
    """`prelude` is code to run first, to bring about what no input can."""
    clock = SharedClock(clock_path)
    for path, stand_in in stand_ins(clock).items():
        module, _, name = path.rpartition(".")
        assert hasattr(import_module(module), name), path
        setattr(import_module(module), name, stand_in)
    exec(prelude, {})
    return door.main(words, clock=clock, shuffler=Random(seed))


if __name__ == "__main__":
    sys.exit(run(**json.loads(sys.argv[1])))
