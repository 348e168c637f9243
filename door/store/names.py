"""Comparing and showing players' names."""

import unicodedata
from sqlite3 import Connection

from door.store.errors import Refused
from door.text import printable

LONGEST = 30
_LONGEST_BOARD = 10


def key(name: str) -> str:
    """What two spellings of one name have in common, whatever their case, spacing or width."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return " ".join(folded.split()).encode(errors="backslashreplace").decode()


def checked(name: str) -> str:
    """A name that someone has chosen, tidied; Refused if it will not do."""
    name = " ".join(name.split())
    if not key(name):
        raise Refused("A name cannot be empty.")
    if len(name) > LONGEST:
        raise Refused(f"A name can have {LONGEST} characters at most.")
    if not name.isprintable():
        raise Refused("A name cannot hold control characters.")
    return name


def label(db: Connection, player: int) -> str:
    """The shown name; among namesakes, with the board or else the id: `Ace (telnet)`, `Ace (#12)`."""
    name, name_key, board = db.execute(
        "SELECT name, name_key, board FROM players WHERE id = ?", (player,)
    ).fetchone()
    namesakes = db.execute(
        "SELECT board FROM players WHERE name_key = ? AND id != ? AND NOT banned", (name_key, player)
    )
    taken = {_tag(other) for (other,) in namesakes}
    if not taken:
        return str(name)
    return f"{name} (#{player})" if _tag(board) in taken else f"{name} ({_tag(board)})"


def _tag(board: str | None) -> str:
    return "telnet" if board is None else printable(board)[:_LONGEST_BOARD]
