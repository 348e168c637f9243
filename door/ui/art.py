"""The .ans pictures: the sysop's own where there is a sound one, and otherwise ours."""

from functools import cache
from pathlib import Path

from ansi.art import BadArt, read_art
from ansi.frame import WIDTH, Strip, gap, join
from door.errors import Failure
from door.log import log

# Columns and rows. A larger picture is cut to fit.
SIZES = {
    "title": (WIDTH, 20),
    "menu": (WIDTH, 6),
    "demented": (WIDTH, 9),
    "dallas": (WIDTH, 9),
    "win": (WIDTH, 9),
    "meld": (24, 5),
    "deal": (50, 7),
    "theft": (50, 7),
    "jr": (50, 7),
}
_OURS = Path(__file__).parents[1] / "art"
_LARGEST_FILE = 64 * 1024


@cache
def picture(name: str, folder: Path | None) -> tuple[Strip, ...]:
    """Centred in a block of exactly its size in SIZES."""
    rows = (folder and _sysops(name, folder)) or read_art((_OURS / f"{name}.ans").read_bytes())
    width, height = SIZES[name]
    margin = gap((width - rows[0].width) // 2)
    return tuple(join(margin, row).left(width) for row in (*rows, *[Strip()] * height)[:height])


def check(folder: Path | None) -> None:
    """Raises Failure at the first of the sysop's pictures that would be passed over."""
    if folder:
        for name in SIZES:
            _read(name, folder)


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
            raise BadArt("it is over 64 KiB")
        return read_art(path.read_bytes())
    except (OSError, BadArt) as error:
        raise Failure(f"{path} cannot stand in for the built-in {name} picture: {error}") from None
