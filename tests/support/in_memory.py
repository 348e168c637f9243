"""Doors and servers in the test's own process, with the real screens, matches and store.

A door's line is only memory, and a server has its real ports. Each has its own connections and its own lease,
as its process would. They share one event loop, on a thread, so that they carry on while the test looks at
the store or runs a command.
"""

import asyncio
import logging
import sys
import threading
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import ExitStack
from copy import deepcopy
from functools import partial
from random import Random
from selectors import DefaultSelector
from unittest.mock import Mock, patch

from door import cli
from door.boards.dropfile import call_seconds, read_drop_file
from door.calls import journal
from door.calls.call import Call
from door.commands import calls
from door.lines.line import Way
from door.lines.stream import StreamLine
from door.lobby.entry import Caller, board_session, make_services
from door.log import log, set_log_style, start_log
from door.play.session import Session
from door.server import server
from door.settings import load
from door.store.threads import Store
from door.workers.bot_pool import BotPool
from door.workers.threads import in_thread
from tests.support import rigged
from tests.support.clocks import SharedClock
from tests.support.terminal import PATIENCE, Terminal

_SOON_SECONDS = 0.01  # a timer that is due by then is work in hand
_LOOK_SECONDS = 0.002
# What a process would begin with, and these remember from call to call.
_LOG_LIMITS = {
    f"door.calls.journal.{name}": deepcopy(each)
    for name, each in vars(journal).items()
    if isinstance(each, journal._LimitedLog)
}


class _Selector(DefaultSelector):
    """Tells those who wait when the loop has nothing left to do."""

    def __init__(self, busy):
        super().__init__()
        self._busy = busy
        self.waiting = []

    def select(self, timeout=None):
        if self.waiting and (timeout is None or timeout > _SOON_SECONDS):
            if self._busy():
                return super().select(_LOOK_SECONDS)
            if events := super().select(0):
                return events
            while self.waiting:
                self.waiting.pop().set_result(None)
        return super().select(timeout)


class _Loop(asyncio.SelectorEventLoop):
    """It knows when it is waiting for a thread."""

    def __init__(self):
        self.selector = _Selector(self._is_busy)
        super().__init__(self.selector)
        self._unanswered = 0
        self._older_threads = set(threading.enumerate())

    async def counted(self, work):
        self._unanswered += 1
        try:
            return await work
        finally:
            self._unanswered -= 1

    def run_in_executor(self, *args):
        return self.create_task(self.counted(super().run_in_executor(*args)))

    def _is_busy(self):
        working = (each for each in threading.enumerate() if each.name.endswith("(work)"))  # in_thread's
        return self._unanswered or not self._older_threads.issuperset(working)


class _CountedStore(Store):
    @classmethod
    async def open(cls, *args):
        return await asyncio.get_running_loop().counted(super().open(*args))

    async def read(self, *args, **named):
        return await asyncio.get_running_loop().counted(super().read(*args, **named))

    async def write(self, *args, **named):
        return await asyncio.get_running_loop().counted(super().write(*args, **named))


class _Threads:
    """In place of a server's worker processes."""

    __call__ = staticmethod(in_thread)

    def __init__(self, count):
        pass

    def close(self):
        pass


class _Stop:
    """In place of a server's signals."""

    def then(self, action):
        self.action = action

    def ignore(self):
        pass


class Host(ExitStack):
    """Until it is closed, this process is rigged as a launch is, and keeps the data folder's log."""

    def __init__(self, data, clock_path):
        super().__init__()
        self._data, self._clock_path = data, clock_path
        self._terminals, self._stops, self._running, self._faults = [], [], [], []
        self._banner = Future()
        self._rig()
        self.loop = _Loop()
        self.loop.set_exception_handler(lambda _, fault: self._faults.append(fault))
        self._thread = threading.Thread(target=self.loop.run_forever, daemon=True)
        self._thread.start()
        self.callback(self._stop)

    def _rig(self):
        stand_ins = rigged.stand_ins(SharedClock(self._clock_path)) | deepcopy(_LOG_LIMITS)
        stand_ins |= {
            "door.calls.call._ESC_SECONDS": _LOOK_SECONDS,  # no key comes in two pieces
            "door.store.threads.WATCH_SECONDS": 0.02,
            "door.server.server.gc": Mock(),
            "door.server.server.Processes": _Threads,
            "door.server.server.Store": _CountedStore,
        }
        for name, stand_in in stand_ins.items():
            self.enter_context(patch(name, stand_in))
        self.enter_context(patch.object(server, "print", self._listening, create=True))
        for owner, name in [(threading, "excepthook"), (sys, "unraisablehook")]:
            self.callback(setattr, owner, name, getattr(owner, name))
        self.enter_context(patch.object(logging.root, "handlers", []))
        self.callback(logging.captureWarnings, False)
        self.callback(log.setLevel, log.level)
        start_log(self._data)

    def call(self, drop_file, seed, encoding):
        terminal = MemoryTerminal(self, encoding)
        self._terminals.append(terminal)
        taking = self._take_call(read_drop_file(drop_file), Random(seed), terminal)
        terminal.call = self._start(taking)
        return terminal

    def serve(self, words, seed):
        """Returns the lines of its banner."""
        args, self._banner = cli._parse(words), Future()
        args.clock = SharedClock(self._clock_path)
        self._stops.append(stop := _Stop())
        reread = partial(calls._server_settings, args)
        serving = self._start(server.serve(reread(), stop, reread, args.clock, Random(seed)))
        return next(iter(wait([self._banner, serving], PATIENCE, FIRST_COMPLETED).done)).result()

    def _listening(self, *banner, **_):
        self._banner.set_result(banner)

    def _start(self, coroutine):
        self._running.append(asyncio.run_coroutine_threadsafe(coroutine, self.loop))
        return self._running[-1]

    def settle(self):
        """Wait until every key so far has been acted on, and no query, search or short timer is left."""
        self.loop.call_soon_threadsafe(self.loop.selector.waiting.append, settled := Future())
        settled.result(PATIENCE)

    async def _take_call(self, found, shuffler, terminal):
        """As `door.launch` does it, less the channel and the signals."""
        settings, record = load(self._data, None), found.record
        set_log_style(settings.board.timezone, settings.log.kilobytes)
        clock = SharedClock(self._clock_path)
        clock.timezone = settings.board.timezone
        seconds, _ = call_seconds(record, settings.door.unknown_time_minutes)
        caller = Caller.of(found, settings.board.id, seconds)
        line = StreamLine(Way.DOOR, settings.limits, lambda line: None)
        call = Call(line)
        terminal.wire.attach(line)
        line.resize(record.columns or 0, record.rows or 0)
        store = await _CountedStore.open(settings.store_path)
        services = make_services(settings, store, clock, shuffler, BotPool())

        async def script():
            await services.open(lambda: load(self._data, None))
            await board_session(Session(services, call, terminal.encoding, ansi=record.ansi), caller)

        task = call.start(script())
        if terminal.wire.hung_up:
            call.hang_up()
        await asyncio.wait([task])
        await services.close()
        await line.closed
        return call.exit_code

    def _stop(self):
        try:
            for terminal in self._terminals:
                terminal.close()
            for stop in self._stops:
                self.loop.call_soon_threadsafe(stop.action)
            for each in self._running:
                each.result(PATIENCE)
            asyncio.run_coroutine_threadsafe(_end_other_tasks(), self.loop).result(PATIENCE)
        finally:
            self.loop.call_soon_threadsafe(self.loop.stop)
            self._thread.join(PATIENCE)
            self.loop.close()
        assert not self._faults, self._faults


async def _end_other_tasks():
    others = asyncio.all_tasks() - {asyncio.current_task()}
    for task in others:
        task.cancel()
    await asyncio.gather(*others, return_exceptions=True)


class _Wire(asyncio.Transport):
    """The door's end of the line. All of it runs on the loop."""

    def __init__(self, loop, arrived):
        super().__init__()
        self._loop, self._arrived = loop, arrived
        self._closing = self.hung_up = False
        self._reading = True

    def attach(self, line):
        self._line = line
        line.connection_made(self)

    def receive(self, data):
        if not data:
            self.hung_up = True
            self.close()
        elif self._reading and not self._closing:
            self._line.data_received(data)

    def write(self, data):
        self._arrived(bytes(data))

    def get_write_buffer_size(self):
        return 0

    def set_write_buffer_limits(self, high=None, low=None):
        pass

    def pause_reading(self):
        self._reading = False

    def can_write_eof(self):
        return False

    def is_closing(self):
        return self._closing

    def close(self):
        if not self._closing:
            self._closing = True
            self._arrived(b"")
            self._loop.call_soon(self._line.connection_lost, None)

    abort = close


class MemoryTerminal(Terminal):
    def __init__(self, host, encoding):
        super().__init__(None, encoding=encoding)
        self.host = host
        self._unread, self._cut, self._arrival = bytearray(), False, threading.Condition()
        self.wire = _Wire(host.loop, self._arrived)
        self.call = None  # a future, of the door's exit code

    def exit_code(self):
        return self.call.result(PATIENCE)

    def close(self):
        if not self.ended:
            self._write(b"")
        self.ended = True

    def at_rest(self):
        """Each update comes whole."""
        return self.ended or self.falls_quiet()

    def _arrived(self, data):
        with self._arrival:
            self._unread += data
            self._cut |= not data
            self._arrival.notify()

    def _has_more(self, seconds):
        with self._arrival:
            return bool(self._arrival.wait_for(lambda: self._unread or self._cut, seconds))

    def _take(self):
        with self._arrival:
            data, self._unread = bytes(self._unread), bytearray()
        return data

    def _write(self, data):
        self.host.loop.call_soon_threadsafe(self.wire.receive, data)
