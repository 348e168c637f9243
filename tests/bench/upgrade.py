"""Upgrading a released store of 500,000 results. It takes minutes and some 8 GB, so only when named."""

import resource
import subprocess
import sys
import time
from datetime import date, timedelta
from random import Random

from door.settings import Settings
from engine.dallas import bots
from engine.dallas import deal as dallas_deal
from engine.dallas import game as dallas
from engine.demented import rules as demented
from tests.bench import children, players, released
from tests.bench.report import Invalid, Row, amount

NAMES = ("upgrade",)
_RESULTS, _GAMES_EACH, _DAYS = 500_000, 100, 1000
_SAMPLES = 10  # whole games of each kind, which are stored over and over
# Rows of the right number and size. The upgrade copies them, and does not read them.
_STANDINGS = """INSERT INTO standings
    SELECT player, :contest, CASE :length WHEN 0 THEN 'all' ELSE substr(ended, 1, :length) END AS period,
           max(score), 0, min(ended), 0, count(*), sum(won), 0, max(score), NULL
    FROM games WHERE game = :game GROUP BY player, period"""


def measure(run):
    data, size = run.new_folder(), run.size(_RESULTS)
    with released.filling(data) as db:
        _fill(db, size)
    store = Settings(data).store_path
    before, used, began = store.stat().st_size, _children_cpu(), time.monotonic()
    with children.child(
        [sys.executable, "-m", "door", "scores", "--data", data], stdout=subprocess.DEVNULL
    ) as process:
        if process.wait():
            raise Invalid("the upgrade failed")
    took, used = time.monotonic() - began, _children_cpu() - used
    yield Row(f"upgrade: {size:,} results", f"{amount(took, 's')}, {amount(used, 's')} of CPU")
    sizes = (amount(each / 1e6, "MB") for each in (store.stat().st_size, before))
    yield Row("upgrade: the store's size, after and before", *sizes)
    yield Row(
        "upgrade: most memory", amount(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024, "MiB")
    )


def _children_cpu():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def _fill(db, size):
    rng, today = Random(0), date.today()
    samples = [(name, players.as_texts(play(rng))) for name, play in _GAMES.items() for _ in range(_SAMPLES)]
    ids = [released.register(db, f"Player {number}", players.HASH) for number in range(size // _GAMES_EACH)]
    for number in range(size):
        day = today - timedelta(days=(size - number) * _DAYS // size)
        (game, rounds), money = rng.choice(samples), rng.randrange(3000) * 1000
        won = game == "dallas" and rng.random() < 0.5
        game_id = released.add_game(db, rng.choice(ids), game, rounds, money, day, ended=True, won=won)
        db.execute("INSERT INTO results VALUES (NULL, ?, ?, ?, ?, NULL, 0)", (game_id, str(day), money, won))
    for game, contest in (("demented", "money"), ("demented", "accuracy"), ("dallas", "points")):
        for length in (0, len("2026-01"), len("2026-01-01")):
            db.execute(_STANDINGS, {"game": game, "contest": contest, "length": length})


def _demented(rng):
    game = demented.Game()
    while not game.over:
        game.deal(demented.Deal.shuffled(rng))
        for box in demented.BOXES:
            game.play(box)
    return game


def _dallas(rng):
    game = dallas.Game(2)
    while not game.over:
        game.deal(dallas_deal.Deal.shuffled(game.next_dealer or 0, rng))
        while not (game.over or game.between_rounds):
            for move in bots.plan("wildcatter", game.view(game.turn), rng):
                game.play(str(move))
    return game


_GAMES = {"demented": _demented, "dallas": _dallas}
