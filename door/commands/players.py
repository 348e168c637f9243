"""`doubledealer players`: list and look after the players.

The store is never held while the sysop thinks: each action reads, asks, and only then writes.
"""

import argparse
import sys
import time
from getpass import getpass

from door.commands import bulletins, console, orders, player_list
from door.commands.options import add_data, load_settings
from door.errors import Failure
from door.settings import Settings
from door.store import names, players, presence, standings, sysop
from door.store.database import opened
from door.store.passwords import LONGEST, SHORTEST, hash_password

_CALLERS_TURN = 0.03  # seconds: longer than SQLite sleeps between its tries at the lock
_WHO = "a name, or the id that `list` shows"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data(parser)
    parser.set_defaults(action=player_list.show, json=False)
    actions = parser.add_subparsers(title="actions", metavar="ACTION")

    def add(name: str, action: orders.Action, text: str, /, **words: str) -> argparse.ArgumentParser:
        sub = orders.add_action(actions, name, action, text)
        for word, meaning in words.items():
            sub.add_argument(word, metavar=word.upper(), help=meaning)
        if words:
            console.add_yes(sub)
        sub.set_defaults(yes=False)
        return sub

    for each in (parser, add("list", player_list.show, "list every player (the default)")):
        each.add_argument("--json", action="store_true", help="list for programs to read")
    add("rename", _rename, "change the name that a player is shown by", player=_WHO, name="the new name")
    add("merge", _merge, "make two players one", player="the one that goes", into="the one that stays")
    ban = add("ban", _ban, "end a player's call, shut them out and take them off the tables", player=_WHO)
    ban.add_argument("--reason", default="", metavar="TEXT", help="what the player is told")
    add("unban", _unban, "let a player back in, with their scores", player=_WHO)
    add("silence", _silence, "keep a player from chatting", player=_WHO)
    add("unsilence", _unsilence, "let a player chat again", player=_WHO)
    add("delete", _delete, "forget a player and all their games", player=_WHO)
    add("password", _password, "set a telnet account's password, typed or from standard input", player=_WHO)


def run(args: argparse.Namespace) -> int:
    settings = load_settings(args)
    args.action(args, settings)
    if args.action not in (player_list.show, _password, _silence, _unsilence):
        bulletins.rewrite(settings)
    return 0


def _find(settings: Settings, wanted: str) -> sysop.Listed:
    with opened(settings.store_path) as db:
        return sysop.find(db, wanted)


def _rename(args: argparse.Namespace, settings: Settings) -> None:
    with opened(settings.store_path, write=True) as db:
        player = sysop.find(db, args.player)
        sysop.rename(db, player.id, args.name)
    orders.done(settings, f"{player} is now {names.checked(args.name)}.")


def _merge(args: argparse.Namespace, settings: Settings) -> None:
    old, kept = _find(settings, args.player), _find(settings, args.into)
    console.confirm(
        args,
        "Of two tries at one Daily Deal the later is deleted, and of two saved games the older is ended.\n"
        f"Merge {old} into {kept}? This cannot be undone.",
    )
    with opened(settings.store_path) as db:
        counted = sysop.count_as_one(db, old.id, kept.id)
    with opened(settings.store_path, write=True) as db:
        sysop.merge(db, old.id, kept.id, settings.today(), counted)
    orders.done(settings, f"Merged {old} into {kept}.")


def _ban(args: argparse.Namespace, settings: Settings) -> None:
    player, reason = _find(settings, args.player), orders.message(args.reason)
    console.confirm(args, f"Ban {player} and take them off the tables?")
    with opened(settings.store_path, write=True) as db:
        sysop.set_banned(db, player.id, True)
        players.set_ban_reason(db, player.id, reason)
        address = presence.address_of(db, player.id, time.time())
    orders.done(settings, f"Banned {player}. {reason}".strip())
    if address:
        print(f"To keep them from coming back under another name:  doubledealer bans add {address} --for 7d")


def _unban(args: argparse.Namespace, settings: Settings) -> None:
    with opened(settings.store_path) as db:
        player = sysop.find(db, args.player)
        counted = standings.recount(db, [player.id])
    with opened(settings.store_path, write=True) as db:
        sysop.set_banned(db, player.id, False, counted)
    orders.done(settings, f"{player} may play.")


def _silence(args: argparse.Namespace, settings: Settings) -> None:
    with opened(settings.store_path, write=True) as db:
        player = sysop.find(db, args.player)
        players.set_silenced(db, player.id, True)
    orders.done(settings, f"Silenced {player}.")


def _unsilence(args: argparse.Namespace, settings: Settings) -> None:
    with opened(settings.store_path, write=True) as db:
        player = sysop.find(db, args.player)
        players.set_silenced(db, player.id, False)
    orders.done(settings, f"{player} may chat.")


def _delete(args: argparse.Namespace, settings: Settings) -> None:
    player = _find(settings, args.player)
    console.confirm(args, f"Delete {player} and their games ({player.games})? This cannot be undone.")
    while True:
        with opened(settings.store_path, write=True) as db:
            if not sysop.delete_some_games(db, player.id):
                sysop.delete(db, player.id)
                break
        time.sleep(_CALLERS_TURN)
    orders.done(settings, f"Deleted {player}.")


def _password(args: argparse.Namespace, settings: Settings) -> None:
    player = _find(settings, args.player)
    if not player.account:
        raise Failure(f"{player} signs in through their board and has no password here.")
    console.confirm(args, f"Replace the password of {player}?")
    password_hash = hash_password(_new_password())
    with opened(settings.store_path, write=True) as db:
        sysop.set_password(db, player.id, password_hash)
    orders.done(settings, f"{player} has a new password.")


def _new_password() -> str:
    """Never from the command line, where other users and the shell's history would see it."""
    try:
        if sys.stdin and sys.stdin.isatty():
            password = getpass("New password: ")
            if getpass("Once more: ") != password:
                raise Failure("The two passwords differ. Nothing was changed.")
        else:
            password = sys.stdin.readline().rstrip("\r\n") if sys.stdin else ""
    except (EOFError, UnicodeError):
        password = ""
    if not password or not password.isprintable():
        raise Failure("No password that a caller could type was given. Nothing was changed.")
    if not SHORTEST <= len(password) <= LONGEST:
        raise Failure(f"A password has {SHORTEST} to {LONGEST} characters. Nothing was changed.")
    return password
