"""The real command as the tests launch it: with seeded deals and cheap password hashes."""

import json
import sys
from random import Random

import door

CHEAP_HASHES = (16, 1, 1)  # scrypt's n, r and p


def run(words, seed, prelude):
    """`prelude` is code to run first, to bring about what no input can."""
    from door.store import passwords

    passwords._COST = CHEAP_HASHES
    exec(prelude, {})
    for name in ("door.launch", "door.server.server"):
        if name in sys.modules:
            sys.modules[name].SystemRandom = lambda: Random(seed)
    return door.main(words)


if __name__ == "__main__":
    sys.exit(run(**json.loads(sys.argv[1])))
