"""The lobby's questions: whom to invite, who is muted, and whether a seat is free."""

from sqlite3 import Connection
from typing import NamedTuple

from door.store import names, presence
from door.store.tables import chat, reading

_LAST_CHARACTER = "\U0010ffff"


class Found(NamedTuple):
    player: int
    name: str
    on: bool


def lately(db: Connection, now: float, most: int) -> list[Found]:
    """Those who are on, and then the last callers."""
    on = [Found(seen.player, seen.name, True) for seen in presence.newest(db, now, most) if seen.player]
    gone = [
        Found(seen.player, seen.name, False) for seen in presence.last_callers(db, now, most) if seen.player
    ]
    return [*dict.fromkeys(on), *gone][:most]


def named(db: Connection, text: str, now: float, most: int) -> list[Found]:
    """The players of this name or, if there are none, those whose names start with it."""
    key = names.key(text)
    rows = db.execute(
        """SELECT id, name_key FROM players WHERE name_key BETWEEN ? AND ? AND NOT banned
           ORDER BY name_key LIMIT ?""",
        (key, key + _LAST_CHARACTER, most),
    ).fetchall()
    rows = [row for row in rows if row[1] == key] or rows
    return [Found(player, names.label(db, player), presence.is_on(db, player, now)) for player, _ in rows]


def muted(db: Connection, player: int) -> dict[int, str]:
    return {other: names.label(db, other) for other in sorted(chat.muted_by(db, player))}


def has_a_seat(db: Connection, player: int) -> bool:
    """Whether one is open to anyone, at a table where this player is not."""
    free = db.execute(
        f"""SELECT 1 FROM {reading.FREE_SEATS} AND NOT EXISTS (
               SELECT 1 FROM seats WHERE game_id = free.game_id AND +player = :player)""",
        {"player": player},
    )
    return bool(free.fetchone())
