"""The help and the pictures: the door's own, and those in each game's package."""

from pathlib import Path

from ansi.frame import WIDTH
from door.matches.kind import Games, for_tables
from door.ui.art import Picture

_OURS = Path(__file__).parents[1]
_SIZES = {"title": (WIDTH, 20), "menu": (WIDTH, 6), "win": (WIDTH, 9)}
_HEADING = (WIDTH, 9)


def pictures(games: Games) -> dict[str, Picture]:
    """By the name under which a sysop replaces one."""
    folders = [
        (_OURS, _SIZES),
        *((kind.folder, {kind.key: _HEADING, **kind.pictures}) for kind in games.values()),
    ]
    return {
        name: Picture(folder / "art" / f"{name}.ans", *size)
        for folder, sizes in folders
        for name, size in sizes.items()
    }


def help_books(games: Games) -> dict[str, list[Path]]:
    """The files that can be leafed through from each topic."""
    general, dailies, tables = (_OURS / "help" / f"{name}.txt" for name in ("general", "dailies", "tables"))
    own = {kind.key: kind.folder / "help.txt" for kind in games.values()}
    return {
        "general": [general, dailies, *own.values(), tables],
        "tables": [tables, *(own[kind.key] for kind in for_tables(games))],
        "sysop": [_OURS / "help" / "sysop.txt"],
        **{key: [path] for key, path in own.items()},
    }
