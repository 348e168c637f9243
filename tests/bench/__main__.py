"""Runs the measures that were asked for, and prints one table."""

import argparse
import compileall
import resource
import signal
import sys
import tempfile
import time
import traceback
from pathlib import Path

from tests.bench import (
    disturbances,
    gazette,
    history,
    keys,
    league,
    load,
    orders,
    phone,
    score_tables,
    short_calls,
    slow_disk,
    ssh,
    startup,
    sweep,
    tables,
    upgrade,
    web,
    wire,
)
from tests.bench.children import ROOT
from tests.bench.report import Row, Run, table

# Measures that share a module share their set-up too.
_MODULES = (
    load,
    slow_disk,
    short_calls,
    disturbances,
    tables,
    startup,
    score_tables,
    history,
    gazette,
    wire,
    keys,
    web,
    phone,
    ssh,
    orders,
    league,
    sweep,
    upgrade,
)
_NAMES = [name for module in _MODULES for name in module.NAMES]
_USUAL = [name for name in _NAMES if name not in upgrade.NAMES]
_MOST_SECONDS = 1800


class Stopped(BaseException):
    pass


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench", description="Measure Double Dealer.")
    parser.add_argument(
        "names", nargs="*", metavar="NAME", help=f"{', '.join(_NAMES)} (default: all but upgrade)"
    )
    parser.add_argument("--seconds", type=int, default=15, help="each window of load (default: 15)")
    parser.add_argument(
        "--smoke", action="store_true", help="a fiftieth of the size: the figures mean nothing"
    )
    args = parser.parse_args()
    if unknown := [name for name in args.names if name not in _NAMES]:
        parser.error(f"there is no measure called {unknown[0]}: choose from {', '.join(_NAMES)}")
    if args.seconds < 5:
        parser.error("--seconds must be 5 or more, so that every caller presses a key")
    if sys.platform != "linux":
        parser.error("it reads /proc, so it needs Linux")

    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    for number in (signal.SIGALRM, signal.SIGHUP, signal.SIGINT, signal.SIGTERM):
        signal.signal(number, _stop)
    signal.alarm(_MOST_SECONDS)

    for package in ("door", "engine", "ansi", "dropfiles"):  # as an installer does
        compileall.compile_dir(ROOT / package, quiet=1)

    rows, whole = [], True
    with tempfile.TemporaryDirectory(prefix="dd-bench-", ignore_cleanup_errors=True) as folder:
        run = Run(args.names or _USUAL, args.seconds, Path(folder), args.smoke)
        try:
            for module in _MODULES:
                whole &= _measure(module, run, rows)
        except Stopped as stopped:
            print(stopped, file=sys.stderr)
            whole = False
    print(table(rows))
    return 0 if whole else 1  # a miss is a result; only a measure that could not be taken is a failure


def _measure(module, run, rows):
    names = ", ".join(name for name in module.NAMES if name in run.names)
    if not names:
        return True
    print(f"measuring {names}", end="", file=sys.stderr, flush=True)
    began = time.monotonic()
    try:
        for row in module.measure(run):
            rows.append(row)
    except Exception:
        traceback.print_exc()
        rows.append(Row(names, "could not be measured"))
        return False
    print(f": {time.monotonic() - began:.0f} s", file=sys.stderr)
    return True


def _stop(number, frame):
    raise Stopped("\nout of time" if number == signal.SIGALRM else "\nstopped")


if __name__ == "__main__":
    sys.exit(main())
