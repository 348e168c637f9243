"""Stored games as game records. They are replayed by the same reader of events as a game in play."""

from datetime import date
from sqlite3 import Connection
from typing import Any

from door.matches.kind import Games
from door.matches.match import match_class
from door.matches.state import Setup
from door.store import events, games
from door.store.games import Game, Mode
from door.store.tables import saving


def record(db: Connection, game: Game, kinds: Games) -> dict[str, Any]:
    """What `engine.replay` reads. A shared game's also says whose it is, who sat where, and their places."""
    state_class = match_class(kinds[game.game]).state_class
    if game.mode is not Mode.SHARED:
        return state_class(Setup.of_save(game)).after(events.since(db, game.id)).record(game.seat)
    loaded = saving.load(db, game.id)
    played, seats = (
        state_class(Setup.of_table(loaded)).after(loaded.events).record(game.seat),
        loaded.table.seats,
    )
    rounds = played.pop("rounds")
    return played | {
        "seat": game.seat,
        "seats": [{"name": seat.name, "player": seat.player, "bot": seat.bot} for seat in seats],
        "places": [seat.place for seat in seats],
        "rounds": rounds,
    }


def exportable(db: Connection, player: int, today: date) -> list[Game]:
    """A player's games that are over for everyone. So today's Daily Deal is held back."""
    over = "daily < ? OR daily IS NULL AND games.ended IS NOT NULL"
    return games.select(
        db, f"player = ? AND state = 'taken' AND round AND ({over}) ORDER BY id", player, today.isoformat()
    )
