"""Child processes: starting them so that none outlives the run, and reading what they use."""

import ctypes
import os
import signal
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

ROOT = Path(__file__).parents[2]
_PR_SET_PDEATHSIG = 1
_LIBC = ctypes.CDLL(None)


def _die_with_parent():
    _LIBC.prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


@contextmanager
def child(command, *, tethered=True, **options):
    """Kills the child and its own children on the way out. A tethered one dies even if we are killed.

    The tether slows the launch, so a child whose launch is timed goes without.
    """
    process = subprocess.Popen(
        list(map(str, command)),
        start_new_session=True,
        preexec_fn=_die_with_parent if tethered else None,
        **{"cwd": ROOT, "stdin": subprocess.DEVNULL} | options,
    )
    with process:
        try:
            yield process
        finally:
            if process.returncode is None:  # once reaped, its id may be another process's
                _stop(process)


def _stop(process):
    try:
        process.terminate()  # first, so that a server's workers give back their semaphores
        with suppress(subprocess.TimeoutExpired):
            process.wait(3)
    finally:
        if process.returncode is None:
            os.killpg(process.pid, signal.SIGKILL)


def cpu_seconds(pid):
    """User and system time of all its threads. /proc counts in ticks, too coarse for an idle server."""
    clock = ctypes.c_int()
    if _LIBC.clock_getcpuclockid(pid, ctypes.byref(clock)):
        raise ProcessLookupError(f"process {pid} has gone")
    return time.clock_gettime(clock.value)


def queued_seconds(pid):
    """How long its main thread has been ready to run, with no core free."""
    return int(Path(f"/proc/{pid}/schedstat").read_text().split()[1]) / 1e9


def resident_kib(pid):
    pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 1024


def children_of(pid):
    found = []
    for thread in Path(f"/proc/{pid}/task").iterdir():
        with suppress(FileNotFoundError, ProcessLookupError):  # a thread that has just ended
            found += map(int, (thread / "children").read_text().split())
    return found
