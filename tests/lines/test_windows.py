"""The Windows console, over a stand-in for kernel32 that gives the key events which Windows documents."""

import ctypes
import runpy
import struct
import sys
from types import SimpleNamespace

import pytest

from ansi.keys import DELETE, HOME, UP, KeyDecoder
from tests.support.program import ROOT


class Kernel:
    def __init__(self):
        self.mode, self.events = 0x1F7, []

    def GetConsoleMode(self, handle, mode):
        mode.contents.value = self.mode

    def SetConsoleMode(self, handle, mode):
        self.mode = mode

    def ReadConsoleInputW(self, handle, record, most, count):
        if not self.events:
            return 0
        record.raw = self.events.pop(0)
        return 1


def event(char="\0", key=0, down=True, repeats=1, kind=1):
    return struct.pack("<HHiHHHHI", kind, 0, down, repeats, key, 0, ord(char), 0)


@pytest.fixture
def kernel():
    return Kernel()


@pytest.fixture
def console(kernel, monkeypatch):
    with monkeypatch.context() as windows:
        windows.setattr("colorama.just_fix_windows_console", lambda: None)
        windows.setattr(ctypes, "WinDLL", lambda name: kernel, raising=False)
        windows.setitem(sys.modules, "msvcrt", SimpleNamespace(get_osfhandle=lambda fd: 3))
        windows.setattr(sys, "platform", "win32")
        return runpy.run_path(ROOT / "door/lines/windows.py")["Console"]()


@pytest.mark.parametrize(
    ("events", "keys"),
    [
        ([event("à", 0x30), event("à", 0x30, down=False), event(key=0x10), event("H", 0x48)], ["à", "H"]),
        ([event(key=0x26, repeats=2), event(key=0x24), event(key=0x2E)], [UP, UP, HOME, DELETE]),
        ([event("\ud83d"), event("\ud83d", down=False), event("\ude00")], ["😀"]),
        ([event(key=0x12), event("é", 0x12, down=False)], ["é"]),
        ([event("x", kind=2), event(key=0x70)], []),
    ],
)
def test_text_and_special_keys_are_told_apart(kernel, console, events, keys):
    kernel.events = list(events)
    assert KeyDecoder("utf-8").feed(b"".join(iter(console.read, b""))) == keys


def test_ctrl_c_is_a_key_only_during_the_call(kernel, console):
    with console.raw():
        assert kernel.mode == 0x1F6
    assert kernel.mode == 0x1F7
