"""A player's name as it may leave the board, in a league's packet or on a public page."""

from sqlite3 import Connection

from door.labels import visible
from door.store import names
from door.text import printable


def of(db: Connection, player: int) -> str:
    """A name that a board gave as a caller's real one is cut to a first name and an initial."""
    name, name_key = db.execute("SELECT name, name_key FROM players WHERE id = ?", (player,)).fetchone()
    real_names = db.execute("SELECT name_key FROM callers WHERE player = ?", (player,))
    # The shown name was made printable, and a long one has lost its end.
    may_be_cut = len(name) >= names.LONGEST - 1
    for real in (names.key(printable(real)) for (real,) in real_names.fetchall()):
        if real == name_key or (may_be_cut and real.startswith(name_key)):
            return first_and_initial(name)
    return str(name)


def label(db: Connection, player: int) -> str:
    """A name that is not cut keeps what tells it from its lookalikes."""
    shown, public = names.label(db, player), of(db, player)
    return shown if public == shown.name or not visible(public) else public


def first_and_initial(name: str) -> str:
    """`Tess Terwilliger` and `Terwilliger, Tess` are both `Tess T.`"""
    family, comma, given = name.partition(",")
    words = [*given.split(), family] if comma and len(family.split()) == 1 else family.split()
    if len(words) == 1:
        words = [word for word in words[0].replace("_", ".").split(".") if word] or words
    return f"{words[0]} {words[-1].strip()[0]}." if len(words) > 1 else name
