"""A door process in little: it resumes its player's game and plays on, naming each move once saved.

With a move to stall at, it stops inside that move's transaction, to be killed there.
"""

import asyncio
import sys
import threading
from datetime import date
from pathlib import Path

from door.store import events, games, players
from door.store.threads import Store
from tests.support.depth import many
from tests.support.saves import BOOK, add

DAY = date(2026, 3, 14)
GAMES, MOVES = many(3, 5), 8


async def play(path, name, stall_at=None):
    def save(db, game, number, position):
        move = f"{number}.{position}"
        result = games.Result(0, won=True) if position == MOVES - 1 else None
        add(db, player, game.id, DAY, moves=[move], result=result)
        if move == stall_at:
            db.execute("PRAGMA cache_size = 1")  # so that half-written pages reach the disk
            db.execute("INSERT INTO install VALUES (zeroblob(100000))")
            print("stalled", flush=True)
            threading.Event().wait()
        return move

    print("ready", flush=True)
    sys.stdin.readline()
    store = await Store.open(Path(path))
    player = await store.write(players.sign_in_caller, "local", None, name, None, DAY)
    finished = await store.read(games.select, "player = ? AND seats.ended IS NOT NULL", player.id)
    for number in range(len(finished), GAMES):
        game = (await store.read(games.status, player, DAY)).saved(
            "dallas", games.Mode.RANKED
        ) or await store.write(games.start, BOOK, player, "dallas", "{}", DAY, bots=["greenhorn"])
        played = await store.read(events.since, game.id, 1)
        for position in range(len(played), MOVES):
            print(await store.write(save, game, number, position), flush=True)
    store.close()


def main():
    sys.exit(asyncio.run(play(*sys.argv[1:])))
