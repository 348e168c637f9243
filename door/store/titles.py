"""The bots that each player has beaten for a title. The view `title_wins` says which wins count."""

from datetime import date
from sqlite3 import Connection


def beaten(db: Connection, player: int, game: str, by: date = date.max) -> set[str]:
    query = "SELECT bot FROM titles WHERE player = ? AND game = ? AND day <= ?"
    return {bot for (bot,) in db.execute(query, (player, game, str(by)))}


def count(db: Connection, game_id: int) -> tuple[str, ...]:
    """For a game that has just been booked. Returns the bots that it beat for the first time."""
    db.execute("INSERT OR IGNORE INTO titles SELECT * FROM title_wins WHERE game_id = ?", (game_id,))
    new = db.execute(
        "SELECT titles.bot FROM seats JOIN titles USING (player, game_id) WHERE game_id = ?", (game_id,)
    )
    return tuple(bot for (bot,) in new)


def rebuild(db: Connection, player: int) -> None:
    db.execute("DELETE FROM titles WHERE player = ?", (player,))
    db.execute(
        "INSERT OR IGNORE INTO titles SELECT * FROM title_wins WHERE player = ? ORDER BY day, game_id",
        (player,),
    )
