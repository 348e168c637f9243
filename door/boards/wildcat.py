"""Wildcat!: a DOS board, whose nodes give their COM port and number in the environment."""

import sys
from pathlib import Path

from door.boards.dos import BATCH_NAME, DRIVE, NODE, Door

DOOR = Door(
    "%WCPORTID% %WCNODEID%",
    f"""\
In MAKEWILD, add a multi-user door. Copy our batch file to Wildcat!'s batch folder under that
   door's number. For door 1, in DOSBox:

       COPY {DRIVE}:\\{BATCH_NAME} C:\\WILDCAT\\BATCH\\DOOR1.BAT""",
)


def drop_file(folder: Path | None) -> Path:
    """`folder` is Wildcat!'s, as this machine sees it."""
    folder = folder or Path("C:\\WILDCAT" if sys.platform == "win32" else "/wildcat")
    return folder / "WCWORK" / f"NODE{NODE}" / "DOOR.SYS"
