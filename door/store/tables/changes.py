"""Marking that a table has changed, and finding what has: how processes learn of each other's moves."""

from collections.abc import Collection, Sequence
from sqlite3 import Connection
from typing import NamedTuple

from door.store import events
from door.store.events import Event, Kind
from door.store.tables import reading
from door.store.tables.model import LAPSE_SECONDS, Need, Table

AT_ONCE = 0.0  # the due time of a bot's turn or a deal, whatever the clock says
NEXT_VERSION = "(SELECT coalesce(max(version), 0) + 1 FROM tables)"


class Changed(NamedTuple):
    table: int
    events: int
    edits: int
    due: float | None


class Needed(NamedTuple):
    player: int
    table: int
    need: Need


class Opened(NamedTuple):
    """A table with a seat for anyone."""

    table: Table
    barred: frozenset[int]  # those who are at it, and those on either side of a mute with its host


class Feed(NamedTuple):
    version: int
    changed: Sequence[Changed] = ()
    wanted: Sequence[Needed] = ()
    opened: Opened | None = None  # the latest


def touch(db: Connection, table_id: int, *, edit: bool = True) -> None:
    """An `edit` is a change that followers cannot work out from the events."""
    db.execute(
        f"UPDATE tables SET version = {NEXT_VERSION}, edits = edits + ? WHERE id = ?", (edit, table_id)
    )


def set_need(db: Connection, table_id: int, seat: int, why: Need | None) -> None:
    """Say why the table needs this seat's player, or that it does not. Call `touch` first."""
    db.execute(
        """UPDATE seats SET wants = :why, wanted_at = (SELECT version FROM tables WHERE id = :id),
                            unnotified = coalesce(:why IN ('turn', 'invited', 'ready'), 0)
           WHERE game_id = :id AND seat = :seat AND player IS NOT NULL AND wants IS NOT :why""",
        {"id": table_id, "seat": seat, "why": why},
    )


def interject(db: Connection, table_id: int, event: Event) -> None:
    """Add an event that is true whatever came before it. Whoever looks next works out what follows."""
    events.append(db, table_id, events.last(db, table_id), [event])
    db.execute("UPDATE tables SET due = ? WHERE id = ?", (AT_ONCE, table_id))
    touch(db, table_id)


def restart_clock(db: Connection, table_id: int, now: float) -> None:
    """Give the table's wait its full time from `now`, which is table time."""
    forming = "UPDATE tables SET due = ? WHERE id = ? AND stage = 'forming'"
    if db.execute(forming, (now + LAPSE_SECONDS, table_id)).rowcount:
        touch(db, table_id)
    else:
        interject(db, table_id, Event(Kind.FRESH, at=now))


def feed(db: Connection, since: int | None) -> Feed:
    """All that has changed since a version; or with None, only the version to start from."""
    (version,) = db.execute("SELECT coalesce(max(version), 0) FROM tables").fetchone()
    if since is None or since >= version:
        return Feed(version)
    changed = db.execute(
        """SELECT id, (SELECT coalesce(max(number), 0) FROM events WHERE game_id = id), edits, due
           FROM tables WHERE version > ?""",
        (since,),
    )
    wanted = db.execute(
        "SELECT player, game_id, wants FROM seats WHERE wants IS NOT NULL AND wanted_at > ?", (since,)
    )
    return Feed(
        version,
        [Changed(*row) for row in changed],
        [Needed(player, table, Need(why)) for player, table, why in wanted],
        _opened(db, since),
    )


def _opened(db: Connection, since: int) -> Opened | None:
    row = db.execute(
        """SELECT id FROM tables WHERE version > :since AND opened_at > :since AND NOT private
           AND EXISTS (SELECT 1 FROM seats WHERE game_id = id AND state = 'open') ORDER BY version DESC""",
        {"since": since},
    ).fetchone()
    if not row:
        return None
    table = reading.get(db, row[0])
    seated = {seat.player for seat in table.seats if seat.player}
    return Opened(table, reading.muted_either_way(db, table.host) | seated)


def put_off(db: Connection, table_id: int, until: float) -> None:
    db.execute("UPDATE tables SET due = ? WHERE id = ? AND stage = 'playing'", (until, table_id))


def due(db: Connection, now: float, most: int, but: Collection[int] = ()) -> tuple[list[int], float | None]:
    """The tables that have waited longest for something that is due, and when the first of the rest is."""
    rows = db.execute(
        "SELECT id, due FROM tables WHERE due IS NOT NULL ORDER BY due LIMIT ?", (most + 1 + len(but),)
    )
    found = [(table_id, when) for table_id, when in rows if table_id not in but]
    ready = [table_id for table_id, when in found[:most] if when <= now]
    return ready, found[len(ready)][1] if len(found) > len(ready) else None


def any_unnotified(db: Connection) -> bool:
    return bool(db.execute("SELECT 1 FROM seats WHERE unnotified").fetchone())


def claim_unnotified(db: Connection, most: int) -> list[Needed]:
    """Each wait is handed to one process, once."""
    rows = db.execute(
        "SELECT game_id, seat, player, wants FROM seats WHERE unnotified LIMIT ?", (most,)
    ).fetchall()
    db.executemany(
        "UPDATE seats SET unnotified = 0 WHERE game_id = ? AND seat = ?", [row[:2] for row in rows]
    )
    return [Needed(player, table, Need(why)) for table, _, player, why in rows if player and why]
