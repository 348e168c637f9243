"""Stored games as game records."""

import json
from collections.abc import Iterator
from datetime import date
from sqlite3 import Connection

from door.store import games
from door.store.games import Game, Round
from engine.dallas.game import TARGET
from engine.records import FORMAT


def record(game: Game, rounds: list[Round]) -> dict[str, object]:
    """What `engine.records.from_record` reads, for a game from `games.load`."""
    seats = {"players": game.opponents + 1, "target": TARGET} if game.game == "dallas" else {}
    played = [json.loads(deal) | {"moves": moves} for deal, moves in rounds]
    return {"format": FORMAT, "game": game.game, **seats, "rounds": played}


def exportable(db: Connection, player: int, today: date) -> Iterator[tuple[Game, list[Round]]]:
    """A player's games that are over. Today's Daily Deal is held back: others have yet to play it."""
    over = "player = ? AND (daily < ? OR daily IS NULL AND ended IS NOT NULL) ORDER BY id"
    for game in games.select(db, over, player, today.isoformat()):
        yield games.load(db, game.id)
