"""Remakes the manual's pictures from a real call: `make pictures`, with ansilove installed."""

import subprocess
import tempfile
from pathlib import Path

from tests.games.screens import TOURS
from tests.support.program import ROOT, Install

WANTED = ("title", "demented-meld", "dallas-table", "dallas-ladder", "dallas-score-sheet", "dallas-review")


def draw(caller, path):
    """Ctrl-L has the door send the whole screen, and ansilove draws those very bytes."""
    before = len(caller.raw)
    with tempfile.NamedTemporaryFile(suffix=".ans") as file:
        file.write(caller.press("\x0c").raw[before:])
        file.flush()
        subprocess.run(["ansilove", "-q", "-o", path, file.name], check=True)


def main(wanted=WANTED, folder=ROOT / "docs" / "pictures"):
    folder.mkdir(exist_ok=True)
    for tour in TOURS:
        with tempfile.TemporaryDirectory() as scratch:
            install = Install(Path(scratch))
            try:
                for name, caller in tour(install):
                    if name in wanted:
                        draw(caller, folder / f"{name}.png")
            finally:
                install.close()


if __name__ == "__main__":
    main()
