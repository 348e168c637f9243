"""Runs a sysop's command apart from us: it outlives a door, holds none of its descriptors, and is timed."""

import json
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from threading import Thread

from door.log import log, start_log
from door.workers.processes import start_python

SECONDS = 30


def start_detached(command: Sequence[str], inputs: Sequence[str], data: Path) -> None:
    """Run it once for each input, in turn."""
    try:
        runner = start_python(__name__, subprocess.DEVNULL, subprocess.DEVNULL)
    except OSError as error:
        log.warning("notify could not be started: %s", error)
        return
    assert runner.stdin
    with suppress(OSError), runner.stdin:
        runner.stdin.write(json.dumps([command, inputs, str(data)]).encode())
    Thread(target=runner.wait, daemon=True).start()  # so that a server collects no zombies


def run(command: Sequence[str], text: str, seconds: float = SECONDS) -> None:
    try:
        done = subprocess.run(command, input=f"{text}\n".encode(), timeout=seconds)
    except subprocess.TimeoutExpired:
        log.warning("notify was stopped after %g seconds", seconds)
    except OSError as error:
        log.warning("notify could not be run: %s", error)
    else:
        if done.returncode:
            log.warning("notify exited with %d", done.returncode)


def main() -> None:
    command, inputs, data = json.load(sys.stdin)
    start_log(Path(data))
    for text in inputs:
        run(command, text)


if __name__ == "__main__":
    main()
