"""Every screen, as an emulator sees it. After a deliberate change: UPDATE_SNAPSHOTS=1 make test"""

import os
from pathlib import Path

import pytest

from tests.games.screens import TOURS
from tests.support.terminal import HUES

FOLDER = Path(__file__).parent / "snapshots"


def snapshot(caller):
    """The text, then each cell's ink and background as a hexadecimal digit."""
    rows = [[caller.screen.buffer[y][x] for x in range(80)] for y in range(24)]
    inks = [
        "".join(" " if c.data == " " else f"{HUES.get(c.fg, 7) + 8 * c.bold:x}" for c in row) for row in rows
    ]
    backgrounds = ["".join(str(HUES.get(c.bg, 0) or " ") for c in row) for row in rows]
    return "".join(
        f"{line.rstrip()}\n" for part in (caller.lines, inks, backgrounds) for line in (*part, "=" * 79)
    )


@pytest.mark.parametrize("tour", TOURS)
def test_screens(install, tour):
    for name, caller in tour(install):
        path = FOLDER / f"{name}.txt"
        if os.environ.get("UPDATE_SNAPSHOTS"):
            path.write_text(snapshot(caller), encoding="utf-8")
        assert snapshot(caller) == path.read_text(encoding="utf-8"), name
