"""Making files that last through a power cut, and that serve the board's account whoever made them."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

STORE_NAME = "doubledealer.db"
BACKUPS_NAME = "backups"  # the daily ones' folder, unless the settings name another
PRIVATE = 0o660  # less the umask: the store holds password hashes, and the log addresses


def make_folder(folder: Path) -> None:
    """With any parents that it lacks. Each gets the owner of the one above."""
    if folder.is_dir():
        return
    make_folder(folder.parent)
    folder.mkdir(exist_ok=True)
    if sys.platform != "win32":
        with suppress(OSError):
            os.chown(folder, *owner_of(folder.parent), follow_symlinks=False)
            if _is_shared(folder.parent):
                folder.chmod(folder.parent.stat().st_mode & 0o2777)
    flush_folder(folder.parent)


def create(path: Path, store: Path) -> bool:
    """Make an empty file with the mode of `store`, unless there is one. Returns whether it is new."""
    try:
        # Only a new file may be opened: closing any descriptor drops this process's SQLite locks on it.
        made = os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, PRIVATE)
    except FileExistsError:
        return False
    fit(made, path.parent, store)
    os.close(made)
    return True


def fit(descriptor: int, folder: Path, store: Path | None = None) -> None:
    """Give an open file the folder's owner and the store's mode, as far as this user may."""
    if sys.platform == "win32":
        return
    with suppress(OSError):
        if store and store.exists() and not os.path.samestat(store.stat(), os.fstat(descriptor)):
            os.fchmod(descriptor, store.stat().st_mode & 0o666)
        elif store and _is_shared(folder):
            os.fchmod(descriptor, PRIVATE)
        elif store:
            os.fchmod(descriptor, os.fstat(descriptor).st_mode & PRIVATE)
    with suppress(OSError):
        user, group = owner_of(folder)
        os.fchown(descriptor, user if os.geteuid() == 0 else -1, group)


def owner_of(folder: Path) -> tuple[int, int]:
    """In a folder of root's that others may write to, the board's account is the one that has the store."""
    found = folder.stat()
    if found.st_uid == 0 and (folder / STORE_NAME).exists():
        found = (folder / STORE_NAME).stat()
    return found.st_uid, found.st_gid


def _is_shared(folder: Path) -> bool:
    """As `chmod 2770` leaves it, for a board and a server that run as different users."""
    return folder.stat().st_mode & 0o2020 == 0o2020


def flush_folder(folder: Path) -> None:
    """Or a power cut could undo a new name in it. Windows, and some network disks, have no way to ask."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def put_in_place(draft: Path, target: Path) -> None:
    """After a power cut, `target` is the old file or all of the new one. After this returns, the new."""
    with draft.open("r+b") as file:
        os.fsync(file.fileno())
    draft.replace(target)
    flush_folder(target.parent)


@contextmanager
def replacing(
    target: Path, mode: int = 0o666, store: Path | None = None, *, flush: bool = True
) -> Iterator[Path]:
    """An empty draft to fill, which becomes `target` unless the block raises.

    It has the folder's owner, and the mode of `store` if that is given, or else `mode` less the umask.
    Without `flush`, a power cut may leave it empty.
    """
    draft = target.parent / f".dd-{os.urandom(8).hex()}.partial"
    made = os.open(draft, os.O_CREAT | os.O_EXCL | os.O_WRONLY, PRIVATE if store else mode)
    fit(made, target.parent, store)
    os.close(made)
    try:
        yield draft
        if flush:
            put_in_place(draft, target)
        else:
            draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()


def write_whole(
    target: Path, content: bytes, mode: int = 0o666, store: Path | None = None, *, flush: bool = True
) -> None:
    """Makes the folder if need be. Raises OSError."""
    make_folder(target.parent)
    with replacing(target, mode, store, flush=flush) as draft:
        draft.write_bytes(content)
