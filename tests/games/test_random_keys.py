"""Seeded noise at every screen never raises, and never corrupts a game."""

import json
from random import Random

import pytest

import engine
from door.catalog import GAMES
from door.matches import records
from door.store import games
from tests.support.depth import many
from tests.support.saves import write

LIKELY = [bytes([key]) for key in b"123456789123456\r\r\r\r\r\rddxxfabtswulhynneg?sko \t\x0c\x7f"] + [
    b"\x1b[C",
    b"\x1b[A",
]


@pytest.mark.parametrize(
    ("first", "graphics"),
    [("1\r", "GR"), ("2\r", "GR"), ("4\r", "NG"), ("2g", "GR"), ("s", "GR"), ("o", "NG")],
)
def test_random_keys(install, first, graphics):
    install.settings("[limits]\ninput_bytes_per_second = 100000")
    rng = Random(first)
    for call in range(2):
        caller = install.call(install.door_sys(graphics=graphics))
        caller.expect("Press Enter").send("\r" + first)
        if not call and first in ("2\r", "4\r"):  # noise is mostly typed ahead, and so may never draw
            caller.expect("Your turn|You drew|Round over").send("d")
        for _ in range(many(6, 15)):
            noise = [rng.choice(LIKELY) if rng.random() < 0.9 else rng.randbytes(1) for _ in range(20)]
            keys = b"".join(noise).translate(None, b"qQ\x03") + b"q\x1b" * (rng.random() < 0.1) + b"\x1b[5~"
            caller.send(keys)
            while not caller.at_rest():
                caller.read(0)
        caller.close()
        assert caller.exit_code() == 0

    assert "crashed" not in install.log
    played = write(install, lambda db: [records.record(db, game, GAMES) for game in games.select(db, "1")])
    if first in ("1\r", "2\r", "4\r"):
        assert any(round["moves"] for record in played for round in record["rounds"])
    for record in played:
        assert engine.replay(json.loads(json.dumps(record))).totals
