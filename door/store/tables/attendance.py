"""Who has their seat open. A process renews its callers' stay, so that one that is killed is missed."""

from collections.abc import Iterable
from sqlite3 import Connection

from door.store.events import Event, Kind
from door.store.players import Player, check_lease
from door.store.tables import changes

RENEW_SECONDS = 5
_STAY_SECONDS = 20
_MOST_AT_ONCE = 200
_OWN = "game_id = ? AND +player = ? AND state = 'taken'"  # +, or SQLite may read all the player's seats


def came(db: Connection, player: Player, table_id: int, now: float) -> None:
    check_lease(db, player)
    expire(db, [table_id], now)  # or the time since a process was killed would count as time at the table
    for (seat,) in db.execute(f"SELECT seat FROM seats WHERE {_OWN}", (table_id, player.id)).fetchall():
        _mark(db, table_id, Event(Kind.CAME, seat, at=now), now + _STAY_SECONDS, player.lease)


def went(db: Connection, player: Player, table_id: int, now: float) -> None:
    """Nothing happens if a newer call has the seat."""
    found = db.execute(
        f"SELECT seat FROM seats WHERE {_OWN} AND here_lease = ?", (table_id, player.id, player.lease)
    )
    for (seat,) in found.fetchall():
        _mark(db, table_id, Event(Kind.WENT, seat, at=now))


def renew(db: Connection, stays: Iterable[tuple[Player, int]], now: float) -> None:
    for player, table_id in stays:
        renewed = db.execute(
            f"UPDATE seats SET here_until = ? WHERE {_OWN} AND here_lease = ? AND here_until >= ?",
            (now + _STAY_SECONDS, table_id, player.id, player.lease, now),
        )
        current = "SELECT 1 FROM players WHERE id = ? AND lease = ?"
        if not renewed.rowcount and db.execute(current, (player.id, player.lease)).fetchone():
            came(db, player, table_id, now)  # this process was held up, or the clock jumped


def lapsed(db: Connection, now: float, table_id: int | None = None) -> list[int]:
    """The tables at which a stay has not been renewed. Given one, it looks only there."""
    which = "" if table_id is None else f"AND game_id = {table_id:d}"
    rows = db.execute(f"SELECT game_id FROM seats WHERE here_until < ? {which} LIMIT ?", (now, _MOST_AT_ONCE))
    return sorted({each for (each,) in rows})


def expire(db: Connection, tables: Iterable[int], now: float) -> None:
    """Their players went when they were last heard of."""
    for table_id in tables:
        gone = db.execute(
            "SELECT seat, here_until FROM seats WHERE game_id = ? AND here_until < ? ORDER BY here_until",
            (table_id, now),
        )
        for seat, until in gone.fetchall():
            _mark(db, table_id, Event(Kind.WENT, seat, at=until - _STAY_SECONDS))


def _mark(
    db: Connection, table_id: int, event: Event, until: float | None = None, lease: int | None = None
) -> None:
    db.execute(
        "UPDATE seats SET here_until = ?, here_lease = ? WHERE game_id = ? AND seat = ?",
        (until, lease, table_id, event.seat),
    )
    timed = "SELECT 1 FROM tables WHERE id = ? AND live AND NOT slowed AND stage = 'playing'"
    if db.execute(timed, (table_id,)).fetchone():
        changes.interject(db, table_id, event)
    else:
        changes.touch(db, table_id)
