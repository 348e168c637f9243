"""SSH keys, and one-time codes. A ban or a new password ends both, by a trigger."""

import hashlib
import secrets
from datetime import date
from sqlite3 import Connection
from typing import NamedTuple

from door.store import players
from door.store.players import Player

MOST_KEYS = 9
CODE_MINUTES = 10
CODE_MARK = "#"  # so that a code is never taken for a name
CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that looks like another


class Key(NamedTuple):
    fingerprint: str
    kind: str
    used: str


def remember_key(db: Connection, player: Player, fingerprint: str, kind: str, today: date) -> None:
    """A key belongs to one player. Their longest unused one makes way if need be."""
    players.check_lease(db, player)
    for key in keys_of(db, player)[MOST_KEYS - 1 :]:
        forget_key(db, player, key.fingerprint)
    db.execute("REPLACE INTO ssh_keys VALUES (?, ?, ?, ?)", (fingerprint, kind, player.id, today.isoformat()))


def keys_of(db: Connection, player: Player) -> list[Key]:
    query = "SELECT fingerprint, kind, used FROM ssh_keys WHERE player = ? ORDER BY used DESC"
    return [Key(*row) for row in db.execute(query, (player.id,))]


def forget_key(db: Connection, player: Player, fingerprint: str) -> None:
    players.check_lease(db, player)
    db.execute("DELETE FROM ssh_keys WHERE player = ? AND fingerprint = ?", (player.id, fingerprint))


def key_holder(db: Connection, fingerprint: str) -> int | None:
    found = db.execute("SELECT player FROM ssh_keys WHERE fingerprint = ?", (fingerprint,)).fetchone()
    return int(found[0]) if found else None


def sign_in_by_key(db: Connection, fingerprint: str, name: str, today: date) -> Player | None:
    """None if the key is unknown, or if the caller has asked for another's account by name."""
    holder, named = key_holder(db, fingerprint), players.look_up(db, name).account
    if holder is None or (named and named.player != holder):
        return None
    db.execute("UPDATE ssh_keys SET used = ? WHERE fingerprint = ?", (today.isoformat(), fingerprint))
    return players.take_lease(db, holder)


def browsers_of(db: Connection, player: Player) -> int:
    return int(db.execute("SELECT count(*) FROM tokens WHERE player = ?", (player.id,)).fetchone()[0])


def forget_browsers(db: Connection, player: Player) -> None:
    players.check_lease(db, player)
    db.execute("DELETE FROM tokens WHERE player = ?", (player.id,))


def issue_code(db: Connection, player: Player, now: float) -> str:
    """In place of the player's last."""
    players.check_lease(db, player)
    code = CODE_MARK + "-".join("".join(secrets.choice(CODE_LETTERS) for _ in range(4)) for _ in range(3))
    db.execute("REPLACE INTO link_codes VALUES (?, ?, ?)", (player.id, _hash(code), now + 60 * CODE_MINUTES))
    return code


def sign_in_by_code(db: Connection, code: str, now: float) -> Player | None:
    found = db.execute("SELECT player FROM link_codes WHERE hash = ? AND expires > ?", (_hash(code), now))
    if not (row := found.fetchone()):
        return None
    db.execute("DELETE FROM link_codes WHERE player = ?", row)
    return players.take_lease(db, row[0])


def _hash(code: str) -> bytes:
    return hashlib.sha256("".join(filter(str.isalnum, code)).upper().encode()).digest()
