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


class KeyCall(NamedTuple):
    """An SSH call on which a key is shown."""

    name: str = ""
    origin: str = ""

    @property
    def digest(self) -> str:
        return hashlib.sha256(ascii(tuple(self)).encode()).hexdigest()


def remember_key(
    db: Connection,
    player: Player,
    fingerprint: str,
    kind: str,
    today: date,
    call: KeyCall | None = None,
    proved: bool = True,
) -> None:
    """A key belongs to one player. Their longest unused one makes way if need be."""
    players.check_lease(db, player)
    if not proved and is_proved(db, fingerprint):
        return
    for key in keys_of(db, player)[MOST_KEYS - 1 :]:
        forget_key(db, player, key.fingerprint)
    row = (
        fingerprint,
        kind,
        player.id,
        today.isoformat(),
        call.digest if call else "",
        proved,
        player.linked,
    )
    db.execute("REPLACE INTO ssh_keys VALUES (?, ?, ?, ?, ?, ?, ?)", row)


def keys_of(db: Connection, player: Player) -> list[Key]:
    query = "SELECT fingerprint, kind, used FROM ssh_keys WHERE player = ? ORDER BY used DESC"
    return [Key(*row) for row in db.execute(query, (player.id,))]


def forget_key(db: Connection, player: Player, fingerprint: str) -> None:
    players.check_lease(db, player)
    db.execute("DELETE FROM ssh_keys WHERE player = ? AND fingerprint = ?", (player.id, fingerprint))


def is_proved(db: Connection, fingerprint: str) -> bool:
    query = "SELECT 1 FROM ssh_keys WHERE fingerprint = ? AND proved"
    return db.execute(query, (fingerprint,)).fetchone() is not None


def key_holder(db: Connection, fingerprint: str, call: KeyCall | None = None) -> int | None:
    """Whom the key would sign in. Nobody, if the caller has asked for another's account by name.

    Anybody can offer another's public key. So until it is proved, it leads to its holder only by name, or on
    a call like the one that offered it.
    """
    call = call or KeyCall()
    query = "SELECT player, proved OR usual_call = ? FROM ssh_keys WHERE fingerprint = ?"
    holder, trusted = db.execute(query, (call.digest, fingerprint)).fetchone() or (None, False)
    named = players.look_up(db, call.name).account
    return holder if (named.player == holder if named else trusted) else None


def expects_key(db: Connection, call: KeyCall) -> bool:
    """Whether this caller is likely to have a remembered key."""
    if named := players.look_up(db, call.name).account:
        found = db.execute("SELECT 1 FROM ssh_keys WHERE player = ?", (named.player,))
    else:
        found = db.execute("SELECT 1 FROM ssh_keys WHERE usual_call = ?", (call.digest,))
    return found.fetchone() is not None


def sign_in_by_key(
    db: Connection, fingerprint: str, name: str, today: date, origin: str = ""
) -> Player | None:
    """With a key that the caller has proved to be theirs."""
    call = KeyCall(name, origin)
    if (holder := key_holder(db, fingerprint, call)) is None:
        return None
    db.execute(
        "UPDATE ssh_keys SET used = ?, usual_call = ?, proved = 1 WHERE fingerprint = ?",
        (today.isoformat(), call.digest, fingerprint),
    )
    (linked,) = db.execute("SELECT linked FROM ssh_keys WHERE fingerprint = ?", (fingerprint,)).fetchone()
    return players.take_lease(db, holder, linked=bool(linked))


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
    return players.take_lease(db, row[0], linked=True)


def _hash(code: str) -> bytes:
    return hashlib.sha256("".join(filter(str.isalnum, code)).upper().encode()).digest()
