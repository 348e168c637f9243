"""Looking after the players and the seasons. Slow counting is done before the store is locked."""

import time
from sqlite3 import Connection
from typing import NamedTuple

from door.admin.install import Install, message
from door.errors import Failure
from door.store import names, players, presence, room, seasons, sign_ins, standings, sysop
from door.store.passwords import LONGEST, SHORTEST, hash_password
from door.store.sign_ins import LastCall, SignIn
from door.store.sysop import Listed

_OUR_TURN = 0.06  # seconds of deleting. Every turn also costs a flush, a fold and a pause.
_CALLERS_TURN = 0.03  # seconds: longer than SQLite sleeps between its tries at the lock


class Profile(NamedTuple):
    player: Listed
    sign_ins: list[SignIn]
    last_call: LastCall | None
    silenced: bool
    sysop: bool

    @property
    def origin(self) -> str:
        return ", ".join(filter(None, [self.player.board, "direct" if self.player.account else ""]))

    @property
    def state(self) -> str:
        states = {"banned": self.player.banned, "silenced": self.silenced, "sysop": self.sysop}
        return ", ".join(state for state, holds in states.items() if holds)


def everyone(install: Install) -> list[Profile]:
    with install.reading() as db:
        return _profiles(db, sysop.everyone(db))


def search(install: Install, part: str, most: int) -> list[Profile]:
    """By id, or by any part of a name."""
    with install.reading() as db:
        return _profiles(db, sysop.search(db, part, most))


def profile(install: Install, player: int) -> Profile:
    with install.reading() as db:
        return _profiles(db, [sysop.find(db, f"#{player}")])[0]


def _profiles(db: Connection, listed: list[Listed]) -> list[Profile]:
    ways, calls, sysops = sign_ins.of_everyone(db), sign_ins.last_calls(db), room.sysops(db)
    return [
        Profile(each, ways[each.id], calls.get(each.id), players.is_silenced(db, each.id), each.id in sysops)
        for each in listed
    ]


def find(install: Install, wanted: str) -> Listed:
    """By name or by id."""
    with install.reading() as db:
        return sysop.find(db, wanted)


def rename(install: Install, player: Listed, name: str) -> str:
    with install.writing() as db:
        sysop.rename(db, player.id, name)
    return install.done(f"{player} is now {names.checked(name)}.")


def merge(install: Install, rules: standings.Rules, old: Listed, kept: Listed) -> str:
    with install.reading() as db:
        counted = sysop.count_as_one(db, rules, old.id, kept.id)
    with install.writing() as db:
        sysop.merge(db, rules, old.id, kept.id, install.clock, counted)
    return install.done(f"Merged {old} into {kept}.")


def address(install: Install, player: Listed) -> str | None:
    """Where the player calls from, if that is known."""
    with install.reading() as db:
        return presence.address_of(db, player.id, install.now())


def ban(install: Install, rules: standings.Rules, player: Listed, reason: str) -> str:
    reason = message(reason)
    with install.writing() as db:
        sysop.set_banned(db, rules, player.id, True, install.clock)
        players.set_ban_reason(db, player.id, reason)
    return install.done(f"Banned {player}. {reason}".strip())


def unban(install: Install, rules: standings.Rules, player: Listed) -> str:
    with install.reading() as db:
        counted = standings.recount(db, rules, [player.id])
    with install.writing() as db:
        sysop.set_banned(db, rules, player.id, False, install.clock, counted)
    return install.done(f"{player} may play.")


def set_silenced(install: Install, player: Listed, silenced: bool) -> str:
    with install.writing() as db:
        players.set_silenced(db, player.id, silenced)
    return install.done(f"Silenced {player}." if silenced else f"{player} may chat.")


def set_sysop(install: Install, player: Listed, given: bool) -> str:
    if given and not player.account:
        raise Failure(f"{player} signs in through their board, so set door.sysop_level. Nothing was changed.")
    with install.writing() as db:
        sysop.set_sysop(db, player.id, given)
    if given:
        return install.done(f"{player} has the sysop's menu, over SSH or TLS.")
    return install.done(f"{player} does not have the sysop's menu.")


def delete(install: Install, player: Listed) -> str:
    """A long history goes in several transactions, so that callers get their turns at the store."""
    while not _delete_for_a_turn(install, player):
        time.sleep(_CALLERS_TURN)
    return install.done(f"Deleted {player}.")


def _delete_for_a_turn(install: Install, player: Listed) -> bool:
    """Returns whether the player has gone."""
    with install.writing() as db:
        deadline = time.monotonic() + _OUR_TURN
        while sysop.delete_some_games(db, player.id):
            if time.monotonic() >= deadline:
                return False
        sysop.delete(db, player.id, install.clock)
    return True


def must_have_password(player: Listed) -> None:
    if not player.account:
        raise Failure(f"{player} signs in through their board and has no password here.")


def set_password(install: Install, player: Listed, password: str) -> str:
    must_have_password(player)
    if not password or not password.isprintable():
        raise Failure("No password that a caller could type was given. Nothing was changed.")
    if not SHORTEST <= len(password) <= LONGEST:
        raise Failure(f"A password has {SHORTEST} to {LONGEST} characters. Nothing was changed.")
    password_hash = hash_password(password)
    with install.writing() as db:
        sysop.set_password(db, player.id, password_hash)
    return install.done(f"{player} has a new password.")


def every_season(install: Install) -> list[seasons.Season]:
    """Oldest first."""
    with install.reading() as db:
        return seasons.every(db)


def begin_season(install: Install, name: str) -> tuple[str, seasons.Season]:
    """Also returns the season that has ended."""
    with install.writing() as db:
        ended, begun = seasons.begin(db, name, install.today())
    return install.done(f'The season "{begun.name}" has begun.'), ended


def undo_season(install: Install, rules: standings.Rules) -> str:
    with install.writing() as db:
        undone, resumed = seasons.undo(db, rules)
    now = f'Its scores count in "{resumed.name}", which carries on.' if resumed else "No season is in play."
    return install.done(f'Took back the season "{undone.name}". {now}')
