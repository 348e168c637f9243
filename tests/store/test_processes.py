import subprocess
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from door.store import database, games, sysop
from tests.store.busy_door import GAMES, MOVES
from tests.store.helpers import lines, moves

EVERY_MOVE = [f"{game}.{move}" for game in range(GAMES) for move in range(MOVES)]
# Inside an ordinary move, and inside the move that books the game.
KILLED_MID_WRITE = {0: "0.0", 1: "1.3", 2: f"0.{MOVES - 1}", 3: f"{GAMES - 1}.{MOVES - 1}"}
KILLED_AFTER = {4: "0.2", 5: f"2.{MOVES - 2}"}


def call(install, number, *stall_at, barrier=None, kill_on=None):
    """The moves that one door process reported saved."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    door = install.start(install.store, f"P{number}", *stall_at, data=False, **pipes)
    door.stdout.readline()
    if barrier:
        barrier.wait()
    door.stdin.close()
    said = []
    for line in door.stdout:
        said.append(line.strip())
        if said[-1] == kill_on:
            door.kill()
    door.wait()
    assert kill_on in said if kill_on else door.returncode == 0
    return [move for move in said if move != "stalled"]


@pytest.mark.soak
def test_sixteen_doors_create_one_store_and_lose_and_double_nothing_when_killed(install):
    install.prelude = "from tests.store import busy_door; busy_door.main()"
    barrier = Barrier(16)

    def node(number):
        if number in KILLED_MID_WRITE:
            first = call(install, number, KILLED_MID_WRITE[number], barrier=barrier, kill_on="stalled")
            assert first + call(install, number) == EVERY_MOVE
        elif number in KILLED_AFTER:  # at no set moment, so perhaps between a commit and its report
            first = call(install, number, barrier=barrier, kill_on=KILLED_AFTER[number])
            assert not set(first) & set(call(install, number))
        else:
            assert call(install, number, barrier=barrier) == EVERY_MOVE

    with ThreadPoolExecutor(16) as pool:
        list(pool.map(node, range(16)))

    with database.opened(install.store) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert db.execute("SELECT count(*) FROM install").fetchone() == (1,)
        assert [line[2:] for line in lines(db, "points", "points", "games", limit=99)] == [
            (GAMES, GAMES)
        ] * 16
        for player in sysop.everyone(db):
            played = games.select(db, "player = ? ORDER BY id", player.id)
            assert [move for game in played for move in moves(db, game)[0]] == EVERY_MOVE
