"""Stored games as game records. They are replayed by the same reader of events as a game in play."""

from collections.abc import Sequence
from datetime import date
from sqlite3 import Connection
from typing import Any

from door.matches.kind import GameKind, Games
from door.matches.match import match_class
from door.matches.state import Setup
from door.store import events, games
from door.store.games import Game, Mode
from door.store.tables import saving
from engine.errors import BadRecord


def record(db: Connection, game: Game, kinds: Games) -> dict[str, Any]:
    """What `engine.replay` reads. A shared game's also says whose it is, who sat where, and their places.

    Raises ValueError if the game is damaged.
    """
    if game.mode is not Mode.SHARED:
        return _replayed(kinds[game.game], Setup.of_save(game), events.since(db, game.id), game.seat)
    loaded = saving.load(db, game.id)
    played, seats = (
        _replayed(kinds[game.game], Setup.of_table(loaded), loaded.events, game.seat),
        loaded.table.seats,
    )
    rounds = played.pop("rounds")
    return played | {
        "seat": game.seat,
        "seats": [{"name": seat.name, "player": seat.player, "bot": seat.bot} for seat in seats],
        "places": [seat.place for seat in seats],
        "rounds": rounds,
    }


def _replayed(kind: GameKind, setup: Setup, history: Sequence[events.Event], seat: int) -> dict[str, Any]:
    try:
        state = match_class(kind).state_class(setup).after(history)
    except Exception as fault:
        raise BadRecord("its events cannot be replayed") from fault
    if not any(state.game(each).rounds for each in state.seats):
        raise BadRecord("no cards were dealt")
    return state.record(seat)


def exportable(db: Connection, player: int, today: date) -> list[Game]:
    """A player's games that are over for everyone. So today's Daily Deal is held back."""
    over = "daily < ? OR daily IS NULL AND games.ended IS NOT NULL"
    return games.select(
        db, f"player = ? AND state = 'taken' AND round AND ({over}) ORDER BY id", player, today.isoformat()
    )
