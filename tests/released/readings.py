"""A store that commit 9ff609d made, and what that commit read from it. first/make.py says how."""

import json
from datetime import date
from pathlib import Path

STORE = Path(__file__).with_name("first") / "doubledealer.db"
READ = json.loads(STORE.with_name("read.json").read_text())
TODAY = date.fromisoformat(READ["today"])
PLAYERS = {int(number): player for number, player in READ["players"].items()}


def plain(value):
    """As JSON has it, with the fields of named tuples."""
    if hasattr(value, "_asdict"):
        value = value._asdict()
        if "bots" in value:  # a game had one level for all its opponents
            (level,) = set(value["bots"]) or {None}
            value |= {"level": level, "opponents": len(value["bots"]), "melds": value["tally"]}
    if isinstance(value, dict):
        return {key: plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return list(map(plain, value))
    return value.isoformat() if isinstance(value, date) else value


def cut_to(released, found):
    """`found`, less the keys that the released one did not have, and the Week's tables."""
    if isinstance(released, dict):
        return {key: cut_to(released[key], found[key]) for key in released}
    if isinstance(released, list):
        found = [each for each in found if not (isinstance(each, dict) and each.get("contest") == "week")]
    if isinstance(released, list) and len(released) == len(found):
        return list(map(cut_to, released, found))
    return found
