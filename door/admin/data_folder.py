"""The data folder: making it so that the board's account can use it, and finding who cannot."""

import os
import stat
import sys
from pathlib import Path

from door.admin.install import Install
from door.errors import Failure
from door.files import make_folder
from door.store import database

ROOT = 0


def prepare(install: Install, board_folder: Path | None = None) -> list[str]:
    """Make the folder and the store, where they are missing. Returns what the sysop should know."""
    data, notes = install.settings.data, []
    database.refuse_if_lost(install.store_path)
    try:
        if not data.is_dir():
            make_folder(data)
            _hand_to_board(data, board_folder)
        if install.store_path.exists():
            notes.append(f"The store is {install.store_path}")
        elif _store_would_be_the_boards(data):
            with database.explained(install.store_path):
                database.connect(install.store_path, write=True).close()
            notes.append(f"Made the store {install.store_path}")
        else:
            notes.append(f"The first call will make the store, so that it is the board's, in {data}")
    except PermissionError:
        notes.append(f"This account may not make {data}, so the first call will try.")
    except OSError as error:
        raise Failure(f"{data}: the data folder cannot be made: {error.strerror}") from None
    notes.append(_who_can_use(data))
    if environment := environment_around(data):
        notes.append(
            f"Warning: the data folder {data} is inside the Python environment {environment}."
            " Rebuilding that, as `python3 -m venv --clear` does, would delete every player and score."
            " With nobody on, move the data folder outside it, and run setup again with the new --data."
        )
    return notes


def _hand_to_board(data: Path, board_folder: Path | None) -> None:
    """A new folder has its parent's owner. If that is root, go by who owns the board, or this program."""
    if sys.platform == "win32" or data.stat().st_uid != ROOT:
        return
    for sign in (board_folder, Path(sys.prefix)):
        if sign and sign.exists() and (found := sign.stat()).st_uid != ROOT:
            if not closed_above(data, found.st_uid):
                os.chown(data, found.st_uid, found.st_gid, follow_symlinks=False)
            return


def _store_would_be_the_boards(data: Path) -> bool:
    """A new store is its maker's, or when root makes it the folder's owner's."""
    if sys.platform == "win32":
        return True
    found = data.stat()
    shared_by_root = found.st_uid == ROOT and found.st_mode & (stat.S_IWGRP | stat.S_IWOTH)
    return os.geteuid() in (ROOT, found.st_uid) and not shared_by_root


def _who_can_use(data: Path) -> str:
    must = f"The board's account must be able to write in {data}"
    if sys.platform == "win32" or not os.path.isdir(data):
        return must
    owner = account(data.stat().st_uid)
    if data.stat().st_mode & stat.S_IWOTH or not _store_would_be_the_boards(data):
        return must
    return f"{must}, which is {owner}'s. If the board runs as another account, run setup as that one."


def environment_around(data: Path) -> Path | None:
    """The Python environment that the folder is in, and would be deleted with."""
    real = data.resolve()
    return next((each for each in (real, *real.parents) if os.path.exists(each / "pyvenv.cfg")), None)


def account(uid: int) -> str:
    if sys.platform != "win32":
        import pwd

        try:
            return pwd.getpwuid(uid).pw_name
        except KeyError:
            pass
    return str(uid)


def may(uid: int, path: Path, wanted: int) -> bool:
    """Whether the owners and mode of `path` give that account all of `wanted`, such as os.R_OK | os.W_OK."""
    found = path.stat()
    if sys.platform == "win32" or uid == ROOT:
        return True
    import pwd

    try:
        entry = pwd.getpwuid(uid)
        groups = os.getgrouplist(entry.pw_name, entry.pw_gid)
    except KeyError:
        groups = []
    shift = 6 if found.st_uid == uid else 3 if found.st_gid in groups else 0
    return found.st_mode >> shift & wanted == wanted


def closed_above(data: Path, uid: int) -> Path | None:
    """A folder on the way to `data` that the account may not enter."""
    return next((each for each in reversed(data.resolve().parents) if not may(uid, each, os.X_OK)), None)
