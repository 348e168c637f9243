"""Syncing by itself, in a process apart: it outlives a door, and holds no caller's line and no node."""

import asyncio
import pickle
import subprocess
import time
from collections.abc import Callable
from contextlib import suppress
from threading import Thread

from door.clock import Clock
from door.log import log
from door.settings import Settings
from door.workers.processes import start_python
from door.workers.threads import in_thread

EVERY_SECONDS = 300  # in a server


def start_sync(settings: Settings, clock: Clock) -> None:
    """The process gets these settings, whichever file they came from, and this clock."""
    try:
        child = start_python("door.commands.league", subprocess.DEVNULL, subprocess.DEVNULL)
    except OSError as error:
        log.warning("league: the sync could not be started: %s", error)
        return
    assert child.stdin
    with suppress(OSError), child.stdin:
        pickle.dump((settings, clock.system() - time.time()), child.stdin)
    Thread(target=child.wait, daemon=True).start()  # so that a server collects no zombies


async def keep_syncing(settings: Callable[[], Settings], clock: Clock) -> None:
    while True:
        if any(settings().league):
            await in_thread(start_sync, settings(), clock)
        await asyncio.sleep(EVERY_SECONDS)
