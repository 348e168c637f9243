"""Looking at a process from outside, through /proc."""

import os
import threading
from contextlib import suppress

_GLANCE_SECONDS = 0.003
_BLIND_SECONDS = 0.02
_MOST_TICKS = 3  # of CPU, each a hundredth of a second


def stat(path):
    """The fields from the state on."""
    fd = os.open(f"{path}/stat", os.O_RDONLY)
    try:
        return os.read(fd, 1024).rpartition(b")")[2].decode().split()
    finally:
        os.close(fd)


def _threads(pids):
    """The `stat` of each but the one that is asking."""
    asking = str(threading.get_native_id())
    for pid in pids:
        with suppress(OSError):
            for thread in os.listdir(f"/proc/{pid}/task"):
                with suppress(OSError):
                    if thread != asking:
                        yield stat(f"/proc/{pid}/task/{thread}")


def are_asleep(pids):
    return all(thread[0] in "SZ" for thread in _threads(pids))


def _activity(processes):
    """Whether any thread wants the CPU, and how much of it they have had."""
    busy, ticks = False, 0
    for thread in _threads(process.pid for process in processes):
        busy |= thread[0] in "RD"
        ticks += int(thread[11]) + int(thread[12])
    return busy, ticks


def falls_quiet(processes, more_comes, host=None):
    """Whether they finish what they are doing with no more to say. `more_comes(seconds)` listens.

    Their work is measured in their own CPU time, so a loaded machine makes this slower and no less true.
    Long work, such as a bot's search, is not waited for. A `host`, in this process, is simply asked.
    """
    if host:
        host.settle()
        if not processes:
            return not more_comes(0)
    if not processes:
        return not more_comes(_BLIND_SECONDS)
    first_ticks, idle_looks = None, 0
    while idle_looks < 2:
        if more_comes(_GLANCE_SECONDS):
            return False
        busy, ticks = _activity(processes)
        first_ticks = ticks if first_ticks is None else first_ticks
        if ticks - first_ticks >= _MOST_TICKS:
            break
        idle_looks = 0 if busy else idle_looks + 1
    return not more_comes(0)
