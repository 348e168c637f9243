"""Reviews of games, kept once they are made. What one says is its game's business."""

from sqlite3 import Connection


def get(db: Connection, game_id: int, seat: int) -> str | None:
    row = db.execute("SELECT text FROM reviews WHERE game_id = ? AND seat = ?", (game_id, seat)).fetchone()
    return row[0] if row else None


def keep(db: Connection, game_id: int, seat: int, text: str) -> None:
    """Nothing is kept of a game that has been deleted meanwhile."""
    db.execute("REPLACE INTO reviews SELECT id, ?, ? FROM games WHERE id = ?", (seat, text, game_id))
