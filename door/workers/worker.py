"""A worker process: pickled jobs on standard input, and their outcomes on standard output."""

import os
import pickle
import sys
import traceback
from queue import SimpleQueue
from threading import Thread


def main() -> None:
    if sys.platform != "win32":
        os.nice(5)  # keys come first, but a busy host must not starve the bots
    jobs: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_take_jobs, args=[jobs], daemon=True).start()
    try:
        while True:
            sys.stdout.buffer.write(_outcome(jobs.get()))
            sys.stdout.buffer.flush()
    except OSError:
        os._exit(0)


def _take_jobs(jobs: SimpleQueue[bytes]) -> None:
    """However the server dies its pipe closes, and this thread hears of it even in the middle of a job."""
    try:
        while True:
            jobs.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def _outcome(job: bytes) -> bytes:
    try:
        function, args = pickle.loads(job)
        return pickle.dumps((function(*args), None))
    except Exception:
        return pickle.dumps((None, traceback.format_exc()))


if __name__ == "__main__":
    main()
