"""Keeping a shared game's events, with whom it then waits on, and its places and ratings."""

from collections.abc import Collection, Mapping
from datetime import date
from sqlite3 import Connection
from typing import NamedTuple

from door.store import events, games, ratings
from door.store.errors import Refused
from door.store.events import Event, Kind
from door.store.players import Player, check_lease
from door.store.tables import changes, chat, reading, seating
from door.store.tables.model import Cause, Need, Table


class TableStatus(NamedTuple):
    """Where a table stands, as its events have it."""

    due: float | None
    waits_on: Collection[int]  # seats
    slowed: bool = False
    places: Mapping[int, int] | None = None  # by seat, once the humans' order is decided
    over: bool = False
    all_played: bool = True  # every caller has finished a turn, without which nobody is rated


class Loaded(NamedTuple):
    table: Table
    seed: str
    live: bool  # as the host chose
    events: list[Event]
    chat: list[chat.Line]


def load(db: Connection, table_id: int, after: int = 0) -> Loaded:
    table = reading.get(db, table_id)
    seed, live = db.execute(
        "SELECT seed, live FROM games JOIN tables USING (id) WHERE id = ?", (table_id,)
    ).fetchone()
    history = [] if table.called_off else events.since(db, table_id, after)  # which may be past reading
    return Loaded(table, seed, bool(live), history, chat.latest(db, table_id))


def save(
    db: Connection,
    player: Player | None,
    table_id: int,
    after: int,
    progress: games.Progress,
    status: TableStatus,
    today: date,
) -> None:
    """`player` is whoever made these events, if anyone did. Raises Stale or Refused."""
    if player:
        check_lease(db, player)
    games.record(db, table_id, after, progress, today)
    timed = "UPDATE tables SET due = ?, slowed = ? WHERE id = ? AND stage = 'playing'"
    if not db.execute(timed, (status.due, status.slowed, table_id)).rowcount:
        raise Refused("The game is over.")
    if call := next((event for event in progress.events if event.kind is Kind.CALL_OFF), None):
        seating.call_off_from(db, table_id, call.seat, Cause(call.text), today)
        return
    no_shows = [(table_id, event.seat) for event in progress.events if event.kind is Kind.NO_SHOW]
    changes.touch(db, table_id, edit=bool(progress.results or no_shows or status.over))
    db.executemany(
        "UPDATE seats SET state = 'declined', wants = NULL, unnotified = 0 WHERE game_id = ? AND seat = ?",
        no_shows,
    )
    seats = db.execute(
        """SELECT seat, wants FROM seats JOIN players ON id = player
           WHERE game_id = ? AND state = 'taken' AND NOT banned""",
        (table_id,),
    ).fetchall()
    for seat, wanted in seats:
        why = Need.RESULT if status.over else Need.TURN if seat in status.waits_on else None
        if why != wanted and (wanted != Need.DECLINED or status.over):  # until the host has looked
            changes.set_need(db, table_id, seat, why)
    if progress.results or status.over:
        db.execute(
            """UPDATE seats SET ahead = ended IS NOT NULL AND NOT :over
               WHERE game_id = :id AND (SELECT duel FROM tables WHERE id = :id)""",
            {"id": table_id, "over": status.over},
        )
    if status.places:
        if not status.all_played:
            db.execute("UPDATE tables SET rated = 0 WHERE id = ? AND NOT settled", (table_id,))
        _settle(db, table_id, status.places, today)
    if status.over:
        _finish(db, table_id, status.places or {}, today)


def seen(db: Connection, player: Player, table_id: int, sheets: int, *, result: bool = False) -> None:
    """The player has been shown the score sheets of so many rounds, and perhaps how the game ended."""
    check_lease(db, player)
    db.execute(
        """UPDATE seats SET sheets_seen = max(sheets_seen, ?), wants = nullif(wants, ?)
           WHERE game_id = ? AND +player = ?""",  # +, or SQLite reads all the player's seats
        (sheets, Need.RESULT if result else "", table_id, player.id),
    )
    changes.touch(db, table_id)


def _settle(db: Connection, table_id: int, places: Mapping[int, int], today: date) -> None:
    if not db.execute("UPDATE tables SET settled = 1 WHERE id = ? AND NOT settled", (table_id,)).rowcount:
        return
    table = reading.get(db, table_id)
    seats = {seat.player: seat.number for seat in table.seats if seat.human and seat.player and table.rated}
    moved = ratings.rate(db, table.game, {player: places[seat] for player, seat in seats.items()}, today)
    for player, (rating, change) in moved.items():
        db.execute(
            "UPDATE seats SET rating = ?, rating_change = ? WHERE game_id = ? AND seat = ?",
            (rating, change, table_id, seats[player]),
        )
    db.execute("UPDATE tables SET rated = ? WHERE id = ?", (bool(moved), table_id))
    changes.touch(db, table_id)


def _finish(db: Connection, table_id: int, places: Mapping[int, int], today: date) -> None:
    db.execute("UPDATE games SET ended = ? WHERE id = ?", (today.isoformat(), table_id))
    db.execute("UPDATE tables SET stage = 'over' WHERE id = ?", (table_id,))
    db.execute(
        "UPDATE seats SET ended = ? WHERE game_id = ? AND ended IS NULL", (today.isoformat(), table_id)
    )
    for seat, place in places.items():
        db.execute(
            "UPDATE seats SET place = :place, won = :place = 1 WHERE game_id = :id AND seat = :seat",
            {"place": place, "id": table_id, "seat": seat},
        )
