"""Builds a release in a folder: `python -m tests.release [FOLDER]`."""

import subprocess
import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from door.manual import ROOT, pages
from door.manual.plain import as_text
from door.version import VERSION

WHEEL = f"doubledealer-{VERSION}-py3-none-any.whl"
ARCHIVE = f"ddeal{VERSION.replace('.', '')}.zip"  # a DOS board's file list takes eight letters
BRACKETS = "Once it is installed, `doubledealer manual room` shows the page marked [room].\n\n"


def texts():
    description = Path(__file__).with_name("FILE_ID.DIZ").read_text("ascii").format(version=VERSION)
    guide, changes = (
        BRACKETS + as_text(pages()[name].read_text("utf-8"), 79, "cp437") for name in ("guide", "changelog")
    )
    files = {"FILE_ID.DIZ": description, "SYSOP.TXT": guide, "CHANGES.TXT": changes}
    return {name: text.replace("\n", "\r\n").encode("cp437") for name, text in files.items()}


def release(folder):
    # This builds the wheel from the source package, so a file that is missing from that is missed.
    subprocess.run([sys.executable, "-m", "build", "--quiet", "--outdir", folder, ROOT], check=True)
    with ZipFile(folder / ARCHIVE, "w", ZIP_DEFLATED) as archive:
        for name, content in texts().items():
            archive.writestr(name, content)
        archive.write(folder / WHEEL, WHEEL)
    return folder / ARCHIVE


if __name__ == "__main__":
    print(release(Path(sys.argv[1]) if sys.argv[1:] else ROOT / "dist"))
