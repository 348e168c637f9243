"""Tokens that keep a browser signed in. A change of password or a ban ends them, by a trigger."""

import hashlib
import secrets
from sqlite3 import Connection

from door.clock import DAY
from door.store import players, timekeeping
from door.store.errors import TakenOver
from door.store.players import Player

UNUSED_SECONDS = 90 * DAY
MOST_A_PLAYER = 20


def issue(db: Connection, player: Player, now: float) -> str:
    players.check_lease(db, player)  # which a new password or a ban has ended
    token = secrets.token_urlsafe(32)
    db.execute(
        """DELETE FROM tokens WHERE hash IN
           (SELECT hash FROM tokens WHERE player = ? ORDER BY used DESC LIMIT -1 OFFSET ?)""",
        (player.id, MOST_A_PLAYER - 1),
    )
    db.execute("INSERT INTO tokens VALUES (?, ?, ?, ?)", (_hash(token), player.id, now, player.linked))
    return token


def sign_in(db: Connection, token: str, lease: int, now: float) -> Player | None:
    """None if the token is no good.

    A page that comes back by itself gives its last call's `lease`, and may not take over from a later call.
    """
    found = db.execute(
        "SELECT id, lease, linked FROM tokens JOIN players ON id = player WHERE hash = ? AND used > ?",
        (_hash(token), timekeeping.trusted(db, now) - UNUSED_SECONDS),
    ).fetchone()
    if not found:
        return None
    if lease and lease != found[1]:
        raise TakenOver
    db.execute("UPDATE tokens SET used = ? WHERE hash = ?", (now, _hash(token)))
    return players.take_lease(db, found[0], linked=bool(found[2]))


def forget(db: Connection, token: str) -> None:
    db.execute("DELETE FROM tokens WHERE hash = ?", (_hash(token),))


def _hash(token: str) -> bytes:
    """A token is too long to guess, so it needs no salt and no slow hash."""
    return hashlib.sha256(token.encode(errors="replace")).digest()
