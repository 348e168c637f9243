"""python -m tests.league.fuzz SEED CASES: well signed nonsense, for the packet's reader and the referee."""

import gc
import json
import sys
from collections import Counter
from random import Random

from door.catalog import GAMES
from door.league import packets
from door.league.referee import Referee
from tests.league.boards import MONDAY, a_try

SECRET = bytes(32)
ODD = [
    None,
    True,
    -1,
    0,
    2**53,
    1e400,
    "",
    "\x1b[2J",
    "\ud800",
    "9" * 5000,
    "0001-01-01",
    "9999-12-31",
    [],
    {},
]
ODD += [
    [[]],
    "quit",
    "steal jr " + "9" * 5000,
    "draw\ndraw",
    "hinted",
    "cut off",
    "note",
    "dallas",
    "demented",
]
HUGE = [b"[" * 10**6, b"9" * 10**6, b"[" + b"[]," * 2_700_000 + b"0]", b'"' + b"\\u0000" * 10**6 + b'"']


def changed(value, chance):
    if not value or not isinstance(value, list | dict) or chance.random() < 0.05:
        return chance.choice(ODD)
    value = value.copy()
    keys = list(value) if isinstance(value, dict) else list(range(len(value)))
    key = chance.choice(keys + [each for each in keys if each in ("tries", "moves")] * 6)
    if chance.random() < 0.1:
        del value[key]
    else:
        value[key] = changed(value[key], chance)
    return value


def bodies(chance, cases):
    board = "0" * 16
    day = packets.Day(board, "Far", MONDAY, 1, [a_try(SECRET, MONDAY, game) for game in GAMES])
    note = packets.Note(board, "Far", MONDAY, 1, {(board, MONDAY): 1}, board, {board: board})
    models = [json.loads(packets.write(each, SECRET).partition(b"\n")[2]) for each in (day, day, note)]
    yield from HUGE
    for _ in range(cases):
        body = bytearray(json.dumps(changed(chance.choice(models), chance)).encode())
        if chance.random() < 0.2:
            body[chance.randrange(len(body))] = chance.randrange(256)
        yield bytes(body)


def main(seed, cases):
    gc.set_threshold(500_000, 0, 0)  # as the program does
    referee, outcomes = Referee(GAMES, SECRET), Counter()
    for body in bodies(Random(seed), cases):
        try:
            packet = packets.read(packets.sign(body, SECRET), SECRET)
        except packets.BadPacket as bad:
            assert str(bad).isprintable()
            outcomes["refused"] += 1
            continue
        assert packet.name.isprintable()
        if isinstance(packet, packets.Day):
            results, void = referee.judge(packet)
            assert all(each.name.isprintable() and 0 < len(each.name) <= 30 for each in results)
            assert all(each.points is None or 1 <= each.points <= 6 for each in results)
            outcomes.update(scored=len(results), void=void.total())
    print(json.dumps(outcomes))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
