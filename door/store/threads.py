"""The store for an event loop: queries run on two threads, so that no lock or disk holds up a key."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from sqlite3 import Connection
from threading import Event, Thread
from typing import Any, Concatenate, NamedTuple, ParamSpec, Self, TypeVar

from door.store import database
from door.store.errors import StoreError
from door.store.watcher import Watcher

P = ParamSpec("P")
T = TypeVar("T")

# Under load, moves gather for this many seconds and share one commit and one waking of each thread.
_GATHER = 0.005
# SQLite lets go of the GIL at every step, and a busy loop is slow to hand it back. So the loop stands
# aside while a batch runs, for this long at most, and not at all while the thread is held up.
_STAND_ASIDE = 0.005
_LAST_CALL = 0.4  # seconds for which closing waits on a lock


class Store:
    """Readers go on while the writer waits for a lock, and see every write that has returned."""

    def __init__(self, reader: "_Worker", writer: "_Worker") -> None:
        self._reader = reader
        self._writer = writer

    @classmethod
    async def open(cls, path: Path) -> Self:
        store = cls(_Worker(path, write=False), _Worker(path, write=True))
        try:
            await store._writer.start()  # first, since it creates the file
            await store._reader.start()
        except BaseException:
            store.close()
            raise
        return store

    async def read(self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kw: P.kwargs) -> T:
        """Run `query` on one consistent view of the store."""
        return await self._reader.ask(lambda db: query(db, *args, **kw))

    async def write(self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kw: P.kwargs) -> T:
        """Run `query`, whole or not at all, and return once it is committed.

        Writes run in the order asked. Cancelling the wait does not withdraw the write.
        """
        return await self._writer.ask(lambda db: query(db, *args, **kw))

    def on_change(self, callback: Callable[[], object]) -> Callable[[], None]:
        """Call `callback` on the loop soon after another process commits, until the result is called.

        One call may stand for several commits, or for one made just before this. The process's own
        writes are not reported.
        """
        stop = self._writer.watcher.add(callback)
        self._writer.wake()
        return stop

    def close(self) -> None:
        """Finish what is queued and let go of the file. Blocks for half a second at most."""
        deadline = time.monotonic() + _LAST_CALL
        # The writer goes last: the last connection to close folds the WAL into the file.
        self._reader.stop(deadline)
        self._writer.stop(deadline)


class _Job(NamedTuple):
    query: Callable[[Connection], Any]
    future: "asyncio.Future[Any]"
    deadline: float


class _Answer(NamedTuple):
    future: "asyncio.Future[Any]"
    value: Any = None
    error: Exception | None = None


class _Worker:
    """A thread with its own connection, which runs whatever is queued as one transaction."""

    def __init__(self, path: Path, *, write: bool) -> None:
        self._path = path
        self._write = write
        self._loop = asyncio.get_running_loop()
        self._queue: SimpleQueue[list[_Job] | None] = SimpleQueue()  # None asks the thread to stop
        self._batch: list[_Job] = []
        self._next_batch_at = 0.0
        self._idle = Event()
        self._idle.set()
        self._opened: asyncio.Future[None] = self._loop.create_future()
        self._stop_by = float("inf")
        self._stopped = False
        self.watcher = Watcher(self._loop)
        # A daemon, so that not even a hung disk keeps a node busy after the caller has gone.
        self._thread = Thread(target=self._run, name="store", daemon=True)

    async def start(self) -> None:
        self._thread.start()
        await self._opened

    def ask(self, query: Callable[[Connection], T]) -> "asyncio.Future[T]":
        if self._stopped:
            raise StoreError(self._path, "the store is closed", "The program is stopping.")
        future: asyncio.Future[T] = self._loop.create_future()
        if not self._batch:
            self._loop.call_at(self._next_batch_at, self._hand_over)
        self._batch.append(_Job(query, future, time.monotonic() + database.PATIENCE))
        return future

    def _hand_over(self) -> None:
        batch, self._batch = self._batch, []
        if batch:
            was_idle = self._idle.is_set()
            self._idle.clear()
            self._queue.put(batch)
            if was_idle:
                self._idle.wait(_STAND_ASIDE)
            self._next_batch_at = self._loop.time() + _GATHER

    def wake(self) -> None:
        self._queue.put([])

    def stop(self, deadline: float) -> None:
        self._stopped = True
        self._stop_by = deadline
        self._hand_over()
        self._queue.put(None)
        if self._thread.is_alive():
            self._thread.join(max(0, deadline + 0.1 - time.monotonic()))

    def _run(self) -> None:
        try:
            db = database.connect(self._path, write=self._write)
            self.watcher.start(db)
        except Exception as error:
            self._send([self._failure(self._opened, error)])
            return
        self._send([_Answer(self._opened)])
        with closing(db):
            self._serve(db)

    def _serve(self, db: Connection) -> None:
        jobs: deque[_Job] = deque()
        stopping = False
        while jobs or not stopping:
            with suppress(Empty):
                while not self._queue.empty() or not (jobs or stopping):
                    if (batch := self._queue.get(timeout=self.watcher.look(db))) is None:
                        stopping = True
                    elif batch:
                        jobs += batch
                    else:
                        break
            if jobs:
                self._send(self._attempt(db, jobs))
            if not jobs and self._queue.empty():
                self._idle.set()

    def _attempt(self, db: Connection, jobs: deque[_Job]) -> list[_Answer]:
        """Take from `jobs` and answer all of them or, if the store is locked, those out of time."""
        try:
            database.begin(db, self._path, write=self._write)
            with db:
                answers = [self._answer(db, job) for job in jobs]
        except Exception as error:
            answers = []
            now = time.monotonic()
            while jobs and (not database.is_locked(error) or now > min(jobs[0].deadline, self._stop_by)):
                answers.append(self._failure(jobs.popleft().future, error))
        else:
            jobs.clear()
        return answers

    def _answer(self, db: Connection, job: _Job) -> _Answer:
        db.execute("SAVEPOINT job")
        try:
            answer = _Answer(job.future, job.query(db))
        except Exception as error:
            if not db.in_transaction:  # a full disk undoes the other jobs too
                raise
            db.execute("ROLLBACK TO job")
            answer = self._failure(job.future, error)
        db.execute("RELEASE job")
        return answer

    def _failure(self, future: "asyncio.Future[Any]", error: Exception) -> _Answer:
        return _Answer(future, error=database.explain(self._path, error))

    def _send(self, answers: list[_Answer]) -> None:
        if answers:
            with suppress(RuntimeError):  # the loop has closed, so nobody is waiting
                self._loop.call_soon_threadsafe(_deliver, answers)


def _deliver(answers: list[_Answer]) -> None:
    for future, value, error in answers:
        if future.cancelled():
            continue
        if error is None:
            future.set_result(value)
        else:
            future.set_exception(error)
