"""What is said at tables, and who has muted whom."""

from sqlite3 import Connection
from typing import NamedTuple

from door.store import names, players
from door.store.errors import Refused
from door.store.players import Player
from door.store.tables import changes
from door.text import printable

LONGEST = 60
KEPT_DAYS = 30
PHRASES = (
    "Good luck!",
    "Well played.",
    "Nothing personal.",
    "I want that back.",
    "Ouch.",
    "Back soon.",
    "Good game.",
    "Again?",
)
_BURST, _BURST_SECONDS = 3, 3
_SHOWN = 40
_MOST_FORGOTTEN = 500


class Line(NamedTuple):
    id: int
    player: int
    name: str
    text: str
    stock: bool
    at: float


def say(db: Connection, player: Player, table_id: int, text: str, now: float) -> None:
    """`now` is UTC."""
    players.check_lease(db, player)
    text = printable(text)
    if not 0 < len(text) <= LONGEST:
        raise Refused(f"A line of chat has 1 to {LONGEST} characters.")
    if players.is_silenced(db, player.id):
        raise Refused("The sysop has turned off your chat.")
    (lately,) = db.execute(
        "SELECT count(*) FROM chat WHERE player = ? AND at > ? AND at <= ?",
        (player.id, now - _BURST_SECONDS, now),
    ).fetchone()
    if lately >= _BURST:
        raise Refused("Easy: three lines in three seconds at most.")
    db.execute(
        "INSERT INTO chat (game_id, player, text, stock, at) VALUES (?, ?, ?, ?, ?)",
        (table_id, player.id, text, text in PHRASES, now),
    )
    changes.touch(db, table_id)


def latest(db: Connection, table_id: int, most: int = _SHOWN) -> list[Line]:
    """Oldest first. A `most` of -1 gives them all."""
    rows = db.execute(
        "SELECT id, player, text, stock, at FROM chat WHERE game_id = ? ORDER BY id DESC LIMIT ?",
        (table_id, most),
    ).fetchall()
    shown = {player: names.label(db, player) for player in {row[1] for row in rows}}
    return [
        Line(id, player, shown[player], text, bool(stock), at) for id, player, text, stock, at in rows[::-1]
    ]


def remove(db: Connection, table_id: int, line: int | None = None) -> int:
    """One line of a table's chat, or all of it. Returns how many went."""
    gone = db.execute(
        "DELETE FROM chat WHERE game_id = ? AND id = coalesce(?, id)", (table_id, line)
    ).rowcount
    changes.touch(db, table_id)
    return gone


def old(db: Connection, now: float) -> list[tuple[int]]:
    return db.execute(
        "SELECT id FROM chat WHERE at < ? LIMIT ?", (now - KEPT_DAYS * 24 * 60 * 60, _MOST_FORGOTTEN)
    ).fetchall()


def forget_old(db: Connection, now: float) -> None:
    db.executemany("DELETE FROM chat WHERE id = ?", old(db, now))


def muted_by(db: Connection, player: int) -> frozenset[int]:
    return frozenset(muted for (muted,) in db.execute("SELECT muted FROM mutes WHERE player = ?", (player,)))


def mute(db: Connection, player: Player, other: int, muted: bool) -> None:
    players.check_lease(db, player)
    if muted:
        db.execute("INSERT OR IGNORE INTO mutes SELECT ?, id FROM players WHERE id = ?", (player.id, other))
    else:
        db.execute("DELETE FROM mutes WHERE player = ? AND muted = ?", (player.id, other))
