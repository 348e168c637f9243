"""A caller's terminal: pyte, on the far end of a real socket, pty or pipe."""

import codecs
import os
import re
import select
import socket
import struct
import time
from contextlib import suppress
from functools import cache
from typing import ClassVar

import pyte
from wcwidth import wcwidth

from tests.support.processes import falls_quiet

PATIENCE = 30  # seconds; only a failing test waits this long
PROMPT, KEYS, STATUS = 21, 22, 23
UP, DOWN, RIGHT, LEFT, ESC = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\x1b"

HUES = {
    name: i for i, name in enumerate(["black", "red", "green", "brown", "blue", "magenta", "cyan", "white"])
}

IAC, DONT, DO, WONT, WILL, SB, SE = (bytes([code]) for code in (255, 254, 253, 252, 251, 250, 240))
TTYPE, NAWS = b"\x18", b"\x1f"
_COMMAND = re.compile(rb"\xff(?:[\xfb-\xfe].|\xfa.*?\xff\xf0|[^\xfa-\xfe])", re.DOTALL)


class _Cells(dict):
    """The cell of each character, in one style."""

    def __init__(self, style):
        self.style = style

    def __missing__(self, char):
        return self.setdefault(char, self.style._replace(data=char))


_cells = cache(_Cells)
_narrow = cache(lambda text: all(wcwidth(char) == 1 for char in text))


class Screen(pyte.Screen):
    """pyte's, with short cuts for what is commonest: it would otherwise cost more than the program."""

    _styles: ClassVar = {}

    def __init__(self, columns, lines):
        self._rows = {}
        super().__init__(columns, lines)

    def draw(self, data):
        cursor, text = self.cursor, data.translate(self.g1_charset if self.charset else self.g0_charset)
        end = cursor.x + len(text)
        if end > self.columns or pyte.modes.IRM in self.mode or not _narrow(text):
            return super().draw(data)
        cells = map(_cells(cursor.attrs).__getitem__, text)
        self.buffer[cursor.y].update(zip(range(cursor.x, end), cells, strict=True))
        cursor.x = end
        self.dirty.add(cursor.y)
        return None

    def select_graphic_rendition(self, *attrs):
        change = self.cursor.attrs, attrs
        if change not in self._styles:
            super().select_graphic_rendition(*attrs)
            self._styles[change] = self.cursor.attrs
        self.cursor.attrs = self._styles[change]

    def row(self, y):
        if y in self.dirty or y not in self._rows:
            self.dirty.discard(y)
            row = self.buffer[y]
            self._rows[y] = "".join([row[x].data for x in range(self.columns)]).rstrip()
        return self._rows[y]


class Terminal:
    def __init__(self, reader, writer=None, encoding="cp437", size=(80, 24), answers=True):
        self.reader = reader
        self.writer = reader if writer is None else writer
        self.encoding = encoding
        self.raw = b""  # all that came, less telnet commands
        self.ended = False
        self.speakers = []  # the processes that its output comes from, where they are known
        self.screen = Screen(*size)
        if answers:
            self.screen.write_process_input = self.send
        self._stream = pyte.Stream(self.screen)
        self._decoder = codecs.getincrementaldecoder(encoding)("replace")

    @property
    def lines(self):
        return [self.screen.row(y) for y in range(self.screen.lines)]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def prompt(self):
        return self.screen.row(self._top + PROMPT).strip()

    @property
    def _top(self):
        """The door centres its screen in a larger window."""
        return max(0, (self.screen.lines - 24) // 2)

    def send(self, keys):
        data = keys if isinstance(keys, bytes) else keys.encode(self.encoding)
        while data:
            data = data[os.write(self.writer, data) :]

    def read(self, seconds):
        """Take what comes within this time. Returns whether anything did."""
        if self.ended or not self._has_more(seconds):
            return False
        try:
            data = os.read(self.reader, 65536)
        except OSError:
            data = b""
        self.ended = not data
        data = self._without_commands(data)
        self.raw += data
        self._stream.feed(self._decoder.decode(data).replace("\x03", "♥"))
        return not self.ended

    def until(self, condition, what="the condition"):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert not self.ended, f"the line closed before {what}:\n{self.text}"
            assert time.monotonic() < deadline, f"gave up waiting for {what}:\n{self.text}"
            self.read(0.1)
        while self.read(0):
            pass
        return self

    def expect(self, pattern):
        """Wait for text on the screen, and for the rest of the update that brought it."""
        return self.until(lambda: re.search(pattern, self.text) and self.at_rest(), repr(pattern))

    def press(self, keys, pattern=None):
        """Send keys, and wait for this text or else for any update."""
        before = len(self.raw)
        self.send(keys)
        self.until(lambda: len(self.raw) > before and self.at_rest(), f"an answer to {keys!r}")
        return self.expect(pattern) if pattern else self

    def until_closed(self):
        """If its last words ask for a key, one is pressed."""
        self.until(lambda: self.ended or re.search(r"Press\s+a\s+key\.\s*$", self.text), "the line closed")
        if not self.ended:
            with suppress(OSError):
                self.send("\r")
        return self.until(lambda: self.ended, "the line closed")

    def close(self):
        for fd in {self.reader, self.writer} - {None}:
            os.close(fd)
        self.reader = self.writer = None
        self.ended = True

    def at_rest(self):
        """Whether the update has come whole: on a full screen, the cursor is a space past the prompt."""
        screen, cursor = self.screen, self.screen.cursor
        if screen.lines > STATUS and cursor.y == self._top + PROMPT:
            typed = self.screen.row(cursor.y)
            if typed.endswith(("?", ".", ":", "!")) and cursor.x == len(typed) + 1:
                return True
        elif cursor.attrs.bg != "default" or screen.buffer[STATUS][0].bg == "blue":
            return False
        return self.ended or falls_quiet(self.speakers, self._has_more)

    def _has_more(self, seconds):
        return bool(select.select([self.reader], [], [], seconds)[0])

    def _without_commands(self, data):
        return data


class SocketTerminal(Terminal):
    def __init__(self, sock, **options):
        sock.setblocking(True)
        self.socket = sock
        super().__init__(sock.fileno(), **options)

    def close(self):
        self.socket.close()
        self.ended = True

    def reset(self):
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        self.close()


class TelnetTerminal(SocketTerminal):
    """Gives its name and size when asked. With `name=None` it answers nothing, like netcat."""

    def __init__(self, sock, name="ansi", **options):
        super().__init__(sock, **options)
        self.name = name
        self.commands = []
        self._held = b""

    def report_size(self, columns, rows):
        self.send(IAC + SB + NAWS + struct.pack("!HH", columns, rows).replace(IAC, IAC + IAC) + IAC + SE)

    def _without_commands(self, data):
        data, self._held = self._held + data, b""
        text = _COMMAND.sub(self._obey, data)
        if IAC in text:
            text, self._held = text[: text.index(IAC)], text[text.index(IAC) :]
        return text

    def _obey(self, match):
        command = match[0]
        self.commands.append(command)
        try:
            self._answer(command[1:2], command[2:3])
        except OSError:
            self.name = None  # the server has hung up, and its last words are still to be read
        return b""

    def _answer(self, verb, option):
        if self.name is None:
            return
        if verb == SB:
            self.send(IAC + SB + TTYPE + b"\0" + self.name.encode() + IAC + SE)
        elif verb in (DO, WILL):
            self.send(IAC + (WILL if verb == DO else DO) + option)
            if option == NAWS:
                self.report_size(self.screen.columns, self.screen.lines)
