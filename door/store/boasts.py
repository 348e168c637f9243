"""A winner's line in the Gazette. It is chat, and has chat's rules."""

from datetime import date, timedelta
from sqlite3 import Connection
from typing import NamedTuple

from door.store import names
from door.store.players import Player
from door.store.tables import chat

PHRASES = (
    "Nothing personal.",
    "It was nothing.",
    "I had a good deal of luck.",
    "Luck had nothing to do with it.",
    "Same time tomorrow?",
    "No further questions.",
)


class Boast(NamedTuple):
    id: int
    player: int
    name: str
    day: str  # of the win
    event: str
    text: str


def add(db: Connection, player: Player, day: date, event: str, text: str) -> None:
    """It takes the place of any that the player has made for that day."""
    text = chat.checked(db, player, text)
    db.execute("DELETE FROM boasts WHERE day = ? AND player = ?", (str(day), player.id))
    db.execute("INSERT INTO boasts VALUES (NULL, ?, ?, ?, ?)", (player.id, str(day), event, text))


def of(db: Connection, player: int, day: date) -> Boast | None:
    """None while the player is silenced."""
    found = _select(db, "day = ? AND player = ? AND NOT silenced", str(day), player)
    return found[-1] if found else None


def every(db: Connection) -> list[Boast]:
    return _select(db, "1")


def remove(db: Connection, boast: int) -> Boast | None:
    """Returns it, if there was one."""
    found = _select(db, "boasts.id = ?", boast)
    db.execute("DELETE FROM boasts WHERE id = ?", (boast,))
    return found[0] if found else None


def any_old(db: Connection, today: date) -> bool:
    return bool(db.execute("SELECT 1 FROM boasts WHERE day < ?", (_oldest_kept(today),)).fetchone())


def forget_old(db: Connection, today: date) -> None:
    db.execute("DELETE FROM boasts WHERE day < ?", (_oldest_kept(today),))


def _oldest_kept(today: date) -> str:
    return str(today - timedelta(days=chat.KEPT_DAYS))


def _select(db: Connection, where: str, *values: object) -> list[Boast]:
    rows = db.execute(
        f"""SELECT boasts.id, player, day, event, text FROM boasts JOIN players ON players.id = player
            WHERE {where} ORDER BY boasts.id""",
        values,
    )
    return [Boast(id, player, names.label(db, player), *rest) for id, player, *rest in rows.fetchall()]
