"""The .ans pictures: the sysop's own where there is a sound one, and otherwise ours."""

from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ansi.art import BadArt, read_art
from ansi.frame import Strip, gap, join
from door.errors import Failure
from door.log import log

_LARGEST_FILE = 2**20


class Picture(NamedTuple):
    path: Path  # ours. The sysop's has the same name.
    width: int  # a larger one is cut to fit
    height: int


@cache
def picture(wanted: Picture, folder: Path | None) -> tuple[Strip, ...]:
    """Centred in a block of exactly its size."""
    path, width, height = wanted
    rows = (folder and _sysops(path.stem, folder)) or read_art(path.read_bytes())
    margin = gap((width - rows[0].width) // 2)
    return tuple(join(margin, row).left(width) for row in (*rows, *[Strip()] * height)[:height])


def check(pictures: Iterable[Picture], folder: Path | None) -> None:
    """Raises Failure at the first of the sysop's pictures that would be passed over."""
    if folder:
        for each in pictures:
            _read(each.path.stem, folder)


def cuts(pictures: Iterable[Picture], folder: Path) -> Iterator[str]:
    """A sentence for each of the sysop's pictures that is larger than its place."""
    for path, width, height in pictures:
        if rows := _read(path.stem, folder):
            sizes = (("bottom", len(rows), height, "rows"), ("right", rows[0].width, width, "columns"))
            for side, size, room, unit in sizes:
                if size > room:
                    yield f"{path.name} is cut at the {side}: only its first {room} {unit} are shown."


def _sysops(name: str, folder: Path) -> tuple[Strip, ...] | None:
    try:
        return _read(name, folder)
    except Failure as failure:
        log.warning("%s", failure)
        return None


def _read(name: str, folder: Path) -> tuple[Strip, ...] | None:
    path = folder
    try:
        path = next((path for path in folder.iterdir() if path.name.lower() == f"{name}.ans"), folder)
        if not path.is_file():
            return None
        if path.stat().st_size > _LARGEST_FILE:
            raise BadArt("it is over 1 MiB")
        return read_art(path.read_bytes())
    except (OSError, BadArt) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise Failure(f"{path} cannot stand in for the built-in {name} picture: {cause}") from None
