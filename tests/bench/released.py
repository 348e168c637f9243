"""The released program, to measure against: its code, and a store in its format."""

import sqlite3
import subprocess
from contextlib import closing, contextmanager
from datetime import date
from functools import cache

from door.settings import Settings
from door.store import names, schema
from tests.bench.children import ROOT
from tests.bench.report import Invalid

COMMIT = "5262b8e"
MOST_TIMES = 1.2


@cache
def checkout(folder):
    """The commit's files, in a new folder under this one."""
    archive = subprocess.run(["git", "archive", COMMIT], cwd=ROOT, capture_output=True)
    if archive.returncode:
        raise Invalid(f"this needs a git clone that has commit {COMMIT}: {archive.stderr.decode()}")
    root = folder / COMMIT
    root.mkdir()
    subprocess.run(["tar", "-x"], cwd=root, input=archive.stdout, check=True)
    return root


@contextmanager
def filling(data):
    """A new store in format 1. Either program starts on it, so both get the same players and games."""
    with closing(sqlite3.connect(Settings(data).store_path, isolation_level=None)) as db, db:
        db.execute("PRAGMA cache_size = -200000")
        db.execute("BEGIN")
        schema.MIGRATIONS[0](db)
        db.execute("PRAGMA user_version = 1")
        yield db


def register(db, name, password_hash):
    """Returns the player's id."""
    player = db.execute(
        "INSERT INTO players (name, name_key, password, registered) VALUES (?, ?, ?, ?)",
        (name, names.key(name), password_hash, str(date.today())),
    ).lastrowid
    db.execute("INSERT INTO accounts VALUES (?, ?)", (names.key(name), player))
    return player


def add_game(db, player, game, rounds, score, day, *, ended=False, won=False):
    """`rounds` are pairs of texts, a deal and its moves. Dallas is against one wildcatter. Returns the id."""
    dallas = game == "dallas"
    game_id = db.execute(
        """INSERT INTO games (player, game, level, opponents, hinted, seed, score, started, ended, won)
           VALUES (?, ?, ?, ?, 0, hex(randomblob(16)), ?, ?, ?, ?)""",
        (
            player,
            game,
            "wildcatter" if dallas else None,
            dallas,
            score,
            str(day),
            (ended and str(day)) or None,
            won,
        ),
    ).lastrowid
    numbered = ((game_id, number, *round) for number, round in enumerate(rounds, 1))
    db.executemany("INSERT INTO rounds VALUES (?, ?, ?, ?)", numbered)
    return game_id
