"""The mailer's folders. They also hold the board's mail, so only files with our own names are touched."""

import os
import shutil
from contextlib import suppress
from hashlib import sha256
from itertools import count
from pathlib import Path

from door import files
from door.league import packets
from door.store.league import MOST_REFUSALS

REFUSED_FOLDER = "league-refused"  # in the data folder
_DRAFT = ".dd-league.partial"  # a mailer does not send a name that begins with a dot


def link_id(folder: Path) -> str:
    return sha256(os.fsencode(folder)).hexdigest()[:16]


def arrivals(inbound: Path) -> list[Path]:
    with os.scandir(inbound) as entries:
        ours = (each for each in entries if packets.FILE_NAME.fullmatch(each.name))
        return sorted(Path(each) for each in ours if each.is_file(follow_symlinks=False))


def read(path: Path) -> bytes:
    """No more than it takes to tell that it is over the limit."""
    with path.open("rb") as file:
        return file.read(min(os.fstat(file.fileno()).st_size, packets.MOST_BYTES) + 1)


def send(folder: Path, content: bytes) -> None:
    """The mailer sees all of it or none. One sync runs at a time, so a killed one's draft is written over."""
    for attempt in count():
        target = folder / packets.file_name(content, attempt)
        try:
            if read(target) == content:
                return
        except FileNotFoundError:
            break
    draft = folder / _DRAFT
    draft.unlink(missing_ok=True)
    with draft.open("xb") as file:
        files.fit(file.fileno(), folder)
        file.write(content)
    files.put_in_place(draft, target)


def set_aside(path: Path, data: Path) -> None:
    """Only the latest are kept."""
    folder = data / REFUSED_FOLDER
    files.make_folder(folder)
    shutil.move(path, folder / path.name)
    with suppress(OSError):
        for old in sorted(arrivals(folder), key=lambda each: each.stat().st_ctime_ns)[:-MOST_REFUSALS]:
            old.unlink()
