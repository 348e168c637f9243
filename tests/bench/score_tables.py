"""Opening the score tables with 100,000 finished games stored, beside 10,000."""

import json
import time
from contextlib import ExitStack, closing
from datetime import date, timedelta
from functools import partial
from random import Random
from statistics import median

from door.rankings import score_tables
from door.settings import Settings
from door.store import dailies, database, events, standings
from door.store.events import Event, Kind
from engine.demented.rules import BOXES, Deal
from tests.bench import players, servers
from tests.bench.callers import Caller, Script
from tests.bench.report import Invalid, compared
from tests.support.saves import BOOK

NAMES = ("scores",)
_SIZES = (100_000, 10_000)
_GAMES_EACH, _DAYS = 20, 365
_TURNS = 101
_VIEWER = "viewer"
_OPEN, _OTHER_TABS = b"S", [b"2", b"3", b"4", b"5", b"6", b"7", b"8"]
_TITLES = ("opening the screen", "opening it and its seven other tabs", "the bare queries, every table")


def measure(run):
    with ExitStack() as stack:
        timers = [_prepare(stack, run.new_folder(), run.size(size)) for size in _SIZES]
        turns = [[timer() for timer in timers] for _ in range(_TURNS)]
    for column, title in enumerate(_TITLES):
        many, few = (median(turn[store][column] for turn in turns) * 1000 for store in range(len(_SIZES)))
        yield compared(f"scores: {title}", many, few, "ms", 2)


def _prepare(stack, data, size):
    with players.filling(data) as db:
        viewer = _fill(db, size)
    server = stack.enter_context(servers.double_dealer(data))
    caller = at_the_menu(stack, server, _VIEWER)
    db = stack.enter_context(closing(database.connect(Settings(data).store_path, write=False)))
    return partial(_time, caller, db, viewer)


def at_the_menu(stack, server, name):
    caller = Caller(server.port, 0, Script(players.logging_in(name), iter(())))
    stack.enter_context(caller.socket).settimeout(20)
    while not caller.ready:
        _receive(caller)
    return caller


def _time(caller, db, viewer):
    began = time.monotonic()
    if _VIEWER.encode() not in press(caller, _OPEN):
        raise Invalid("the score table did not open with the caller's own row")
    opened = time.monotonic()
    for key in _OTHER_TABS:
        press(caller, key)
    toured = time.monotonic()
    press(caller, players.ENTER)
    asked = time.monotonic()
    with db:
        db.execute("BEGIN")
        score_tables.every_table(db, BOOK, date.today(), viewer, limit=14)
        score_tables.hall_of_fame(db, BOOK, date.today())
    return opened - began, toured - began, time.monotonic() - asked


def press(caller, key):
    caller.send(key)
    return _receive(caller)


def _receive(caller):
    screen = caller.receive()
    if caller.dropped:
        raise Invalid("the caller at the score tables was dropped")
    return screen


def _fill(db, size):
    """A year of games by more players as there are more games. Returns the id of one who comes last."""
    rng, today = Random(0), date.today()
    db.execute("PRAGMA cache_size = -200000")
    ids = [players.register(db, f"Player {number}").id for number in range(size // _GAMES_EACH)]
    for number in range(size - 2):
        day = today - timedelta(days=(size - number) * _DAYS // size)
        game = rng.choice(("demented", "dallas"))
        add(
            db,
            rng.choice(ids),
            game,
            day,
            rng.randrange(1, 3000) * 1000,
            rng.random() * 3,
            rng.random() < 0.5,
        )
    # Last place is the dearest to look up, since everyone ahead has to be counted.
    viewer = players.register(db, _VIEWER).id
    for game in ("demented", "dallas"):
        add(db, viewer, game, today, 0, 9.0, False)
    return viewer


_ROUND = (json.dumps(Deal.shuffled(Random(0)).to_record()), "\n".join(BOXES))


def add(db, player, game, day, money, inaccuracy, won, daily=False):
    """Booked by the store's own code, but not played: no table reads the moves."""
    dallas = game == "dallas"
    won = won and dallas
    game_id = db.execute(
        "INSERT INTO games (game, mode, daily, seed, round, ended) VALUES (?, ?, ?, '', 1, ?)",
        (game, "daily" if daily else "ranked", str(day) if daily else None, str(day)),
    ).lastrowid
    db.execute(
        "INSERT INTO seats (game_id, seat, player, started, ended, score, won) VALUES (?, 0, ?, ?, ?, ?, ?)",
        (game_id, player, str(day), str(day), money, won),
    )
    if dallas:
        db.execute("INSERT INTO seats (game_id, seat, bot) VALUES (?, 1, 'wildcatter')", (game_id,))
    events.append(db, game_id, 0, [Event(Kind.DEAL, 0, _ROUND[0]), Event(Kind.MOVES, 0, _ROUND[1])])
    standings.book(db, BOOK, game_id, day, money, won=won, inaccuracy=None if dallas else inaccuracy)
    if daily:
        db.execute("UPDATE results SET house_point = ? WHERE game_id = ?", (won, game_id))
        dailies.award(db, player, game_id, day, 1 + game_id % 5)
