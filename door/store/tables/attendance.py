"""Who has their seat open. A process renews its callers' stay, so that one that is killed is missed."""

from collections.abc import Iterable
from sqlite3 import Connection

from door.store.events import Event, Kind
from door.store.players import Player, check_lease
from door.store.tables import changes

RENEW_SECONDS = 5
_STAY_SECONDS = 20
_MOST_AT_ONCE = 200
_OWN = "game_id = ? AND player = ? AND state = 'taken'"


def came(db: Connection, player: Player, table_id: int, now: float) -> None:
    check_lease(db, player)
    for (seat,) in db.execute(f"SELECT seat FROM seats WHERE {_OWN}", (table_id, player.id)).fetchall():
        _mark(db, table_id, seat, Event(Kind.CAME, seat, at=now), now + _STAY_SECONDS, player.lease)


def went(db: Connection, player: Player, table_id: int, now: float) -> None:
    """Nothing happens if a newer call has the seat."""
    found = db.execute(
        f"SELECT seat FROM seats WHERE {_OWN} AND here_lease = ?", (table_id, player.id, player.lease)
    )
    for (seat,) in found.fetchall():
        _mark(db, table_id, seat, Event(Kind.WENT, seat, at=now))


def renew(db: Connection, stays: Iterable[tuple[Player, int]], now: float) -> None:
    for player, table_id in stays:
        renewed = db.execute(
            f"UPDATE seats SET here_until = ? WHERE {_OWN} AND here_lease = ?",
            (now + _STAY_SECONDS, table_id, player.id, player.lease),
        )
        current = "SELECT 1 FROM players WHERE id = ? AND lease = ?"
        if not renewed.rowcount and db.execute(current, (player.id, player.lease)).fetchone():
            came(db, player, table_id, now)  # this process was held up, or the clock jumped


def lapsed(db: Connection, now: float) -> list[tuple[int, int, float]]:
    return db.execute(
        "SELECT game_id, seat, here_until FROM seats WHERE here_until < ? LIMIT ?", (now, _MOST_AT_ONCE)
    ).fetchall()


def expire(db: Connection, now: float) -> None:
    for table_id, seat, until in lapsed(db, now):
        _mark(db, table_id, seat, Event(Kind.WENT, seat, at=until - _STAY_SECONDS))


def _mark(
    db: Connection,
    table_id: int,
    seat: int,
    event: Event,
    until: float | None = None,
    lease: int | None = None,
) -> None:
    db.execute(
        "UPDATE seats SET here_until = ?, here_lease = ? WHERE game_id = ? AND seat = ?",
        (until, lease, table_id, seat),
    )
    timed = "SELECT 1 FROM tables WHERE id = ? AND live AND NOT slowed AND stage = 'playing'"
    if db.execute(timed, (table_id,)).fetchone():
        changes.interject(db, table_id, event)
    else:
        changes.touch(db, table_id)
