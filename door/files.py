"""Writing a file so that a reader finds the old one or the new, never half of either."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def replacing(target: Path, mode: int = 0o666) -> Iterator[Path]:
    """An empty draft to fill, which becomes `target` unless the block raises. The umask trims `mode`."""
    draft = target.parent / f".dd-{os.urandom(8).hex()}.partial"
    draft.touch(mode, exist_ok=False)
    try:
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())  # or a power cut could keep the new name and lose the contents
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()


def write_whole(target: Path, content: bytes, mode: int = 0o666) -> None:
    """Makes the folder if need be. Raises OSError."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with replacing(target, mode) as draft:
        draft.write_bytes(content)
