"""Looking after the players and the seasons. Slow counting is done before the store is locked."""

import time
from sqlite3 import Connection
from typing import NamedTuple

from door.admin.site import Site, message
from door.errors import Failure
from door.store import names, players, presence, room, seasons, sign_ins, standings, sysop
from door.store.passwords import LONGEST, SHORTEST, hash_password
from door.store.sign_ins import LastCall, SignIn
from door.store.sysop import Listed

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


def everyone(site: Site) -> list[Profile]:
    with site.reading() as db:
        return _profiles(db, sysop.everyone(db))


def search(site: Site, part: str, most: int) -> list[Profile]:
    """By id, or by any part of a name."""
    with site.reading() as db:
        return _profiles(db, sysop.search(db, part, most))


def profile(site: Site, player: int) -> Profile:
    with site.reading() as db:
        return _profiles(db, [sysop.find(db, f"#{player}")])[0]


def _profiles(db: Connection, listed: list[Listed]) -> list[Profile]:
    ways, calls, sysops = sign_ins.of_everyone(db), sign_ins.last_calls(db), room.sysops(db)
    return [
        Profile(each, ways[each.id], calls.get(each.id), players.is_silenced(db, each.id), each.id in sysops)
        for each in listed
    ]


def find(site: Site, wanted: str) -> Listed:
    """By name or by id."""
    with site.reading() as db:
        return sysop.find(db, wanted)


def rename(site: Site, player: Listed, name: str) -> str:
    with site.writing() as db:
        sysop.rename(db, player.id, name)
    return site.done(f"{player} is now {names.checked(name)}.")


def merge(site: Site, rules: standings.Rules, old: Listed, kept: Listed) -> str:
    with site.reading() as db:
        counted = sysop.count_as_one(db, rules, old.id, kept.id)
    with site.writing() as db:
        sysop.merge(db, rules, old.id, kept.id, site.clock, counted)
    return site.done(f"Merged {old} into {kept}.")


def address(site: Site, player: Listed) -> str | None:
    """Where the player calls from, if that is known."""
    with site.reading() as db:
        return presence.address_of(db, player.id, site.now())


def ban(site: Site, rules: standings.Rules, player: Listed, reason: str) -> str:
    reason = message(reason)
    with site.writing() as db:
        sysop.set_banned(db, rules, player.id, True, site.clock)
        players.set_ban_reason(db, player.id, reason)
    return site.done(f"Banned {player}. {reason}".strip())


def unban(site: Site, rules: standings.Rules, player: Listed) -> str:
    with site.reading() as db:
        counted = standings.recount(db, rules, [player.id])
    with site.writing() as db:
        sysop.set_banned(db, rules, player.id, False, site.clock, counted)
    return site.done(f"{player} may play.")


def set_silenced(site: Site, player: Listed, silenced: bool) -> str:
    with site.writing() as db:
        players.set_silenced(db, player.id, silenced)
    return site.done(f"Silenced {player}." if silenced else f"{player} may chat.")


def set_sysop(site: Site, player: Listed, given: bool) -> str:
    if given and not player.account:
        raise Failure(f"{player} signs in through their board, so set door.sysop_level. Nothing was changed.")
    with site.writing() as db:
        sysop.set_sysop(db, player.id, given)
    if given:
        return site.done(f"{player} has the sysop's menu, over SSH or TLS.")
    return site.done(f"{player} does not have the sysop's menu.")


def delete(site: Site, player: Listed) -> str:
    """A few games at a time, so that callers get their turns at the store."""
    while True:
        with site.writing() as db:
            if not sysop.delete_some_games(db, player.id):
                sysop.delete(db, player.id, site.clock)
                break
        time.sleep(_CALLERS_TURN)
    return site.done(f"Deleted {player}.")


def must_have_password(player: Listed) -> None:
    if not player.account:
        raise Failure(f"{player} signs in through their board and has no password here.")


def set_password(site: Site, player: Listed, password: str) -> str:
    must_have_password(player)
    if not password or not password.isprintable():
        raise Failure("No password that a caller could type was given. Nothing was changed.")
    if not SHORTEST <= len(password) <= LONGEST:
        raise Failure(f"A password has {SHORTEST} to {LONGEST} characters. Nothing was changed.")
    password_hash = hash_password(password)
    with site.writing() as db:
        sysop.set_password(db, player.id, password_hash)
    return site.done(f"{player} has a new password.")


def every_season(site: Site) -> list[seasons.Season]:
    """Oldest first."""
    with site.reading() as db:
        return seasons.every(db)


def begin_season(site: Site, name: str) -> tuple[str, seasons.Season]:
    """Also returns the season that has ended."""
    with site.writing() as db:
        ended, begun = seasons.begin(db, name, site.today())
    return site.done(f'The season "{begun.name}" has begun.'), ended


def undo_season(site: Site, rules: standings.Rules) -> str:
    with site.writing() as db:
        undone, resumed = seasons.undo(db, rules)
    now = f'Its scores count in "{resumed.name}", which carries on.' if resumed else "No season is in play."
    return site.done(f'Took back the season "{undone.name}". {now}')
