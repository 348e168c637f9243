"""Opening the Gazette and the menu after 1,000 days of play, beside 100, with as many games a day."""

import time
from contextlib import ExitStack
from datetime import date, timedelta
from random import Random
from statistics import median

from tests.bench import players, score_tables, servers
from tests.bench.report import Invalid, compared

NAMES = ("gazette",)
_DAYS = (1000, 100)
_PLAYERS, _A_DAY = 50, 100
_TURNS = 101


def measure(run):
    with ExitStack() as stack:
        callers = [_prepare(stack, run.new_folder(), run.size(days)) for days in _DAYS]
        turns = [[_time(caller) for caller in callers] for _ in range(_TURNS)]
    for column, title in enumerate(("opening it", "the menu, with its headline")):
        many, few = (median(turn[store][column] for turn in turns) * 1000 for store in range(len(_DAYS)))
        yield compared(f"gazette: {title}", many, few, "ms", 2)


def _prepare(stack, data, days):
    rng, today = Random(0), date.today()
    with players.filling(data) as db:
        ids = [players.register(db, f"Player {number}").id for number in range(_PLAYERS)]
        db.execute(
            "UPDATE players SET registered = ?, gazette_read = ?", (str(today - timedelta(days)), str(today))
        )
        for ago in range(days, 0, -1):
            for _ in range(_A_DAY):
                game, money = rng.choice(("demented", "dallas")), rng.randrange(1, 3000) * 1000
                day = today - timedelta(ago)
                score_tables.add(db, rng.choice(ids), game, day, money, rng.random() * 3, rng.random() < 0.5)
        # A record is the dearest story, since the old one has to be found.
        score_tables.add(db, ids[0], "demented", today - timedelta(1), 9_000_000, 0.5, False)
    server = stack.enter_context(servers.double_dealer(data))
    caller = score_tables.at_the_menu(stack, server, "Player 0")
    _time(caller)  # the house plays yesterday's Dailies first
    return caller


def _time(caller):
    began = time.monotonic()
    _press(caller, b"G", b"One cent")
    opened = time.monotonic()
    _press(caller, players.ENTER, b"Practice")
    return opened - began, time.monotonic() - opened


def _press(caller, key, awaited):
    caller.send(key)
    while awaited not in caller.receive():
        if caller.dropped:
            raise Invalid("the reader of the Gazette was dropped")
