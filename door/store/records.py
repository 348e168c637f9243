"""Stored games as game records."""

import json
from datetime import date
from sqlite3 import Connection
from typing import Any

from door.store import events, games
from door.store.events import Kind
from door.store.games import Game, Mode
from door.store.tables import reading
from engine.dallas.game import TARGET
from engine.records import FORMAT, STAND_IN


def rounds(db: Connection, game: Game) -> list[dict[str, Any]]:
    """A move that was taken back is not there. In a duel, they are this seat's alone."""
    played: list[dict[str, Any]] = []
    for kind, seat, text, _ in events.since(db, game.id):
        if game.game == "demented" and seat != game.seat:
            continue
        if kind is Kind.DEAL:
            played.append(json.loads(text) | {"moves": []})
            played[-1].pop("cut", None)
        elif kind in (Kind.MOVES, Kind.STAND_IN):
            if kind is Kind.STAND_IN:
                played[-1].setdefault(STAND_IN, []).append(len(played[-1]["moves"]) + 1)
            played[-1]["moves"] += text.splitlines()
        elif kind is Kind.TAKE_BACK:
            played[-1]["moves"].pop()
    return played


def record(db: Connection, game: Game) -> dict[str, object]:
    """What `engine.replay` reads. A shared game's also says whose it is, who sat where, and their places."""
    table = reading.get(db, game.id) if game.mode is Mode.SHARED else None
    about: dict[str, object] = {}
    if game.game == "dallas":
        about["players"] = len(table.seats) if table else len(game.bots) + 1
        about["target"] = (table and table.target) or TARGET
    if table:
        about["seat"] = game.seat
        about["seats"] = [{"name": seat.name, "player": seat.player, "bot": seat.bot} for seat in table.seats]
        about["places"] = [seat.place for seat in table.seats]
    return {"format": FORMAT, "game": game.game, **about, "rounds": rounds(db, game)}


def exportable(db: Connection, player: int, today: date) -> list[Game]:
    """A player's games that are over for everyone. So today's Daily Deal is held back."""
    over = "daily < ? OR daily IS NULL AND games.ended IS NOT NULL"
    return games.select(
        db, f"player = ? AND state = 'taken' AND round AND ({over}) ORDER BY id", player, today.isoformat()
    )
