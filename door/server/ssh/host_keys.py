"""The keys by which callers know this server. They are made once."""

from pathlib import Path
from typing import Any

import asyncssh

from door.errors import NO_LINE, Failure
from door.files import write_whole

# RSA is for older BBS terminals, which have nothing else.
_KINDS: dict[str, dict[str, Any]] = {"ed25519": {}, "rsa": {"key_size": 3072}}


def host_keys(data: Path) -> list[asyncssh.SSHKey]:
    return [_load(data / f"ssh_host_{kind}_key", kind) for kind in _KINDS]


def _load(path: Path, kind: str) -> asyncssh.SSHKey:
    try:
        if not path.exists():
            made = asyncssh.generate_private_key(f"ssh-{kind}", **_KINDS[kind])
            write_whole(path, made.export_private_key(), 0o600)
        return asyncssh.read_private_key(path)
    except (OSError, asyncssh.KeyImportError) as error:
        # Never replaced unasked: every caller's client would warn of an impostor.
        raise Failure(f"cannot use the host key {path}: {error}", NO_LINE) from None
