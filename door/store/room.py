"""The sysop's orders to the whole room, which every process reads and obeys."""

from sqlite3 import Connection
from typing import NamedTuple

from door.clock import DAY

ANNOUNCEMENT_SECONDS = 60  # an older one is no longer passed on
ROLL_CALL_SECONDS = 1.0  # for which the sysop waits for every process to answer


class Closure(NamedTuple):
    began: float  # or will begin
    message: str


class Announcement(NamedTuple):
    made: float
    words: str


class AddressBan(NamedTuple):
    network: str
    expires: float | None
    reason: str


class Orders(NamedTuple):
    edition: int = 0
    pinned: str = ""  # the Gazette's notice
    reloaded: float = 0
    roll_call: float = 0  # when the sysop last asked how long each caller has been idle
    closure: Closure | None = None
    announcements: tuple[Announcement, ...] = ()
    bans: tuple[AddressBan, ...] = ()
    sysops: frozenset[int] = frozenset()


def edition(db: Connection) -> int:
    return int(db.execute("SELECT edition FROM room").fetchone()[0])


def orders(db: Connection, now: float) -> Orders:
    row = db.execute("SELECT edition, pinned, reloaded, roll_call FROM room").fetchone()
    said = db.execute(
        "SELECT * FROM announcements WHERE made > ? ORDER BY rowid", (now - ANNOUNCEMENT_SECONDS,)
    )
    return Orders(*row)._replace(
        closure=closure(db),
        announcements=tuple(map(Announcement._make, said)),
        bans=_bans(db, now),
        sysops=sysops(db),
    )


def _bans(db: Connection, now: float) -> tuple[AddressBan, ...]:
    """Those in force. For the day that a gap in the time is held, it does not count against them."""
    rows = db.execute(
        """SELECT network, CASE WHEN held AND coalesce(made, 0) < gap_ended
                                THEN max(expires, min(expires + gap, gap_ended + ?))
                                ELSE expires END AS until, reason
           FROM address_bans, clock WHERE until IS NULL OR until > ?""",
        (DAY, now),
    )
    return tuple(map(AddressBan._make, rows))


def sysops(db: Connection) -> frozenset[int]:
    """The accounts that have the sysop's menu."""
    return frozenset(player for (player,) in db.execute("SELECT id FROM players WHERE sysop"))


def closure(db: Connection) -> Closure | None:
    """The one that is in force, or is coming."""
    row = db.execute("SELECT began, message FROM closures WHERE ended IS NULL").fetchone()
    return Closure(*row) if row else None


def closed_seconds(db: Connection) -> float:
    """The length of all the closures that are over."""
    return float(db.execute("SELECT total(ended - began) FROM closures").fetchone()[0])


def close(db: Connection, now: float, seconds: float, message: str) -> Closure:
    """Close after this long. A room that is closed already stays so, and takes the new message."""
    before = closure(db)
    closing = Closure(before.began if before and before.began <= now else now + seconds, message)
    db.execute("DELETE FROM closures WHERE ended IS NULL")
    db.execute("INSERT INTO closures VALUES (?, NULL, ?)", closing)
    publish(db)
    return closing


def reopen(db: Connection, now: float) -> Closure | None:
    """Returns the closure that this has ended, or called off."""
    before = closure(db)
    db.execute("DELETE FROM closures WHERE ended IS NULL AND began >= ?", (now,))
    db.execute("UPDATE closures SET ended = ? WHERE ended IS NULL", (now,))
    publish(db)
    return before


def announce(db: Connection, now: float, words: str) -> None:
    db.execute("DELETE FROM announcements WHERE abs(? - made) > ?", (now, ANNOUNCEMENT_SECONDS))
    db.execute("INSERT INTO announcements VALUES (?, ?)", (now, words))
    publish(db)


def pin(db: Connection, line: str) -> None:
    db.execute("UPDATE room SET pinned = ?", (line,))
    publish(db)


def reload(db: Connection, now: float) -> None:
    db.execute("UPDATE room SET reloaded = ?", (now,))
    publish(db)


def call_the_roll(db: Connection, now: float) -> None:
    db.execute("UPDATE room SET roll_call = ?", (now,))
    publish(db)


def ban(db: Connection, now: float, address_ban: AddressBan) -> None:
    db.execute("REPLACE INTO address_bans VALUES (?, ?, ?, ?)", (*address_ban, now))
    publish(db)


def unban(db: Connection, now: float, network: str) -> bool:
    """Returns whether there was such a ban."""
    in_force = any(each.network == network for each in _bans(db, now))
    db.execute("DELETE FROM address_bans WHERE network = ?", (network,))
    publish(db)
    return in_force


def has_expired_bans(db: Connection, trusted: float) -> bool:
    return bool(db.execute("SELECT 1 FROM address_bans WHERE expires <= ?", (trusted,)).fetchone())


def forget_expired_bans(db: Connection, trusted: float) -> None:
    db.execute("DELETE FROM address_bans WHERE expires <= ?", (trusted,))


def carry_over(old: Connection, restored: Connection, now: float) -> None:
    """A restore brings back games and players. It does not open the room, or let a banned address in."""
    standing = orders(old, now)
    reopen(restored, now)
    if standing.closure:
        close(restored, now, max(0, standing.closure.began - now), standing.closure.message)
    restored.execute("DELETE FROM announcements")
    restored.execute("DELETE FROM address_bans")
    restored.executemany(
        "INSERT INTO address_bans VALUES (?, ?, ?, ?)", old.execute("SELECT * FROM address_bans")
    )
    restored.execute("UPDATE room SET pinned = ?, reloaded = ?", (standing.pinned, standing.reloaded))


def publish(db: Connection) -> None:
    """Have every process read the orders again."""
    # Not a count, which a restored store could repeat.
    db.execute("UPDATE room SET edition = random()")
