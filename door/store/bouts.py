"""A player's record against each bot, added up as results come, so that the ladder reads ten rows at most."""

from sqlite3 import Connection
from typing import NamedTuple

_ADD = "ON CONFLICT (player, bot) DO UPDATE SET won = won + excluded.won, lost = lost + excluded.lost"


class Bouts(NamedTuple):
    won: int = 0
    lost: int = 0


def of(db: Connection, player: int) -> dict[str, Bouts]:
    rows = db.execute("SELECT bot, won, lost FROM bouts WHERE player = ?", (player,))
    return {bot: Bouts(won, lost) for bot, won, lost in rows}


def count(db: Connection, player: int, game_id: int, won: bool) -> None:
    """Once for each kind of bot in the game."""
    db.execute(
        f"""INSERT INTO bouts SELECT DISTINCT ?, bot, ?, ? FROM seats WHERE game_id = ? AND bot IS NOT NULL
            {_ADD}""",
        (player, won, not won, game_id),
    )


def merge(db: Connection, old: int, kept: int) -> None:
    db.execute(f"INSERT INTO bouts SELECT ?, bot, won, lost FROM bouts WHERE player = ? {_ADD}", (kept, old))
