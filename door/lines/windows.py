"""Standard input and output on Windows: binary pipes, or the console."""

import codecs
import ctypes
import os
import struct
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import wintypes

assert sys.platform == "win32"

import msvcrt  # noqa: E402

# An INPUT_RECORD that holds a key: its kind, whether it is down, its repeats, its virtual key and its text.
_RECORD = struct.Struct("<H2xiHH2x2s4x")
_KEY_EVENT = 1
_ALT = 0x12  # a character spelt on the keypad comes when Alt is let go
_NO_TEXT = b"\0\0"
_SPECIAL_KEYS = {0x23: "F", 0x24: "H", 0x25: "D", 0x26: "A", 0x27: "C", 0x28: "B", 0x2E: "3~"}
_PROCESSED_INPUT = 0x0001  # Ctrl-C is a signal, and no key


class Console:
    """Speaks UTF-8, whatever the console's code page.

    It reads key events, since `msvcrt.getwch` gives the same for "àH" as for the up arrow.
    """

    def __init__(self) -> None:
        from colorama import just_fix_windows_console

        just_fix_windows_console()
        self._kernel = ctypes.WinDLL("kernel32")
        self._input = wintypes.HANDLE(msvcrt.get_osfhandle(0))
        self._text = codecs.getincrementaldecoder("utf-16-le")("replace")  # an emoji is two events

    @contextmanager
    def raw(self) -> Iterator["Console"]:
        mode = wintypes.DWORD()
        self._kernel.GetConsoleMode(self._input, ctypes.pointer(mode))
        self._kernel.SetConsoleMode(self._input, mode.value & ~_PROCESSED_INPUT)
        try:
            yield self
        finally:
            self._kernel.SetConsoleMode(self._input, mode.value)

    def read(self) -> bytes:
        record, count = ctypes.create_string_buffer(_RECORD.size), wintypes.DWORD()
        while self._kernel.ReadConsoleInputW(self._input, record, 1, ctypes.pointer(count)):
            if typed := self._typed(*_RECORD.unpack(record.raw)):
                return typed.encode()
        return b""

    def _typed(self, kind: int, down: int, repeats: int, key: int, text: bytes) -> str:
        if kind != _KEY_EVENT or not (down or key == _ALT):
            return ""
        if text != _NO_TEXT:
            return self._text.decode(text) * repeats
        return f"\x1b[{_SPECIAL_KEYS[key]}" * repeats if key in _SPECIAL_KEYS else ""

    def write(self, data: bytes) -> None:
        sys.stdout.write(data.decode(errors="replace"))
        sys.stdout.flush()


def make_stdio_binary() -> None:
    for fd in (0, 1):
        msvcrt.setmode(fd, os.O_BINARY)
