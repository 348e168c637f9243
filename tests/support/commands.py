"""Runs a command in the test's own process."""

import io
import sys
from typing import NamedTuple

from door.cli import main


class Done(NamedTuple):
    code: int
    out: str
    err: str


class Commands:
    def __init__(self, capsys, monkeypatch):
        self._capsys, self._monkeypatch = capsys, monkeypatch

    def run(self, *words, data, clock, typed=None, piped=""):
        """`typed` comes from a terminal, and `piped` does not."""
        stdin = io.TextIOWrapper(io.BytesIO((piped if typed is None else typed).encode()))
        stdin.isatty = lambda: typed is not None
        self._monkeypatch.setattr(sys, "stdin", stdin)
        flags = ["--data", str(data)] if data else []
        return Done(main([*map(str, words), *flags], clock=clock), *self._capsys.readouterr())

    def said(self, *words, code=0, **options):
        """Its output or, where it is to fail, its complaint."""
        done = self.run(*words, **options)
        assert done.code == code, done
        return done.err if code else done.out
