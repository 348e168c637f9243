"""A player's name as it may leave the board, in a league's packet or on a public page."""

from sqlite3 import Connection

from door.labels import visible
from door.store import names


def of(db: Connection, player: int) -> str:
    """A name that a board gave as a caller's real one is cut to a first name and an initial."""
    name, is_real = db.execute(
        """SELECT name, EXISTS (SELECT 1 FROM callers WHERE name_key = me.name_key AND player = me.id)
           FROM players AS me WHERE id = ?""",
        (player,),
    ).fetchone()
    return first_and_initial(name) if is_real else str(name)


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
