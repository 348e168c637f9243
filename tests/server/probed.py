"""The real command, with two aids: SIGUSR1 prints what the process holds, and ? crashes a call."""

import asyncio
import gc
import json
import signal
import sys
from collections import Counter

from door import main
from door.ui.dialogue import Dialogue


def report():
    kinds = Counter(type(each).__name__ for each in gc.get_objects())
    gc.collect()
    held = {"tasks": len(asyncio.all_tasks()), "kinds": kinds, "garbage": len(gc.garbage)}
    print(json.dumps(held), flush=True)


async def crash(self, topic):
    raise ZeroDivisionError


if __name__ == "__main__":
    gc.set_debug(gc.DEBUG_SAVEALL)  # the server puts off collections, so whatever needs one counts as held
    Dialogue.help = crash
    signal.signal(signal.SIGUSR1, lambda *_: asyncio.get_running_loop().call_soon_threadsafe(report))
    sys.exit(main())
