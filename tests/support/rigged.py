"""The real command as the tests launch it: with seeded deals, the test's clock and cheap password hashes."""

import json
import sys
import time
from random import Random

import door
from door.calls import call
from door.store import daily_backup, passwords
from tests.support.clocks import SharedClock

CHEAP_HASHES = (16, 1, 1)  # scrypt's n, r and p


def run(words, seed, clock_path, prelude):
    """`prelude` is code to run first, to bring about what no input can."""
    clock, monotonic = SharedClock(clock_path), time.monotonic
    time.monotonic = lambda: monotonic() + clock.leapt  # which the event loop's timers go by
    passwords._COST = CHEAP_HASHES
    daily_backup.FIRST_SECONDS = 24 * 60 * 60  # a test of them sets it in its prelude
    call.SLOW_LINE_SECONDS = 60  # a busy machine is no slow line
    exec(prelude, {})
    return door.main(words, clock=clock, shuffler=Random(seed))


if __name__ == "__main__":
    sys.exit(run(**json.loads(sys.argv[1])))
