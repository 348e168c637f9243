"""Comparing and showing players' names."""

import re
import unicodedata
from os.path import commonprefix
from sqlite3 import Connection

from door.labels import NAMELESS, Label, Looks, looks, visible
from door.store.errors import Refused
from door.text import printable

LONGEST = 30
_LONGEST_BOARD = 10
_MANY_TWINS = 8  # in ASCII, every Chinese name of one length is a twin of the rest
_AS_IF_TAGGED = re.compile(r" \([^()]*\)$|#[0-9]+$")

# Whichever name shares the longest start with this one is next to it in an index.
_WITH_NEIGHBOURS = """SELECT name, board, banned, plain, glyphs,
    (SELECT max(plain) FROM players WHERE plain < me.plain),
    (SELECT max(glyphs) FROM players WHERE glyphs < me.glyphs),
    (SELECT min(plain) FROM players WHERE plain >= me.plain AND id != me.id),
    (SELECT min(glyphs) FROM players WHERE glyphs >= me.glyphs AND id != me.id)
    FROM players AS me WHERE id = ?"""
# A banned player is off the score tables, so the others need no tag on their account.
_TWINS = """SELECT board FROM players
    WHERE (plain = ? OR glyphs = ?) AND id != ? AND (NOT banned OR ?) LIMIT ?"""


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


def check_distinct(db: Connection, name: str, player: int = 0) -> None:
    """Refuse a new name that is blank, or passes for another player's. Old ones still sign in."""
    if not visible(name):
        raise Refused("That name would show as blank. Choose another.")
    twin = db.execute("SELECT 1 FROM players WHERE glyphs = ? AND id != ?", (looks(name).glyphs, player))
    if twin.fetchone():
        raise Refused("That name looks too much like another player's. Choose another.")


def note_looks(db: Connection, player: int, name: str) -> None:
    """Goes with every write of a player's name."""
    db.execute("UPDATE players SET plain = ?, glyphs = ? WHERE id = ?", (*looks(name), player))


def label(db: Connection, player: int) -> Label:
    """The shown name; among lookalikes, with the board or else the id: `Ace (direct)`, `Ace (#12)`.

    Cut it only with `labels.fit`.
    """
    name, board, banned, plain, glyphs, *neighbours = db.execute(_WITH_NEIGHBOURS, (player,)).fetchone()
    own = Looks(plain or "", glyphs or "")
    twins = [other for (other,) in db.execute(_TWINS, (*own, player, banned, _MANY_TWINS))]
    tag = ""
    if not visible(name):
        name, tag = NAMELESS, f"#{player}"
    elif any(_AS_IF_TAGGED.search(look) for look in own):
        tag = f"#{player}"
    elif twins:
        tag = _tag(board) if _tells_apart(board, twins) else f"#{player}"
    shown = Label(f"{name} ({tag})" if tag else name)
    shown.player, shown.name = player, name
    pairs = zip(own * 2, neighbours, strict=True)
    shown.shared = max(len(commonprefix([look, other or ""])) for look, other in pairs)  # noqa: RUF071
    return shown


def _tells_apart(board: str | None, others: list[str | None]) -> bool:
    tag = looks(_tag(board))
    if len(others) == _MANY_TWINS or not tag.plain or set("".join(tag)) & set("(#)"):
        return False
    return not any(tag.like(looks(_tag(other))) for other in others)


def _tag(board: str | None) -> str:
    return "direct" if board is None else printable(board)[:_LONGEST_BOARD]
