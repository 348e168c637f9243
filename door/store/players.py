"""Who is calling: matching a board's callers, accounts, and the lease that lets one call write."""

import json
from collections.abc import Mapping
from datetime import date
from sqlite3 import Connection
from typing import Any, NamedTuple

from door.labels import visible
from door.store import names
from door.store.errors import Banned, Refused, TakenOver
from door.text import printable


class Player(NamedTuple):
    """A signed-in player. Every write takes one, and fails once its lease is no longer the newest."""

    id: int
    lease: int
    name: str
    board: str | None  # None for one who registered here
    registered: date
    preferences: dict[str, Any]
    linked: bool = False  # signed in by a link code, or by a browser or key that a code or a merge brought


class Account(NamedTuple):
    player: int
    password_hash: str


class Holder(NamedTuple):
    """Whose a typed name is. With neither field set, it is free."""

    account: Account | None = None
    board_player: bool = False


class LostLease(NamedTuple):
    """With neither field set, the sysop has changed or deleted the player."""

    called_again: bool
    ban: str | None  # in words for the player


class PlayerBanned(Banned):
    """Says who, for the log."""

    def __init__(self, player: int, name: str, reason: str) -> None:
        super().__init__(_barred(reason))
        self.player, self.name = player, name


def sign_in_caller(
    db: Connection,
    board: str,
    number: int | str | None,
    name: str,
    alias: str | None,
    today: date,
    lasting: bool = False,
    tag: str | None = None,
) -> Player:
    """Sign in whoever a board says is calling, as a new player if need be.

    A `lasting` number is never given to anyone else. A `tag` is the board that a gateway says they are from:
    it is shown as theirs, but they are known only within `board`, so no gateway can claim another's players.
    """
    number = None if number is None else str(number)
    name_key, alias_key = _keys(name, alias)
    if not name_key:
        raise Refused("The board sent no name for this caller.")
    shown = printable(alias if alias and alias_key else name)[: names.LONGEST].rstrip()

    match = _known(db, board, number, name_key, alias_key, lasting)
    if match is None:
        player = _add(db, shown, today, board=tag or board)
        db.execute(
            "INSERT INTO callers (player, board, number, name_key, alias_key) VALUES (?, ?, ?, ?, ?)",
            (player, board, number, name_key, alias_key),
        )
        return take_lease(db, player)

    caller, player = match
    db.execute("UPDATE callers SET number = coalesce(number, ?) WHERE id = ?", (number, caller))
    if alias_key:  # some formats have no alias, and those must not expose the real name
        db.execute(
            "UPDATE callers SET name_key = ?, alias_key = ? WHERE id = ?", (name_key, alias_key, caller)
        )
        if db.execute(
            """UPDATE players SET name = ?, name_key = ?, board = coalesce(?, board)
               WHERE id = ? AND NOT renamed""",
            (shown, names.key(shown), tag, player),
        ).rowcount:
            names.note_looks(db, player, shown)
    return take_lease(db, player)


def known_caller(
    db: Connection, board: str, number: str | None, name: str, alias: str | None, lasting: bool = False
) -> int | None:
    """The player whom `sign_in_caller` would find, with nothing changed."""
    match = _known(db, board, number, *_keys(name, alias), lasting)
    return match and match[1]


def _keys(name: str, alias: str | None) -> tuple[str, str | None]:
    name_key, alias_key = names.key(name), names.key(alias or "") or None
    if alias_key and name_key in ("", "unknown"):  # Talisman's word for a user who gave no real name
        return alias_key, alias_key
    return name_key, alias_key


def _known(
    db: Connection, board: str, number: str | None, name: str, alias: str | None, lasting: bool
) -> tuple[int, int] | None:
    return _match(db, board, number, name, alias) or (_match_lasting(db, board, number) if lasting else None)


def _match(
    db: Connection, board: str, number: str | None, name: str, alias: str | None
) -> tuple[int, int] | None:
    """The ids of this caller and their player, if the board has sent them before."""
    # Names are compared crosswise too: Synchronet's DOOR.SYS has the alias where DOOR32.SYS has the name.
    found: list[tuple[int, int]] = db.execute(
        """SELECT id, player FROM callers
           WHERE number = :number AND board = :board
             AND (name_key IN (:name, :alias) OR alias_key IN (:name, :alias))
           ORDER BY name_key != :name""",
        {"board": board, "number": number, "name": name, "alias": alias},
    ).fetchall()
    if found:
        return found[0]
    by_name = "SELECT id, player FROM callers WHERE name_key = ? AND board = ?"
    # The plus keeps SQLite from walking every caller who has no number.
    found = db.execute(f"{by_name} AND +number IS NULL", (name, board)).fetchall()
    if not found and number is None:
        found = db.execute(by_name, (name, board)).fetchall()
    # A name that several players share identifies none of them.
    return found[0] if len({player for _, player in found}) == 1 else None


def _match_lasting(db: Connection, board: str, number: str | None) -> tuple[int, int] | None:
    """BBSDEV.DRP has only an alias. A row with a real name came from a format whose numbers are reused."""
    found: tuple[int, int] | None = db.execute(
        """SELECT id, player FROM callers
           WHERE number = ? AND board = ? AND name_key = alias_key ORDER BY id DESC""",
        (number, board),
    ).fetchone()
    return found


def look_up(db: Connection, name: str) -> Holder:
    """Whose a typed name is. The names that boards send are not looked at: a real name is a secret."""
    name_key = names.key(name)
    account = db.execute(
        "SELECT id, password FROM accounts JOIN players ON id = player WHERE accounts.name_key = ?",
        (name_key,),
    ).fetchone()
    if account:
        return Holder(account=Account(*account))
    held = db.execute("SELECT 1 FROM players WHERE name_key = ?", (name_key,)).fetchone()
    return Holder(board_player=bool(held))


def register(db: Connection, name: str, password_hash: str, today: date) -> Player:
    """Make an account and sign it in."""
    name = names.checked(name)
    if look_up(db, name) != Holder():
        raise Refused("That name is taken.")
    names.check_distinct(db, name)
    player = _add(db, name, today, password_hash=password_hash)
    db.execute("INSERT INTO accounts VALUES (?, ?)", (names.key(name), player))
    return take_lease(db, player)


def sign_in_account(db: Connection, account: Account, renewed_hash: str | None = None) -> Player:
    """Sign in an account from `look_up`, once the caller has given its password."""
    if not db.execute("SELECT 1 FROM players WHERE id = ? AND password = ?", account).fetchone():
        raise Refused("This account has just been changed. Please sign in again.")
    if renewed_hash:
        db.execute("UPDATE players SET password = ? WHERE id = ?", (renewed_hash, account.player))
    return take_lease(db, account.player)


def account_of(db: Connection, player: Player) -> Account | None:
    row = db.execute("SELECT id, password FROM players WHERE id = ? AND password IS NOT NULL", (player.id,))
    return next((Account(*each) for each in row), None)


def change_password(db: Connection, player: Player, password_hash: str) -> None:
    """The player's own change, which keeps this call and their SSH keys. A trigger signs out browsers."""
    check_lease(db, player)
    db.execute("UPDATE players SET password = ? WHERE id = ?", (password_hash, player.id))
    db.execute("DELETE FROM link_codes WHERE player = ?", (player.id,))


def set_preferences(db: Connection, player: Player, preferences: Mapping[str, object]) -> None:
    check_lease(db, player)
    db.execute("UPDATE players SET preferences = ? WHERE id = ?", (json.dumps(dict(preferences)), player.id))


def check_lease(db: Connection, player: Player) -> None:
    held = db.execute("SELECT 1 FROM players WHERE id = ? AND lease = ?", (player.id, player.lease))
    if not held.fetchone():
        raise TakenOver


def lost_lease(db: Connection, player: int) -> LostLease:
    """Why this player's older leases have ended."""
    row = db.execute("SELECT lease = call_lease, banned, ban_reason FROM players WHERE id = ?", (player,))
    called_again, banned, reason = row.fetchone() or (False, False, "")
    return LostLease(bool(called_again), _barred(reason) if banned else None)


def is_silenced(db: Connection, player: int) -> bool:
    return bool(db.execute("SELECT 1 FROM players WHERE id = ? AND silenced", (player,)).fetchone())


def set_silenced(db: Connection, player: int, silenced: bool) -> None:
    db.execute("UPDATE players SET silenced = ? WHERE id = ?", (silenced, player))


def set_ban_reason(db: Connection, player: int, reason: str) -> None:
    db.execute("UPDATE players SET ban_reason = ? WHERE id = ?", (reason, player))


def _barred(reason: str) -> str:
    return f"The sysop has barred you from this door{f': {reason}' if reason else '.'}"


def _add(
    db: Connection, name: str, today: date, *, board: str | None = None, password_hash: str | None = None
) -> int:
    added = db.execute(
        "INSERT INTO players (name, name_key, board, password, registered) VALUES (?, ?, ?, ?, ?)",
        (name, names.key(name), board, password_hash, today.isoformat()),
    )
    assert added.lastrowid
    names.note_looks(db, added.lastrowid, name)
    return added.lastrowid


def take_lease(db: Connection, player: int, *, linked: bool = False) -> Player:
    db.execute("UPDATE players SET lease = lease + 1, call_lease = lease + 1 WHERE id = ?", (player,))
    lease, name, board, registered, preferences, banned, reason = db.execute(
        "SELECT lease, name, board, registered, preferences, banned, ban_reason FROM players WHERE id = ?",
        (player,),
    ).fetchone()
    if banned:
        raise PlayerBanned(player, name, reason)
    if not visible(name):
        name = names.label(db, player)
    return Player(player, lease, name, board, date.fromisoformat(registered), json.loads(preferences), linked)
