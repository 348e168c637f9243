"""Players that know only what the screen shows."""

import re

from tests.support.terminal import KEYS, RIGHT


def start_demented(caller, key="1"):
    return caller.press(key, "Press Enter to deal").press("\r", "Which box")


def start_dallas(caller, keys="", key="2"):
    """`keys` choose the opponents."""
    caller.press(key, "Press Enter to deal")
    for each in keys:
        caller.press(each)
    # A bot can go out before the player's first turn.
    while "Round over" in caller.press("\r", "Your turn|Round over").prompt:
        pass
    return caller


def play_demented_round(caller):
    for box in "123456789":
        caller.press(box)
    return caller.expect("Round over")


def play_demented(caller):
    """From the first card of a game to its summary."""
    for _ in range(7):
        play_demented_round(caller).press("\r")
    return caller.expect("Game over")


def dallas_keys(caller, rng):
    """The next keys of a keen, careless player: every deal on offer, with any cards."""
    bar = caller.lines[KEYS]
    if "arrows" in bar:
        return [RIGHT] * rng.randint(1, 3) + ["\r"]
    offered = re.findall(r"\b([SAFTBWXY]) [A-Z]", bar)
    if offered and rng.random() < (0.3 if offered[0] in "WX" else 0.95):
        return [rng.choice(offered)]
    return ["N" if "Y" in offered else "\r"]


def play_dallas_step(caller, rng):
    for key in dallas_keys(caller, rng):
        caller.press(key)
    return caller.expect(r"\? Help")  # which is not offered while a bot thinks


def play_dallas(caller, rng, until="Game over"):
    while until not in caller.prompt:
        play_dallas_step(caller, rng)
    return caller
