"""Looking at a process from outside, through /proc."""

from contextlib import suppress
from pathlib import Path

_GLANCE_SECONDS = 0.003
_BLIND_SECONDS = 0.02
_MOST_TICKS = 3  # of CPU, each a hundredth of a second


def stat(path):
    """The fields from the state on."""
    return Path(path, "stat").read_text().rpartition(")")[2].split()


def _activity(processes):
    """Whether any thread wants the CPU, and how much of it they have had."""
    busy, ticks = False, 0
    for process in processes:
        with suppress(OSError):
            for thread in map(stat, Path(f"/proc/{process.pid}/task").iterdir()):
                busy |= thread[0] in "RD"
                ticks += int(thread[11]) + int(thread[12])
    return busy, ticks


def falls_quiet(processes, more_comes):
    """Whether they finish what they are doing with no more to say. `more_comes(seconds)` listens.

    Their work is measured in their own CPU time, so a loaded machine makes this slower and no less true.
    Long work, such as a bot's search, is not waited for.
    """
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
