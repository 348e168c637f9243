"""A settings file's bytes to Settings, or a message that names the key and the cure."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from ipaddress import ip_network
from itertools import combinations
from pathlib import Path
from typing import Any

from door.settings.keys import TABLES, Key, Section
from door.settings.listeners import clash
from door.settings.model import Gateway, Settings
from door.settings.values import BACKSLASH_HINT, Wrong, nearest
from dropfiles.decoding import without_notepad


def read_settings(content: bytes, folder: Path, data: Path) -> Settings:
    """Relative paths are taken from `folder`. Raises Wrong."""
    settings = Settings(data, **_fields(_toml(_decode(content)), TABLES, "", "", folder))
    _check_ports(settings)
    _check_boards(settings.rlogin.boards)
    if settings.league.inbound in settings.league.outbound:
        raise Wrong("league.inbound is also in league.outbound; the board would take its own packets back")
    return settings


def _decode(content: bytes) -> str:
    try:
        text = without_notepad(content).decode()
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise Wrong(f"line {line}: not UTF-8 text; save the file as UTF-8") from None
    if "\0" in text:
        raise Wrong("not UTF-8 text; save the file as UTF-8")
    # A DOS editor ends the file with Ctrl-Z.
    return text.rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def _toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        cause, _, place = str(error).rpartition(" (at ")
    except (ValueError, RecursionError):
        raise Wrong("a value is too long or too deeply nested to be a setting") from None
    lines = text.rstrip().split("\n")
    at = re.match(r"line (\d+)", place)
    line = min(int(at[1]), len(lines)) if at else len(lines)
    if "twice" in cause and (heading := re.match(r"\s*(\[[\w.]+\])", lines[line - 1])):
        begun = f"{heading[1]} may be given only once, and an earlier line has begun it"
        raise Wrong(f"line {line}: {begun}; put all its keys under one heading, each as key = value")
    raise Wrong(f"line {line}: {cause}{_syntax_hint(cause, lines[line - 1])}")


def _syntax_hint(cause: str, line: str) -> str:
    if "twice" in cause or "overwrite" in cause:
        return "; a table or key may be given only once"
    if "\\" in line:
        return f"; {BACKSLASH_HINT}"
    if any(char in line for char in "“”‘’"):
        return "; use plain quotes, not curly ones"
    if "\xa0" in line:
        return "; use plain spaces, not no-break ones"
    if line.lstrip().startswith((";", "//")):
        return "; a comment starts with #"
    if re.search(r"=\s*(True|False|TRUE|FALSE)\s*(#|$)", line):
        return "; write true or false in small letters"
    if key := re.match(r"\s*([\w.-]+)\s*=", line):
        return f"; {key[1]} needs text in quotes, a whole number, true or false"
    return "; a line is either [table] or key = value"


def _fields(
    given: Mapping[str, object], keys: Mapping[str, Key | Section], prefix: str, which: str, folder: Path
) -> dict[str, Any]:
    """`prefix` is like "server."; `which` says which of several repeated tables this is."""
    fields = {}
    for name, value in given.items():
        dotted = prefix + name
        match keys.get(name):
            case Key(check):
                try:
                    value = check(value)
                except Wrong as wrong:
                    raise Wrong(f"{dotted}{which} {wrong}") from None
                fields[name] = _from_folder(folder, value)
            case Section() as table:
                fields[name] = _table(value, table, dotted, folder)
            case None:
                shown = dotted if dotted.isprintable() else repr(dotted)
                raise Wrong(f"{shown}{which} is not a setting; {_suggestion(name, value, keys, prefix)}")
    return fields


def _from_folder(folder: Path, value: object) -> object:
    if isinstance(value, tuple):
        return tuple(_from_folder(folder, each) for each in value)
    return folder / value if isinstance(value, Path) else value


def _table(value: object, table: Section, dotted: str, folder: Path) -> object:
    if table.example is None:
        if not isinstance(value, dict):
            raise Wrong(f"{dotted} should be a table, headed [{dotted}]")
        return table.model(**_fields(value, table.keys, f"{dotted}.", "", folder))
    if not isinstance(value, list) or not all(isinstance(entry, dict) for entry in value):
        raise Wrong(f"{dotted} should be tables, each headed [[{dotted}]] with double brackets")
    entries = []
    for position, entry in enumerate(value, 1):
        which = f" (entry {position})"
        fields = _fields(entry, table.keys, f"{dotted}.", which, folder)
        for name in table.keys:
            if name not in fields and name not in table.model._field_defaults:
                raise Wrong(f"{dotted}.{name}{which} is missing")
        entries.append(table.model(**fields))
    return tuple(entries)


def _suggestion(name: str, value: object, keys: Mapping[str, Key | Section], prefix: str) -> str:
    # Only a table can be meant for a table, and only a key for a key.
    table = isinstance(value, dict) or (isinstance(value, list) and any(isinstance(v, dict) for v in value))
    here = [word for word, key in keys.items() if isinstance(key, Section) == table]
    homes: dict[str, list[str]] = {}
    for home, word, kind in _every_key(TABLES, ""):
        if isinstance(kind, Section) == table and home != prefix:
            homes.setdefault(word, []).append(home + word)
    name = name.lower()
    if (
        prefix and name in TABLES and isinstance(value, dict) and value
    ):  # as the manual names it: door.encoding
        key = next(iter(value))
        return f"write {key if key.isprintable() else repr(key)} = ... under the heading [{name}]"
    if name in homes and not any(word.startswith(name) for word in here):
        return f"it is under the wrong heading: did you mean {' or '.join(homes[name])}?"
    if longer := [prefix + word for word in here if len(name) > 2 and name in word]:
        return f"did you mean {' or '.join(longer)}?"
    if near := nearest(name, here):
        return f"did you mean {prefix}{near}?"
    if near := nearest(name, homes):
        return f"did you mean {' or '.join(homes[near])}?"
    return f"the choices here are {', '.join(keys)}"


def _every_key(keys: Mapping[str, Key | Section], prefix: str) -> Iterator[tuple[str, str, Key | Section]]:
    for name, key in keys.items():
        yield prefix, name, key
        if isinstance(key, Section):
            yield from _every_key(key.keys, f"{prefix}{name}.")


def _check_ports(settings: Settings) -> None:
    if settings.rlogin.port and not settings.rlogin.boards:
        raise Wrong("rlogin.port is set, but nobody could call: add an [[rlogin.boards]] table")
    if words := clash(settings):
        raise Wrong(words)


def _check_boards(boards: tuple[Gateway, ...]) -> None:
    """The address is all that tells one board's callers from another's."""
    for first, second in combinations(boards, 2):
        if first.name.casefold() == second.name.casefold():
            raise Wrong(
                f"rlogin.boards.name {second.name!r} is used twice; one board can list many addresses"
            )
        for address in second.addresses:
            if any(ip_network(address).overlaps(ip_network(other)) for other in first.addresses):
                raise Wrong(
                    f"rlogin.boards.addresses of {second.name!r} has {address}, which overlaps"
                    f" {first.name!r}; an address can belong to only one board"
                )
