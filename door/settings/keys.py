"""The file's tables and keys, as model.py declares them."""

from collections.abc import Mapping
from typing import Any, NamedTuple, get_args, get_type_hints

from door.settings.model import Settings
from door.settings.values import Check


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


def _declared(model: type) -> dict[str, Key | Section]:
    keys: dict[str, Key | Section] = {}
    for name, hint in get_type_hints(model, include_extras=True).items():
        match get_args(hint):
            case (table, str(comment)):
                keys[name] = Section(table, comment, _declared(table))
            case (_, str(comment), example):
                keys[name] = Section(type(example), comment, _declared(type(example)), example._asdict())
            case (_, check, str(comment)):
                keys[name] = Key(check, comment)
    return keys


TABLES = {name: table for name, table in _declared(Settings).items() if isinstance(table, Section)}
