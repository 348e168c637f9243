"""The ways in which each player can sign in, and when they last did, for the sysop's list."""

from collections import defaultdict
from sqlite3 import Connection
from typing import NamedTuple


class SignIn(NamedTuple):
    way: str
    name: str  # as it is compared
    board: str | None
    number: str | None  # the board's, for its user


class LastCall(NamedTuple):
    began: float
    way: str


# Each gives the player, then a SignIn. A new way of signing in is one more line.
_WAYS = (
    "SELECT player, 'password', name_key, NULL, NULL FROM accounts",
    "SELECT player, 'board', coalesce(alias_key, name_key), board, number FROM callers",
    "SELECT player, 'ssh key', fingerprint, NULL, NULL FROM ssh_keys",
)


def of_everyone(db: Connection) -> defaultdict[int, list[SignIn]]:
    found = defaultdict(list)
    for player, *sign_in in db.execute(" UNION ALL ".join(_WAYS)):
        found[player].append(SignIn(*sign_in))
    return found


def last_calls(db: Connection) -> dict[int, LastCall]:
    return {player: LastCall(*call) for player, *call in db.execute("SELECT * FROM last_calls")}
