"""Standard input and output on Windows: binary pipes, or the console."""

import os
import sys

assert sys.platform == "win32"

import msvcrt  # noqa: E402

_ARROWS = {"H": "\x1b[A", "P": "\x1b[B", "M": "\x1b[C", "K": "\x1b[D"}
_NO_CONSOLE = "\uffff"


class Console:
    """Speaks UTF-8, whatever the console's code page."""

    def __init__(self) -> None:
        from colorama import just_fix_windows_console

        just_fix_windows_console()

    def read(self) -> bytes:
        while True:
            char = msvcrt.getwch()
            if char == _NO_CONSOLE:
                return b""
            if char in "\0\xe0":
                char = _ARROWS.get(msvcrt.getwch(), "")
            if data := char.encode(errors="ignore"):
                return data

    def write(self, data: bytes) -> None:
        sys.stdout.write(data.decode(errors="replace"))
        sys.stdout.flush()


def make_stdio_binary() -> None:
    for fd in (0, 1):
        msvcrt.setmode(fd, os.O_BINARY)
