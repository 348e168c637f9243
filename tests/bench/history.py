"""What a player with 36,000 games costs the others: their own page, and the sysop's commands on them."""

import sqlite3
import subprocess
import sys
import time
from contextlib import ExitStack, closing
from datetime import date, timedelta
from random import Random
from statistics import median

from door.settings import Settings
from tests.bench import children, players, score_tables, servers
from tests.bench.report import Invalid, Row, amount, compared

NAMES = ("own-page", "commands")
_GAMES, _FEW_GAMES = 36_000, 360
_A_DAY = 36
_TURNS = 101
_COMMANDS = (
    ("ban", "veteran"),
    ("unban", "veteran"),
    ("merge", "veteran", "newcomer"),
    ("delete", "newcomer"),
)


def measure(run):
    data, rng = run.new_folder(), Random(0)
    with players.filling(data) as db:
        for name, games in (("veteran", _GAMES), ("newcomer", _FEW_GAMES)):
            player = players.register(db, name).id
            for number in reversed(range(run.size(games))):
                day, game = (
                    date.today() - timedelta(days=number // _A_DAY),
                    ("demented", "dallas")[number % 2],
                )
                score_tables.add(
                    db, player, game, day, rng.randrange(3000) * 1000, rng.random(), rng.random() < 0.5
                )
    if "own-page" in run.names:
        yield _page(data)
    if "commands" in run.names:
        yield from (_command(data, words) for words in _COMMANDS)


def _page(data):
    with ExitStack() as stack:
        server = stack.enter_context(servers.double_dealer(data))
        callers = {name: score_tables.at_the_menu(stack, server, name) for name in ("veteran", "newcomer")}
        turns = [[_open_page(caller, name) for name, caller in callers.items()] for _ in range(_TURNS)]
    many, few = (median(times) * 1000 for times in zip(*turns, strict=True))
    return compared(f"own-page: at {_GAMES:,} games, against {_FEW_GAMES}", many, few, "ms", 2)


def _open_page(caller, name):
    began = time.monotonic()
    if name.encode() not in score_tables.press(caller, b"Y"):
        raise Invalid("the player's own page did not open")
    took = time.monotonic() - began
    score_tables.press(caller, players.ENTER)
    return took


def _command(data, words):
    """The longest that a writer waits, who asks for the lock every few milliseconds."""
    command = [sys.executable, "-m", "door", "players", *words, "--yes", "--data", data]
    longest, began = 0, time.monotonic()
    with (
        closing(sqlite3.connect(Settings(data).store_path, timeout=60, isolation_level=None)) as db,
        children.child(command, stdout=subprocess.DEVNULL) as process,
    ):
        while process.poll() is None:
            asked = time.monotonic()
            db.execute("BEGIN IMMEDIATE")
            longest = max(longest, time.monotonic() - asked)
            db.rollback()
            time.sleep(0.005)
    if process.returncode:
        raise Invalid(f"players {words[0]} failed")
    took = f"{amount(longest * 1000, 'ms')}, of {amount(time.monotonic() - began, 's')}"
    return Row(f"commands: longest wait for the lock, {words[0]} at {_GAMES:,} games", took)
