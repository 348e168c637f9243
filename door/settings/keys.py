"""The file's tables and keys: how each is checked, and what `config` says about it.

A new setting is a field in model.py, an entry here and a row in docs/settings.md.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

from door.settings import values
from door.settings.model import Board, Door, Games, Gateway, Limits, Node, RLogin, Server
from door.settings.values import Check, number


class Key(NamedTuple):
    check: Check
    comment: str


class Section(NamedTuple):
    model: Any
    """The NamedTuple that it fills. A field without a default is a key that must be given."""
    comment: str
    keys: Mapping[str, "Key | Section"]
    example: Mapping[str, object] | None = None
    """Only for a table that may be repeated, as [[nodes]] is."""


_MANY = 1_000_000
_DAY_MINUTES = 24 * 60
_SECONDS = number(1, _DAY_MINUTES * 60)
_ENCODINGS = "auto, cp437, utf-8 or ascii"

_BOARD = {
    "name": Key(values.text, "Shown on screens and bulletins."),
    "id": Key(
        values.name,
        "The key that door and node callers' players belong to. Changing it starts a new set of players.",
    ),
    "timezone": Key(values.timezone, 'Decides midnight, like "America/Chicago". Empty: this system\'s zone.'),
}

_SERVER = {
    "host": Key(values.host, 'The address to listen on. "0.0.0.0" takes calls from other machines.'),
    "port": Key(number(0, 65535), "0: any free port."),
    "encoding": Key(values.encoding, f"{_ENCODINGS}. auto detects each caller's."),
}

_NODE = {
    "port": Key(number(1, 65535), "Any process on this machine can connect to it."),
    "path": Key(values.path, "The node's drop file, or the folder that holds it."),
}

_GATEWAY = {
    "name": Key(values.name, "Its callers' players belong to this name."),
    "addresses": Key(
        values.addresses, "IP addresses or CIDR networks. They are exempt from callers_per_address."
    ),
    "user_field": Key(
        number(1, 2), "Which RLogin field holds the user, 1 or 2. The other may be a password: never kept."
    ),
    "encoding": Key(values.encoding, f"{_ENCODINGS}."),
}

_RLOGIN: dict[str, Key | Section] = {
    "port": Key(number(0, 65535), "0: off."),
    "host": Key(values.host_or_empty, "The address to listen on. Empty: server.host."),
    "boards": Section(
        Gateway,
        "A board that may send its callers. Repeat the table for each.",
        _GATEWAY,
        example={"name": "Copper Kettle", "addresses": ("192.0.2.7",), "user_field": 2, "encoding": "auto"},
    ),
}

_DOOR = {
    "encoding": Key(
        values.encoding, f"{_ENCODINGS}. auto: the drop file's, else cp437; node ports detect it."
    ),
    "unknown_time_minutes": Key(
        number(0, _DAY_MINUTES), "The call's length when the drop file has no usable time. 0: no limit."
    ),
}

_LIMITS = {
    "callers": Key(number(1, _MANY), "Callers at once, in all."),
    "callers_per_address": Key(number(1, _MANY), "Callers at once from one address."),
    "silent_connections": Key(
        number(1, _MANY), "Connections not yet logged in. They take no seat; a new one pushes out an old one."
    ),
    "first_key_seconds": Key(_SECONDS, "Time for a new connection to press any key."),
    "login_seconds": Key(_SECONDS, "Time for a new connection to log in."),
    "idle_seconds": Key(_SECONDS, "Time without a key before a call is ended."),
    "call_minutes": Key(number(0, _DAY_MINUTES), "The length of a telnet or RLogin call. 0: no limit."),
    "input_bytes_per_second": Key(
        number(16, _MANY), "What a caller may send. Bursts of 8 seconds' worth pass."
    ),
    "subnegotiation_bytes": Key(number(16, 65_536), "The longest telnet subnegotiation."),
    "output_bytes": Key(number(4_096, 64 * 2**20), "Output that may wait for a caller who does not read."),
    "output_seconds": Key(_SECONDS, "How long that output may wait."),
    "password_tries": Key(number(1, 100), "Password tries on one connection."),
}

_GAMES = {
    "per_day": Key(
        number(0, _MANY),
        "New games for each player each day. 0: no limit. The Daily Deal and resumed games do not count.",
    ),
    "animations": Key(values.flag, "Whether animations are on for a player who has not chosen."),
    "art": Key(values.path_or_empty, "A folder of .ans files to use in place of ours. Empty: none."),
    "bulletins": Key(values.path_or_empty, "A folder to write score bulletins in. Empty: none are written."),
}

TABLES = {
    "board": Section(Board, "Your board.", _BOARD),
    "server": Section(Server, "The telnet server: doubledealer serve.", _SERVER),
    "nodes": Section(
        Node,
        "A loopback telnet port for a BBS node, whose drop file names the caller. Repeat the table for each.",
        _NODE,
        example={"port": 2401, "path": "/bbs/node1/DOOR.SYS"},
    ),
    "rlogin": Section(RLogin, "RLogin, to be a door server for other boards.", _RLOGIN),
    "door": Section(Door, "Calls that come with a drop file: doubledealer door, and node ports.", _DOOR),
    "limits": Section(Limits, "What one caller, or a crowd, may use.", _LIMITS),
    "games": Section(Games, "The games.", _GAMES),
}
