"""Some callers are at 2400 baud."""

from random import Random
from statistics import median

from tests.games.screens import dallas, demented
from tests.support.players import dallas_keys, start_dallas, start_demented


def cost(caller, key):
    before = len(caller.raw)
    return len(caller.press(key).raw) - before


def test_a_demented_dealer_move(install):
    caller, rng = start_demented(install.door()), Random(1)
    sizes = []
    for _ in range(7):
        sizes += [cost(caller, box) for box in rng.sample("123456789", 9)]
        caller.press("\r")

    assert median(sizes) <= 200


def test_a_dallas_key(install):
    caller, rng = start_dallas(install.door(), "2"), Random(1)
    sizes = []
    while len(sizes) < 150 and "Game over" not in caller.prompt:
        sizes += [cost(caller, key) for key in dallas_keys(caller, rng)]

    assert median(sizes) <= 300


def test_a_full_game_screen(install):
    for tour in (demented, dallas):
        for name, caller in tour(install):
            assert cost(caller, "\x0c") <= 3000, name
