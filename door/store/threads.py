"""The store for an event loop: queries run on two threads, so that no lock or disk holds up a key."""

import asyncio
import math
import sqlite3
import time
import traceback
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from sqlite3 import Connection
from threading import Thread
from typing import Any, Concatenate, NamedTuple, ParamSpec, Self, TypeVar

from door.log import log
from door.store import database, errors
from door.store.database import StoreFile
from door.store.errors import Lost, StoreError

P = ParamSpec("P")
T = TypeVar("T")

WATCH_SECONDS = 0.065  # between looks for others' commits: at 0.05 a waiting door can pass 0.5% of a core
FOLD_SECONDS = 2.0  # after the last commit, the file alone is the store
_BUSY_FOLD_SECONDS = 30.0  # and it is never further behind than this, if there is no such pause
_RETRY_FOLD_SECONDS = 0.25  # while a long read keeps the log in use
_CHECK_SECONDS = 0.5  # between an idle writer's looks at its files
# Under load, writes gather to share one commit: this long for each in the last one, up to a limit.
_GATHER_SECONDS, _LONGEST_GATHER_SECONDS = 0.002, 0.020
_CLOSE_SECONDS = 0.4  # for which closing waits on a lock


class Store:
    """Readers go on while the writer waits for a lock, and see every write that has returned."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._reader = _Runner(path, self._replaced)
        self._writer = _Writer(path, self._replaced)
        self._history: object = None  # what `StoreFile.begin` returns
        self._when_replaced: list[Callable[[], object]] = []

    @classmethod
    async def open(cls, path: Path, upgrading: Callable[[], object] = lambda: None) -> Self:
        """`upgrading` is called on the loop if the store is an older one, so that there may be a wait."""
        store = cls(path)
        try:
            store._history = await store._writer.start(upgrading)  # first, since it creates the file
            await store._reader.start(upgrading)
        except BaseException:
            store._writer.stop(0)
            store._reader.stop(0)
            raise
        return store

    async def read(self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kw: P.kwargs) -> T:
        """Run `query` on one consistent view of the store."""
        history = self._history
        await asyncio.sleep(0)  # or the thread would vie for the interpreter with the keys in hand
        return await self._reader.ask(lambda db: query(db, *args, **kw), history)

    async def write(self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kw: P.kwargs) -> T:
        """Run `query`, whole or not at all, and return once it is on the disk.

        Writes run in the order asked. Cancelling the wait does not withdraw the write.
        """
        return await self._writer.ask(lambda db: query(db, *args, **kw), self._history)

    def on_change(self, callback: Callable[[], object]) -> Callable[[], None]:
        """Call `callback` on the loop soon after another process commits, until the result is called.

        One call may stand for several commits, or for one made just before this. The process's own
        writes are not reported.
        """
        key, listeners = object(), self._writer.listeners
        listeners[key] = callback

        def remove() -> None:
            listeners.pop(key, None)

        return remove

    def on_replace(self, callback: Callable[[], object]) -> None:
        """Call `callback` when a query finds that the store has been restored, or is another file.

        It must drop whatever was read before. Queries asked until then fail with `Lost`; later ones work.
        """
        self._when_replaced.append(callback)

    def close(self) -> None:
        """Finish what is queued and let go of the file. Blocks for half a second at most, on any thread."""
        deadline = time.monotonic() + _CLOSE_SECONDS
        self._when_replaced = []
        for runner in (self._reader, self._writer):  # the writer last, so that no read holds up its fold
            runner.stop(deadline)
            runner.join(deadline + 0.1)

    def _replaced(self, history: object) -> None:
        if history != self._history:
            self._history = history
            log.warning("%s has been restored or replaced: the calls that began before are over", self._path)
            for callback in self._when_replaced:
                callback()


class _Job(NamedTuple):
    query: Callable[[Connection], Any]
    history: object  # of the store that the asker knows
    future: "asyncio.Future[Any]"
    deadline: float


class _Answer(NamedTuple):
    future: "asyncio.Future[Any]"
    value: Any = None
    error: Exception | None = None


class _Runner:
    """A thread with its own connection, which runs whatever is queued as one transaction."""

    _write = False
    _db: StoreFile

    def __init__(self, path: Path, replaced: Callable[[object], None]) -> None:
        self._path = path
        self._replaced = replaced
        self._loop = asyncio.get_running_loop()
        self._queue: SimpleQueue[_Job | None] = SimpleQueue()  # None asks the thread to stop
        self._stop_by = math.inf
        self._thread: Thread | None = None

    async def start(self, upgrading: Callable[[], object]) -> object:
        """Returns the store's history."""
        opened = self._loop.create_future()
        # A daemon, so that not even a hung disk keeps a node busy after the caller has gone.
        self._thread = Thread(target=self._run, args=(opened, upgrading), name="store", daemon=True)
        self._thread.start()
        return await opened

    def ask(self, query: Callable[[Connection], T], history: object) -> "asyncio.Future[T]":
        if self._stop_by < math.inf:
            raise StoreError(self._path, "the store is closed", "The program is stopping.")
        future: asyncio.Future[T] = self._loop.create_future()
        self._queue.put(_Job(query, history, future, time.monotonic() + database.LOCK_SECONDS))
        return future

    def stop(self, deadline: float) -> None:
        self._stop_by = deadline
        self._queue.put(None)

    def join(self, deadline: float) -> None:
        if self._thread:
            self._thread.join(max(0, deadline - time.monotonic()))

    # The rest runs on the thread.

    def _run(self, opened: "asyncio.Future[object]", upgrading: Callable[[], object]) -> None:
        try:
            self._db = database.connect(
                self._path, write=self._write, upgrading=lambda: self._soon(upgrading)
            )
            history = database.retry_while_locked(lambda: self._db.begin(write=False))
            self._db.rollback()
        except Exception as error:
            self._soon(_deliver, [_Answer(opened, error=self._explained(error))])
            return
        try:
            self._prepare()
            self._soon(_deliver, [_Answer(opened, history)])
            self._serve()
        finally:
            self._db.close()

    def _prepare(self) -> None:
        pass

    def _serve(self) -> None:
        jobs: deque[_Job] = deque()
        stopping = False
        while jobs or not stopping:
            stopping |= self._collect(jobs)
            if jobs:
                self._work_on(jobs)

    def _collect(self, jobs: deque[_Job]) -> bool:
        """Add what is queued to `jobs`, waiting if there are none. Returns whether to stop after them."""
        while not jobs or not self._queue.empty():
            with suppress(Empty):
                if (job := self._queue.get(timeout=None if jobs else self._between_jobs())) is None:
                    return True
                jobs.append(job)
        return False

    def _between_jobs(self) -> float | None:
        """Returns how long the thread may sleep."""
        return None

    def _work_on(self, jobs: deque[_Job]) -> None:
        """Take from `jobs` and answer all of them or, if the store is locked, those out of time."""
        try:
            history = self._begin()
            with self._db:
                answers = [self._answer(job, history) for job in jobs]
                self._commit()
            jobs.clear()
        except Exception as error:
            answers = self._give_up(jobs, error)
        self._soon(_deliver, answers)

    def _begin(self) -> object:
        try:
            return self._db.begin(write=self._write)
        except Lost as lost:
            if not lost.reopen:
                raise
        old, self._db = self._db, database.connect(self._path, write=self._write)
        old.close()
        return self._db.begin(write=self._write)

    def _answer(self, job: _Job, history: object) -> _Answer:
        if job.history != history:
            self._soon(self._replaced, history)
            cause = "the store has been restored or replaced"
            return _Answer(job.future, error=Lost(self._path, cause, "What was read before is out of date."))
        db = self._db
        if self._write:
            db.execute("SAVEPOINT job")
        try:
            answer = _Answer(job.future, job.query(db))
        except Exception as error:
            if not db.in_transaction:  # a full disk undoes the other jobs too
                raise
            if self._write:
                db.execute("ROLLBACK TO job")
            answer = _Answer(job.future, error=self._explained(error))
        if self._write:
            db.execute("RELEASE job")
        return answer

    def _commit(self) -> None:
        self._db.commit()

    def _give_up(self, jobs: deque[_Job], error: Exception) -> list[_Answer]:
        now, answers = time.monotonic(), []
        while jobs and (not errors.is_locked(error) or now > min(jobs[0].deadline, self._stop_by)):
            answers.append(_Answer(jobs.popleft().future, error=self._explained(error)))
        return answers

    def _explained(self, error: Exception) -> Exception:
        """Without this thread's frames: they hold the job, and so would hold its call in a cycle."""
        if error.__traceback__ and type(error).__module__ == "builtins":  # a bug, rather than a refusal
            error.add_note("On the store's thread:\n" + "".join(traceback.format_tb(error.__traceback__)))
        link: BaseException | None = error
        while link:
            link.__traceback__, link = None, link.__context__
        return database.explain(self._path, error)

    def _soon(self, callback: Callable[..., object], *args: object) -> None:
        with suppress(RuntimeError):  # the loop has closed, so nobody is waiting
            self._loop.call_soon_threadsafe(callback, *args)


class _Writer(_Runner):
    """Between writes it watches for other processes' commits, and folds the log into the file.

    `PRAGMA data_version` moves only for other connections' commits: hence the connection that writes.
    """

    _write = True

    def __init__(self, path: Path, replaced: Callable[[object], None]) -> None:
        super().__init__(path, replaced)
        self.listeners: dict[object, Callable[[], object]] = {}
        self._version: int | None = None
        self._next_look = self._next_check = self._no_fold_before = 0.0
        self._fold_at = self._fold_by = math.inf

    def _prepare(self) -> None:
        if not self._db.log_bytes():
            self._db.fold_log()  # which stamps it: an empty log would fit any file
        self._look()

    def _serve(self) -> None:
        super()._serve()
        self._db.fold_log()  # SQLite does so only for the last process to leave

    def _work_on(self, jobs: deque[_Job]) -> None:
        began, gather = time.monotonic(), min((len(jobs) - 1) * _GATHER_SECONDS, _LONGEST_GATHER_SECONDS)
        super()._work_on(jobs)
        if (left := began + gather - time.monotonic()) > 0:
            time.sleep(left)

    def _commit(self) -> None:
        if self._db.save():
            self._log_has_grown()

    def _between_jobs(self) -> float:
        now = time.monotonic()
        if now >= self._next_look:
            self._next_look = now + WATCH_SECONDS
            self._look()
        if now >= self._next_check:
            self._next_check = now + _CHECK_SECONDS
            with suppress(Lost):  # the next query meets it too, and has someone to tell
                self._db.check()
        if now >= max(self._fold_at, self._no_fold_before):
            if self._db.fold_log():
                self._fold_at = self._fold_by = math.inf
            else:
                self._no_fold_before = now + _RETRY_FOLD_SECONDS
        return self._next_look - now

    def _log_has_grown(self) -> None:
        now = time.monotonic()
        self._fold_by = min(self._fold_by, now + _BUSY_FOLD_SECONDS)
        is_long = self._db.log_bytes() > database.LOG_BYTES
        self._fold_at = now if is_long else min(now + FOLD_SECONDS, self._fold_by)

    def _look(self) -> None:
        before = self._version
        with suppress(sqlite3.Error):
            (self._version,) = self._db.execute("PRAGMA data_version").fetchone()
        if self._version != before:
            self._log_has_grown()  # its writer may be killed before it folds
            if before is not None:
                self._soon(self._tell_listeners)

    def _tell_listeners(self) -> None:
        for key in self.listeners:
            self._loop.call_soon(self._tell, key)  # each by itself, so that one's failure spares the rest

    def _tell(self, key: object) -> None:
        if callback := self.listeners.get(key):
            callback()


def _deliver(answers: list[_Answer]) -> None:
    for future, value, error in answers:
        if future.cancelled():
            continue
        if error is None:
            future.set_result(value)
        else:
            future.set_exception(error)
