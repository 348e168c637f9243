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
    while "Round over" in caller.press("\r", "Your turn|You drew|Round over").prompt:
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
    if "arrows" not in bar:
        return [dallas_verb(bar, rng)]
    only_one = re.match(r" \S or arrows", bar)  # so a second arrow would draw nothing
    return [RIGHT] * (1 if only_one else rng.randint(1, 3)) + ["\r"]


def dallas_verb(bar, rng):
    """From the line of keys: nearly every deal on offer, and now and then the wheel."""
    offered = re.findall(r"\b([A-Z]) [A-Z]", bar)
    keen = [key for key in offered if key in "SAEFTBWYJ"]
    if keen and rng.random() < (0.3 if "W" in keen else 0.95):
        return rng.choice(keen)
    return next((key for key in "DXNK" if key in offered), "\r")


def play_dallas_step(caller, rng):
    for key in dallas_keys(caller, rng):
        caller.press(key)
    return caller.expect(r"\? Help")  # which is not offered while a bot thinks


def play_dallas(caller, rng, until="Game over"):
    while until not in caller.prompt:
        play_dallas_step(caller, rng)
    return caller
