"""Runs a sysop's command apart from us: it outlives a door, holds none of its descriptors, and is timed."""

import json
import os
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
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
        runner.stdin.write(json.dumps([command, inputs, str(data), dict(os.environ)]).encode())
    Thread(target=runner.wait, daemon=True).start()  # so that a server collects no zombies


def run(
    command: Sequence[str], text: str, seconds: float = SECONDS, environment: Mapping[str, str] | None = None
) -> None:
    try:
        child = subprocess.Popen(command, stdin=subprocess.PIPE, env=environment, start_new_session=True)
    except OSError as error:
        log.warning("notify could not be run: %s", error)
        return
    with child:
        try:
            child.communicate(f"{text}\n".encode(), seconds)
        except subprocess.TimeoutExpired:
            log.warning("notify was stopped after %g seconds", seconds)
            if sys.platform == "win32":
                child.kill()
            else:
                os.killpg(child.pid, signal.SIGKILL)  # with whatever a script has started
        else:
            if child.returncode:
                log.warning("notify exited with %d", child.returncode)


def main() -> None:
    # This process's own environment has our PYTHONPATH, which would break another Python's script.
    command, inputs, data, environment = json.load(sys.stdin)
    start_log(Path(data))
    for text in inputs:
        run(command, text, environment=environment)


if __name__ == "__main__":
    main()
