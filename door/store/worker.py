"""A thread with its own connection, which runs whatever is queued as one transaction."""

import asyncio
import time
import traceback
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from sqlite3 import Connection
from threading import Thread
from typing import Any, NamedTuple, TypeVar

from door.store import database, faults
from door.store.errors import Lost, StoreError
from door.store.file import StoreFile
from door.store.watcher import Watcher

T = TypeVar("T")

# Under load, moves gather for this many seconds and share one commit and one waking of each thread.
# Reads do not: they are few, and one screen may need several in a row.
_GATHER = 0.008
# SQLite lets go of the GIL at every step, and a busy loop is slow to hand it back. So the loop stands
# aside while a batch runs, for this long at most, and not at all while the thread is held up.
_STAND_ASIDE = 0.005


class _Job(NamedTuple):
    query: Callable[[Connection], Any]
    history: object  # of the store that the asker knows
    future: "asyncio.Future[Any]"
    deadline: float


class _Answer(NamedTuple):
    future: "asyncio.Future[Any]"
    value: Any = None
    error: Exception | None = None


class Worker:
    _db: StoreFile  # the thread's own

    def __init__(self, path: Path, replaced: Callable[[object], None], *, write: bool) -> None:
        self._path = path
        self._replaced = replaced
        self._write = write
        self._loop = asyncio.get_running_loop()
        self._queue: SimpleQueue[list[_Job] | None] = SimpleQueue()  # None asks the thread to stop
        self._batch: list[_Job] = []
        self._next_batch_at = 0.0
        self._answers: SimpleQueue[list[_Answer]] = SimpleQueue()
        self._unanswered = 0  # jobs that the thread has been given
        self._standing_aside = False
        self._stop_by = float("inf")
        self._stopped = False
        self._thread: Thread | None = None
        self.watcher = Watcher(self._loop)

    # On the loop.

    async def start(self, upgrading: Callable[[], object]) -> object:
        """Returns the store's history."""
        opened = self._loop.create_future()
        # A daemon, so that not even a hung disk keeps a node busy after the caller has gone.
        self._thread = Thread(target=self._run, args=(opened, upgrading), name="store", daemon=True)
        self._thread.start()
        return await opened

    def ask(self, query: Callable[[Connection], T], history: object) -> "asyncio.Future[T]":
        if self._stopped:
            raise StoreError(self._path, "the store is closed", "The program is stopping.")
        future: asyncio.Future[T] = self._loop.create_future()
        if not self._batch:
            self._loop.call_at(self._next_batch_at, self._hand_over)
        self._batch.append(_Job(query, history, future, time.monotonic() + database.PATIENCE))
        return future

    def wake(self) -> None:
        self._queue.put([])

    def stop(self, deadline: float) -> None:
        self._stopped = True
        self._stop_by = deadline
        batch, self._batch = self._batch, []
        self._queue.put(batch)
        self._queue.put(None)
        if self._thread:
            self._thread.join(max(0, deadline + 0.1 - time.monotonic()))

    def _hand_over(self) -> None:
        batch, self._batch = self._batch, []
        if not batch:
            return
        self._standing_aside = not self._unanswered
        self._unanswered += len(batch)
        self._queue.put(batch)
        if self._standing_aside:
            with suppress(Empty):
                self._take(self._answers.get(timeout=_STAND_ASIDE))
            self._standing_aside = False
            self._take_answers()  # any that came too late for the wait, and too soon to wake the loop
        if self._write:
            self._next_batch_at = self._loop.time() + _GATHER

    def _take_answers(self) -> None:
        while not self._answers.empty():
            self._take(self._answers.get())

    def _take(self, answers: list[_Answer]) -> None:
        self._unanswered -= len(answers)
        _deliver(answers)

    # On the thread.

    def _run(self, opened: "asyncio.Future[object]", upgrading: Callable[[], object]) -> None:
        try:
            self._db = database.connect(
                self._path, write=self._write, upgrading=lambda: self._soon(upgrading)
            )
            history = database.patiently(lambda: database.begin(self._db, self._path, write=False))
            self._db.rollback()
        except Exception as error:
            self._soon(_deliver, [_Answer(opened, error=self._explained(error))])
            return
        self.watcher.start(self._db)
        self._soon(_deliver, [_Answer(opened, history)])
        try:
            self._serve()
        finally:
            self._db.close()

    def _serve(self) -> None:
        jobs: deque[_Job] = deque()
        stopping = False
        while jobs or not stopping:
            stopping |= self._collect(jobs, wait=not jobs)
            if jobs:
                self._work_on(jobs)

    def _work_on(self, jobs: deque[_Job]) -> None:
        answers = self._attempt(jobs)
        # Asked first, since after the answers this thread would have to vie with the loop for the GIL.
        must_fold = self._write and not jobs and self._db.log_is_long()
        self._answers.put(answers)
        if not self._standing_aside:
            self._soon(self._take_answers)
        if must_fold:
            self._db.fold_log()

    def _collect(self, jobs: deque[_Job], wait: bool) -> bool:
        """Add what is queued to `jobs`. Returns whether the thread has been asked to stop."""
        while wait or not self._queue.empty():
            with suppress(Empty):
                if (batch := self._queue.get(timeout=self.watcher.look(self._db))) is None:
                    return True
                jobs += batch
                wait = False
        return False

    def _attempt(self, jobs: deque[_Job]) -> list[_Answer]:
        """Take from `jobs` and answer all of them or, if the store is locked, those out of time."""
        try:
            history = self._begin()
            with self._db:
                answers = [self._answer(job, history) for job in jobs]
        except Exception as error:
            return self._give_up(jobs, error)
        jobs.clear()
        return answers

    def _begin(self) -> object:
        try:
            return database.begin(self._db, self._path, write=self._write)
        except Lost as lost:
            if not lost.reopen:
                raise
        old, self._db = self._db, database.connect(self._path, write=self._write)
        old.close()
        return database.begin(self._db, self._path, write=self._write)

    def _answer(self, job: _Job, history: object) -> _Answer:
        if job.history != history:
            self._soon(self._replaced, history)
            cause = "the store has been restored or replaced"
            return _Answer(job.future, error=Lost(self._path, cause, "What was read before is out of date."))
        db = self._db
        db.execute("SAVEPOINT job")
        try:
            answer = _Answer(job.future, job.query(db))
        except Exception as error:
            if not db.in_transaction:  # a full disk undoes the other jobs too
                raise
            db.execute("ROLLBACK TO job")
            answer = _Answer(job.future, error=self._explained(error))
        db.execute("RELEASE job")
        return answer

    def _give_up(self, jobs: deque[_Job], error: Exception) -> list[_Answer]:
        now, answers = time.monotonic(), []
        while jobs and (not faults.is_locked(error) or now > min(jobs[0].deadline, self._stop_by)):
            answers.append(_Answer(jobs.popleft().future, error=self._explained(error)))
        return answers

    def _explained(self, error: Exception) -> Exception:
        """Without this thread's frames: they hold the job, and so would hold its call in a cycle."""
        if error.__traceback__ and type(error).__module__ == "builtins":  # a bug, rather than a refusal
            error.add_note("On the store's thread:\n" + "".join(traceback.format_tb(error.__traceback__)))
        link: BaseException | None = error
        while link:
            link.__traceback__, link = None, link.__context__
        return faults.explain(self._path, error)

    def _soon(self, callback: Callable[..., object], *args: object) -> None:
        with suppress(RuntimeError):  # the loop has closed, so nobody is waiting
            self._loop.call_soon_threadsafe(callback, *args)


def _deliver(answers: list[_Answer]) -> None:
    for future, value, error in answers:
        if future.cancelled():
            continue
        if error is None:
            future.set_result(value)
        else:
            future.set_exception(error)
