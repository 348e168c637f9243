"""Checks for single values. Each returns the value as the model holds it, or raises Wrong."""

import os
import re
from collections.abc import Callable, Iterable
from ipaddress import ip_interface
from pathlib import Path, PureWindowsPath

Check = Callable[[object], object]

BACKSLASH_HINT = "write a path with backslashes in single quotes, like 'C:\\bbs\\node1'"
_ENCODINGS = {"auto": "auto", "cp437": "cp437", "utf-8": "utf-8", "utf8": "utf-8", "ascii": "ascii"}


class Wrong(ValueError):
    """What is wrong with a value, worded to follow its key."""


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.6) -> str | None:
    from difflib import get_close_matches

    spellings = {choice.lower(): choice for choice in choices}
    return next((spellings[match] for match in get_close_matches(word.lower(), spellings, 1, cutoff)), None)


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a table"
    return repr(value) if isinstance(value, str) else str(value)


def _guess(word: str | None) -> str:
    return f'; did you mean "{word}"?' if word else ""


class Number:
    def __init__(self, low: int, high: int) -> None:
        self.low, self.high = low, high

    def __call__(self, value: object) -> int:
        if type(value) is int and self.low <= value <= self.high:
            return value
        hint = "; leave out the quotes" if isinstance(value, str) and value.strip().isdigit() else ""
        raise Wrong(f"should be a whole number from {self.low} to {self.high}, not {_shown(value)}{hint}")


def flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise Wrong(f"should be true or false, without quotes, not {_shown(value)}")
    return value


def text(value: object) -> str:
    if not isinstance(value, str):
        raise Wrong(f"should be text in quotes, not {_shown(value)}")
    # "C:\bbs\node1" is good TOML for a backspace and a line feed.
    if any(char < " " or "\x7f" <= char <= "\x9f" for char in value):
        raise Wrong(f"holds a control character; {BACKSLASH_HINT}")
    return value.strip()


def name(value: object) -> str:
    if not (word := text(value)):
        raise Wrong("cannot be empty")
    return word


def names(value: object) -> tuple[str, ...]:
    if not isinstance(value, list):
        raise Wrong(f'should be a list of names, like ["Sysop", "Big Jim"], not {_shown(value)}')
    return tuple(map(name, value))


def host(value: object) -> str:
    word = name(value)
    if word.count(":") == 1 or any(char in word for char in " /[]"):
        raise Wrong(f'should be an address or host name alone, like "127.0.0.1" or "::1", not {word!r}')
    return word


def host_or_empty(value: object) -> str:
    return text(value) and host(value)


def encoding(value: object) -> str:
    word = text(value)
    if word.lower() not in _ENCODINGS:
        guess = _guess(_ENCODINGS.get(nearest(word, _ENCODINGS) or ""))
        raise Wrong(f"should be auto, cp437, utf-8 or ascii, not {word!r}{guess}")
    return _ENCODINGS[word.lower()]


def chat(value: object) -> str:
    word = text(value).lower()
    if word not in ("free", "phrases", "off"):
        raise Wrong(f"should be free, phrases or off, not {word!r}")
    return word


def command(value: object) -> tuple[str, ...]:
    if not isinstance(value, list):
        raise Wrong(
            f'should be a program and its arguments, like ["/bbs/tell.sh", "-q"], not {_shown(value)}'
        )
    return tuple(map(text, value))


def timezone(value: object) -> str:
    if not (word := text(value)):
        return ""
    from zoneinfo import ZoneInfo, available_timezones

    try:
        ZoneInfo(word)
    except (KeyError, ValueError, OSError):
        zones = available_timezones()
        if not zones:
            raise Wrong("needs a time zone database, and this system has none; install tzdata") from None
        cities = {zone.rpartition("/")[2]: zone for zone in sorted(zones, reverse=True)}
        # A loose match would offer a zone that is hours out: UCT for CST.
        guess = nearest(word, zones) if "/" in word else cities.get(nearest(word, cities, 0.87) or "")
        raise Wrong(f'should be a time zone like "America/Chicago", not {word!r}{_guess(guess)}') from None
    return word


def path(value: object) -> Path:
    word = name(value)
    if os.name != "nt" and not word.startswith("/"):
        if PureWindowsPath(word).drive:
            raise Wrong(f"is a Windows path, {word}; give the path as this machine sees it")
        word = word.replace("\\", "/")
    return Path(os.path.expanduser(word))


def path_or_empty(value: object) -> Path | None:
    return path(value) if text(value) else None


def paths(value: object) -> tuple[Path, ...]:
    """One alone needs no brackets."""
    words = value if isinstance(value, list) else [value]
    return tuple(dict.fromkeys(filter(None, map(path_or_empty, words))))


def addresses(value: object) -> tuple[str, ...]:
    words = [value] if isinstance(value, str) else value
    if not isinstance(words, list) or not words:
        raise Wrong('should list at least one address, like ["192.0.2.7", "10.1.0.0/16"]')
    return tuple(_address(text(word)) for word in words)


def _address(word: str) -> str:
    try:
        address = ip_interface(word)
    except ValueError:
        raise Wrong(f"should hold IP addresses or networks like 10.1.0.0/16, not {word!r}") from None
    # Guessing between the two would either lock a board out or trust its neighbours.
    if address.ip != address.network.network_address:
        raise Wrong(f'has {word!r}; did you mean "{address.ip}" alone, or all of "{address.network}"?')
    return word


def addresses_or_none(value: object) -> tuple[str, ...]:
    return () if value == [] else addresses(value)


def url_or_empty(value: object) -> str:
    """With its origin as a browser would send it, and no slash at the end."""
    if not (word := text(value)):
        return ""
    found = re.fullmatch(r"(https?://(?:[a-z0-9_.-]+|\[[0-9a-f:]+\])(?::[0-9]+)?)(/[^\s?#]*)?", word, re.I)
    if not found:
        raise Wrong(f'should be a web address like "https://example.org", not {word!r}')
    origin = found[1].lower()
    return origin.removesuffix(":443" if origin.startswith("https") else ":80") + (found[2] or "").rstrip("/")


def origins(value: object) -> tuple[str, ...]:
    sites = tuple(url_or_empty(name(word)) for word in (value if isinstance(value, list) else [value]))
    if page := next((site for site in sites if site.count("/") > 2), None):
        raise Wrong(f"should hold sites with no path{_guess('/'.join(page.split('/')[:3]))}")
    return sites
