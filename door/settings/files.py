"""Finding and opening the settings file."""

import os
import stat
from pathlib import Path

from door.errors import BAD_SETTINGS, Failure
from door.settings.model import Settings
from door.settings.values import Wrong

FILE_NAME = "doubledealer.toml"
_MAX_BYTES = 2**20


def settings_path(data: Path, config: Path | None) -> Path:
    """The file under the name that an editor has given it, or else where it would be.

    Notepad adds ".txt" and hides that it has, whereupon people add ".toml" again. DOS uses capitals.
    """
    path = Path(os.path.expanduser(config)).absolute() if config else data / FILE_NAME
    names = {path.name.lower() + added for added in ("", ".txt", ".toml")}
    try:
        found = sorted(name for name in os.listdir(path.parent) if name.lower() in names)
    except OSError:
        return path  # reading it will say why
    if len(found) > 1:
        cure = f"keep the right one, as {path.name}"
        raise Failure(f"{path.parent}: both {found[0]} and {found[1]} are settings; {cure}", BAD_SETTINGS)
    return path.with_name(found[0]) if found else path


def load(data: Path, config: Path | None = None) -> Settings:
    """Read `config`, which must exist, or else the data folder's own file if there is one."""
    path = settings_path(data, config)
    if not config and not os.path.lexists(path):
        return Settings(data)
    content = _content(path)
    # Only now: a door with no settings file should not pay for this import.
    from door.settings.reader import read_settings

    try:
        return read_settings(content, path.parent, data)
    except Wrong as wrong:
        raise Failure(f"{path}: {wrong}", BAD_SETTINGS) from None


def _content(path: Path) -> bytes:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            cause = "a folder, pipe or device, not a settings file"
        elif status.st_size > _MAX_BYTES:
            cause = "over 1 MiB, far too large for a settings file"
        else:
            return path.read_bytes()
    except FileNotFoundError:
        cause = "no such settings file; `doubledealer config --write` makes one to start from"
    except OSError as error:
        cause = f"cannot be read: {error.strerror}"
    raise Failure(f"{path}: {cause}", BAD_SETTINGS)
