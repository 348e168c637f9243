"""Search in worker processes, for the server. They die with it, however it dies.

ProcessPoolExecutor will not do: it cannot stop a job in hand, one death fails every waiting job,
and a death in the middle of a reply hangs it.
"""

import asyncio
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, cast

from door.log import log
from door.workers.threads import Args, T, in_thread

_TRIES = 2


class Processes:
    """A Worker. Each process starts when first needed."""

    def __init__(self, count: int) -> None:
        self._workers = [_Process() for _ in range(count)]
        self._idle: asyncio.LifoQueue[_Process] = asyncio.LifoQueue()
        for worker in self._workers:
            self._idle.put_nowait(worker)

    async def __call__(self, function: Callable[[*Args], T], *args: *Args) -> T:
        job = pickle.dumps((function, args))
        worker = await self._idle.get()
        # The worker is busy until it replies, even if the caller hangs up first.
        running = asyncio.create_task(in_thread(worker.run, job))
        running.add_done_callback(lambda _: self._idle.put_nowait(worker))
        return cast(T, await asyncio.shield(running))

    def close(self) -> None:
        for worker in self._workers:
            worker.close()


class _Process:
    def __init__(self) -> None:
        self._child: subprocess.Popen[bytes] | None = None
        self._closed = False

    def run(self, job: bytes) -> Any:
        """Blocks. Where no process can be had, the job is done on this thread."""
        for _ in range(_TRIES):
            try:
                value, crash = self._ask(job)
            except (OSError, EOFError, pickle.UnpicklingError) as error:
                if self._closed:
                    raise
                log.warning("a worker process failed, and its job is being done again: %s", error)
                self._discard()
            else:
                if crash:
                    raise RuntimeError(f"a job failed in its worker process:\n{crash}")
                return value
        function, args = pickle.loads(job)
        return function(*args)

    def close(self) -> None:
        self._closed = True
        if child := self._child:
            child.kill()

    def _ask(self, job: bytes) -> Any:
        child = self._child = self._child or start_python("door.workers.worker", subprocess.PIPE)
        assert child.stdin and child.stdout
        pickle.dump(job, child.stdin)
        child.stdin.flush()
        return pickle.load(child.stdout)

    def _discard(self) -> None:
        child, self._child = self._child, None
        if child:
            with suppress(OSError), child:  # closes its pipes and reaps it
                child.kill()
            child.wait()


def start_python(module: str, stdout: int, stderr: int | None = None) -> "subprocess.Popen[bytes]":
    # In a session of its own, since Ctrl-C and a hang-up are for us.
    apart: dict[str, Any] = {"start_new_session": True}
    if sys.platform == "win32":
        apart = {
            "creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.BELOW_NORMAL_PRIORITY_CLASS
        }
    return subprocess.Popen(
        [sys.executable, "-P", "-m", module],
        stdin=subprocess.PIPE,
        stdout=stdout,
        stderr=stderr,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        **apart,
    )
