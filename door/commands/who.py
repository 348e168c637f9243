"""`doubledealer who`: the callers who are on, in every process."""

import argparse
import json
import time
from contextlib import suppress

from door.commands import console
from door.commands.options import add_data, load_settings
from door.log import board_time
from door.presence import order_text
from door.settings import Settings
from door.store import presence, room
from door.store.database import opened
from door.store.errors import StoreError
from door.text import printable

_ANSWER_SECONDS, _LOOK_SECONDS = 1.0, 0.05
_ARRIVAL_SECONDS = 0.3  # a door that has only just shown its first screen is not yet in the store


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print a list for programs to read")
    add_data(parser)


def run(args: argparse.Namespace) -> int:
    settings = load_settings(args)
    if settings.store_path.exists():
        with suppress(StoreError):  # a store that can only be read still has the list
            _call_the_roll(settings)
    with console.store_or_empty(settings.store_path) as db:
        now = time.time()
        calls, closure = presence.everyone(db, now), room.closure(db)
    if args.json:
        print(json.dumps([_facts(call, now) for call in calls], indent=2))
        return 0
    if calls:
        headings = ["Call", "Name", "Player", "Way in", "From", "On", "Idle", "Doing"]
        console.print_columns([headings, *(_cells(call, now) for call in calls)], left=(1, 3, 4, 7))
    else:
        console.say("Nobody is on.")
    if closure:
        console.say(order_text.closed(closure) if closure.began <= now else order_text.closing(closure, now))
    return 0


def _call_the_roll(settings: Settings) -> None:
    """Have each process write down its callers' idle times. One that was killed will not."""
    with opened(settings.store_path, write=True) as db:
        asked = time.time()
        room.call_the_roll(db, asked)
    deadline = time.monotonic() + _ANSWER_SECONDS
    time.sleep(_ARRIVAL_SECONDS)
    while time.monotonic() < deadline:
        with opened(settings.store_path) as db:
            if presence.have_answered(db, asked):
                return
        time.sleep(_LOOK_SECONDS)


def _facts(call: presence.Entry, now: float) -> dict[str, object]:
    return {
        "call": call.number,
        "name": call.name,
        "player": call.player,
        "way": call.way,
        "board": call.board or None,
        "node": call.node or None,
        "address": call.address or None,
        "since": board_time(call.began).isoformat(timespec="seconds"),
        "idle_seconds": max(0, round(now - call.last_key)),
        "doing": call.doing,
    }


def _cells(call: presence.Entry, now: float) -> list[str]:
    place = ", ".join(filter(None, (call.board, call.node and f"node {call.node}", call.address)))
    player = f"#{call.player}" if call.player else "guest"
    times = (_minutes(now - call.began), _minutes(now - call.last_key))
    return [f"@{call.number}", *map(printable, (call.name, player, call.way, place, *times, call.doing))]


def _minutes(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(max(0, round(seconds)), 60))
