"""The crowd on a disk where each flush takes 10 ms longer, as on an SD card. It needs a C compiler."""

import os
import subprocess
from unittest.mock import patch

from tests.bench import floor
from tests.bench.report import Invalid, Row, capped, compared

NAMES = ("slow-disk",)
_CROWD = 5_000
_DELAY_MS, _MOST_MS = 10, 50
_SHIM = f"""
#include <sys/syscall.h>
#include <unistd.h>
int fsync(int fd) {{ usleep({_DELAY_MS}000); return syscall(SYS_fsync, fd); }}
int fdatasync(int fd) {{ usleep({_DELAY_MS}000); return syscall(SYS_fdatasync, fd); }}
"""


def measure(run):
    shim = run.new_folder() / "slow.so"
    subprocess.run(["cc", "-shared", "-fPIC", "-xc", "-", "-o", shim], input=_SHIM, text=True, check=True)
    usual = _play(run)
    with patch.dict(os.environ, LD_PRELOAD=str(shim)):
        slow = _play(run)
    if slow.tally.wait_ms(75) < _DELAY_MS:
        raise Invalid("moves were answered sooner than a flush could be")
    yield capped("slow-disk: dropped, of 5,000", slow.tally.dropped, "", 0)
    for name, percent in (("median", 50), ("p99", 99), ("worst", 100)):
        wait = slow.tally.wait_ms(percent)
        row = compared(f"slow-disk: key to frame, {name}", wait, usual.tally.wait_ms(percent), "ms")
        yield row._replace(target=f"< {_MOST_MS} ms", met=wait < _MOST_MS) if percent == 99 else row
    yield Row("slow-disk: moves stored", f"{slow.tally.moves:,}", f"{usual.tally.moves:,}")
    yield floor.noise_row("slow-disk", slow, usual)


def _play(run):
    with floor.double_dealer(run, run.size(_CROWD)) as here:
        here.warm_up(run.size(floor.EARLY_CALLERS))
        here.fill_to(run.size(_CROWD))
        return here.play(run.seconds, 5)
