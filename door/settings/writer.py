"""Settings as a commented file that loads back to the same settings."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from textwrap import wrap
from typing import Any

from door.settings.keys import TABLES, Key, Section
from door.settings.model import Settings

_HEADER = (
    "Double Dealer's settings. Keep this file as doubledealer.toml in the data folder, or name it with"
    " --config. Any key may be left out. A relative path starts from this file's folder; a path with"
    " backslashes goes in single quotes."
)


def as_toml(settings: Settings, ascii_only: bool = False) -> str:
    lines = _comment(_HEADER)
    for name, table in TABLES.items():
        lines += _section(name, table, getattr(settings, name), ascii_only)
    return "\n".join(lines) + "\n"


def relative_to(folder: Path, value: Any) -> Any:
    """Settings, or a part of them, with paths that stay right when `folder` is moved or copied."""
    if isinstance(value, tuple):
        parts = (relative_to(folder, each) for each in value)
        return value._make(parts) if hasattr(value, "_make") else tuple(parts)
    if isinstance(value, Path) and value.is_relative_to(folder):
        inner = value.relative_to(folder)
        return value if str(inner).startswith("~") else inner  # which would be read as a home folder
    return value


def _section(dotted: str, table: Section, value: Any, ascii_only: bool) -> Iterator[str]:
    yield ""
    yield from _comment(table.comment)
    if table.example is None:
        yield f"[{dotted}]"
        yield from _keys(dotted, table, value._asdict(), ascii_only)
    elif not value:
        example = [f"[[{dotted}]]", *_keys(dotted, table, table.example, ascii_only)]
        yield from (f"# {line}" for line in example)
    else:
        for position, entry in enumerate(value):
            if position:
                yield ""
            yield f"[[{dotted}]]"
            yield from _keys(dotted, table, entry._asdict(), ascii_only)


def _keys(dotted: str, table: Section, fields: Mapping[str, object], ascii_only: bool) -> Iterator[str]:
    for name, key in table.keys.items():
        if isinstance(key, Key):
            yield from _comment(key.comment)
            yield f"{name} = {toml_value(fields[name], ascii_only)}"
    # Inner tables go last: a key after one would belong to it.
    for name, key in table.keys.items():
        if isinstance(key, Section):
            yield from _section(f"{dotted}.{name}", key, fields[name], ascii_only)


def _comment(text: str) -> list[str]:
    return [f"# {line}" for line in wrap(text, 74)]


def toml_value(value: object, ascii_only: bool = False) -> str:
    if isinstance(value, int):
        return str(value).lower()
    if isinstance(value, tuple):
        return f"[{', '.join(toml_value(item, ascii_only) for item in value)}]"
    text = "" if value is None else str(value)
    if "\\" in text and "'" not in text and text.isascii() and text.isprintable():
        return f"'{text}'"
    return f'"{"".join(_escaped(char, ascii_only) for char in text)}"'


def _escaped(char: str, ascii_only: bool) -> str:
    if char in '"\\':
        return f"\\{char}"
    if char.isprintable() and (char.isascii() or not ascii_only):
        return char
    return f"\\u{ord(char):04X}" if ord(char) < 0x10000 else f"\\U{ord(char):08X}"
