import io
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pytest

from door.cli import main
from tests.support.saves import sign_in, write


class Done(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def run(install, capsys, monkeypatch):
    """A command in this process. With `typed`, standard input is a terminal."""

    def run(*words, typed=None, data=install.data):
        stdin = io.TextIOWrapper(io.BytesIO((typed or "").encode()))
        stdin.isatty = lambda: typed is not None
        monkeypatch.setattr(sys, "stdin", stdin)
        flags = ["--data", str(data)] if data else []
        return Done(main([*map(str, words), *flags], clock=install.clock), *capsys.readouterr())

    return run


@pytest.fixture
def used(install):
    """An install that Ace has called."""
    write(install, sign_in)
    return install


@pytest.fixture
def public():
    """A folder of root's that any account may enter, as /var/lib is."""
    with TemporaryDirectory() as name:
        os.chmod(name, 0o755)
        yield Path(name)
