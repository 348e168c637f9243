"""Aids for a server: SIGUSR1 and SIGUSR2 print what the process holds, and ? crashes a call."""

import asyncio
import gc
import json
import signal
from collections import Counter
from functools import lru_cache
from itertools import chain
from operator import attrgetter

from door.store.database import StoreFile
from door.ui import dialogue

_CACHE = type(lru_cache(len))


def report():
    held = {"enabled": gc.isenabled(), "garbage": sum(each["collected"] for each in gc.get_stats())}
    gc.unfreeze()  # or what was made at start-up could not be counted
    _empty_bounded_caches()
    held["garbage"] += gc.collect()
    held["kinds"] = _kinds() - Counter(ReferenceType=_cursor_references()) - _cancelled_timers()
    held["tasks"] = Counter(task.get_coro().__qualname__ for task in asyncio.all_tasks())
    print(json.dumps(held), flush=True)


def _kinds():
    """Within one built-in call, so that no other thread runs: it may be building a tuple that this holds."""
    objects = chain.from_iterable(map(gc.get_objects, [None]))
    return Counter(map(attrgetter("__name__"), map(type, objects)))


def _all(kind):
    return [each for each in gc.get_referrers(kind) if type(each) is kind]


def _cursor_references():
    """A connection keeps a weak reference to each cursor, and drops the dead ones at every 200th."""
    held = gc.get_referents(*_all(StoreFile))
    return sum(len(each) for each in held if type(each) is list)


def _cancelled_timers():
    """The loop keeps each, with its context, until it is due or there are a hundred."""
    count = sum(timer.cancelled() for timer in asyncio.get_running_loop()._scheduled)
    return Counter(TimerHandle=count, Context=count)


def _empty_bounded_caches():
    """They fill with painted rows. An unbounded one would be a leak, so that stays."""
    for each in _all(_CACHE):
        if each.cache_parameters()["maxsize"]:
            each.cache_clear()


def count_objects():
    """With no collection of its own."""
    print(json.dumps(_kinds()), flush=True)


async def crash(*_, **__):
    raise ZeroDivisionError


def attach():
    dialogue.leaf_through = crash
    signal.signal(signal.SIGUSR1, lambda *_: asyncio.get_running_loop().call_soon_threadsafe(report))
    signal.signal(signal.SIGUSR2, lambda *_: asyncio.get_running_loop().call_soon_threadsafe(count_objects))
