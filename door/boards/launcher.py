"""This copy of Double Dealer, as a board must name it on a command line."""

import re
import shlex
from pathlib import PurePath
from typing import NamedTuple

from door.errors import Failure

SCRIPT_MARK = "Written by doubledealer setup."

_PLAIN = {False: re.compile(r"[\w/.+:=@-]+", re.ASCII), True: re.compile(r"[\w\\/.+:=@~-]+", re.ASCII)}


class Entry(NamedTuple):
    text: str
    script: str | None = None  # what must be in the launch script, if the entry uses one


class Launcher(NamedTuple):
    program: tuple[str, ...]
    flags: tuple[str, ...]  # --data and --config
    script: PurePath  # where a launch script goes, if one is needed
    windows: bool
    always_script: bool = False
    io: str | None = None  # "stdio" or "socket"; None leaves it to the board's module
    board_folder: PurePath | None = None
    command: str = "door"

    def at_logon(self) -> "Launcher":
        """The same, to run `waiting`, which has a launch script of its own."""
        return self._replace(command="waiting", script=self.script.with_stem(f"{self.script.stem}-waiting"))

    def is_plain(self, *words: str) -> bool:
        """No board or shell would split these words, or expand anything in them."""
        return all(_PLAIN[self.windows].fullmatch(word) for word in words)

    def quoted(self, *words: str) -> str:
        """For sh, or for cmd.exe."""
        return " ".join(map(self._quote, words))

    def _quote(self, word: str) -> str:
        if self.is_plain(word):
            return word
        if not self.windows:
            return shlex.quote(word)
        # A backslash before the closing quote would swallow it.
        return f'"{word}\\"' if word.endswith("\\") else f'"{word}"'

    def direct(self, arguments: str, longest: int) -> str | None:
        """The command line, unless it takes a launch script to get it past the board."""
        line = " ".join((*self.program, self.command, arguments, *self.flags))
        fits = len(line) <= longest and self.is_plain(*self.program, *self.flags)
        return line if fits and not self.always_script else None

    def launch_script(self, arguments: str | None = None) -> str:
        """It hands the command these arguments, or else its own."""
        program, flags = self.quoted(*self.program), self.quoted(*self.flags)
        if self.windows:
            program, flags = program.replace("%", "%%"), flags.replace("%", "%%")
            return f"@echo off\nrem {SCRIPT_MARK}\n{program} {self.command} {arguments or '%*'} {flags}\n"
        # With exec, the board's signals reach the door and no shell is left behind.
        arguments = arguments or '"$@"'
        return f"#!/bin/sh\n# {SCRIPT_MARK}\nexec {program} {self.command} {arguments} {flags}\n"

    def unusable_script(self, why: str) -> Failure:
        example = "C:\\doors\\dd.bat" if self.windows else "/opt/doors/dd.sh"
        return Failure(f"{self.script}: {why}; choose another place for it, such as --script {example}")
