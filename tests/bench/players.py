"""Registered players, put in the store beforehand, and the keys that they press."""

import hashlib
import json
import sqlite3
from contextlib import closing, contextmanager
from datetime import date
from itertools import cycle
from random import Random

from door.settings import Settings
from door.store import gazette, players
from engine.demented.rules import BOXES, ROUNDS, Deal, Game
from tests.bench import released
from tests.bench.callers import Script
from tests.support import saves

ENTER = b"\r"
PASSWORD = "bench"
# Logging in is not measured, so the hash is the cheapest that the server will check.
HASH = f"scrypt$16$8$1$00${hashlib.scrypt(PASSWORD.encode(), salt=bytes(1), n=16, r=8, p=1, dklen=32).hex()}"
_DEMENTED, _DALLAS = b"1", b"2"
_PLODDING = (ENTER, b"d", b"x", b"\x1b[C", ENTER, b"y")
_OPENING = [(_DEMENTED, False), (ENTER, False)]
_MOVES = {
    1: "SELECT moves FROM rounds JOIN games ON id = game_id WHERE game = ?",
    2: "SELECT text FROM events JOIN games ON id = game_id WHERE game = ? AND kind = 'moves'",
}


@contextmanager
def filling(data):
    with saves.connect(Settings(data).store_path) as db, db:
        db.execute("BEGIN IMMEDIATE")
        yield db


def register(db, name):
    """They have had today's paper, so the menu comes straight after the password."""
    player = players.register(db, name, HASH, date.today())
    gazette.hand_to(db, player, date.today())
    return player


def moves_stored(data, game):
    with closing(sqlite3.connect(Settings(data).store_path)) as db:
        (version,) = db.execute("PRAGMA user_version").fetchone()
        rows = db.execute(_MOVES[min(version, 2)], (game,))
        return sum(len(moves.splitlines()) for (moves,) in rows)


def logging_in(name):
    # Nothing is echoed of a password, so it goes with its Enter.
    return [*(letter.encode() for letter in name), ENTER, PASSWORD.encode() + ENTER]


def demented_scripts(data, count):
    """Players who go from the menu through a game and back, for ever, each from a different point."""
    rng = Random(0)
    with released.filling(data) as db:
        return [_demented_script(db, f"p{number}", rng) for number in range(count)]


def baseline_scripts(count):
    """The same keys. The baseline has no way in, and no game to be part of the way through."""
    rng = Random(0)
    return [Script([], cycle(_demented_keys(rng))) for _ in range(count)]


def tycoon_scripts(data, count):
    """Round and round, these keys deal, draw, discard the first card and agree to go out."""
    preferences = {"level": "tycoon", "opponents": 3, "offered_guide": True, "animations": False}
    scripts = []
    with filling(data) as db:
        for number in range(count):
            player = register(db, f"t{number}")
            players.set_preferences(db, player, preferences)
            scripts.append(
                Script([*logging_in(player.name), _DALLAS], cycle((key, False) for key in _PLODDING))
            )
    return scripts


def _demented_keys(rng):
    keys = list(_OPENING)
    for _ in range(ROUNDS):
        keys += [*((box.encode(), True) for box in rng.sample(BOXES, len(BOXES))), (ENTER, False)]
    return [*keys, (ENTER, False)]


def _demented_script(db, name, rng):
    player, keys = released.register(db, name, HASH), _demented_keys(rng)
    start = rng.randrange(len(keys))
    # A saved game stands in for the keys so far, which would take thousands of callers minutes to press.
    saved = min(start, max(at for at, (_, is_move) in enumerate(keys) if is_move))
    if saved < len(_OPENING):
        pressed = [key for key, _ in keys[:start]]
    else:
        _save_game(db, player, keys[len(_OPENING) : saved], rng)
        pressed = [_DEMENTED, *(key for key, _ in keys[saved:start])]
    return Script([*logging_in(name), *pressed], cycle(keys[start:] + keys[:start]))


def _save_game(db, player, keys, rng):
    game, today = Game(), date.today()
    game.deal(Deal.shuffled(rng))
    for key, is_move in keys:
        if is_move:
            game.play(key.decode())
        else:
            game.deal(Deal.shuffled(rng))
    released.add_game(db, player, "demented", as_texts(game), sum(game.winnings), today)


def as_texts(game):
    """Each round's deal and moves, as format 1 has them."""
    return [
        (json.dumps(round.deal.to_record(), separators=(",", ":")), "\n".join(map(str, round.moves)))
        for round in game.rounds
    ]
