"""A caller's terminal: pyte, on the far end of a real socket, pty or pipe."""

import codecs
import os
import re
import select
import socket
import struct
from contextlib import suppress
from functools import cache
from time import monotonic
from typing import ClassVar

import pyte
from wcwidth import wcwidth

from tests.support.processes import falls_quiet

PATIENCE = 30  # seconds; only a failing test waits this long
_SILENCE_SECONDS = 0.025
_HURRIED_SECONDS = 1.5  # of a wait, so that what comes minutes late still fails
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


@cache
def _numbers(parameters):
    return [int(each or 0) for each in parameters.split(";")]


class _Stream(pyte.Stream):
    """pyte's, which takes a code a character at a time: the commonest are taken whole."""

    _CODE = r"\x1b\[((?:[0-9]{0,3};)*[0-9]{0,3})([mHCK])"
    _PIECE = re.compile(f"{_CODE}|({pyte.Stream._text_pattern.pattern})|(.)", re.DOTALL)

    def feed(self, data):
        screen = self.listener
        for piece in self._PIECE.finditer(data):
            parameters, code, text, other = piece.groups()
            if other or not self._taking_plain_text:
                super().feed(piece[0])
            elif text:
                screen.draw(text)
            else:
                getattr(screen, self.csi[code])(*_numbers(parameters))


class Terminal:
    def __init__(self, reader, writer=None, encoding="cp437", size=(80, 24), answers=True):
        self.reader = reader
        self.writer = reader if writer is None else writer
        self.encoding = encoding
        self.raw = b""  # all that came, less telnet commands
        self.ended = False
        self.speakers = []  # the processes that its output comes from, where they are known
        self.in_silence = lambda terminal: None  # called now and then, while a wait brings nothing
        self.host = None  # of the door or server, if that is in this process
        self.process = None  # on the other end of the line
        self.screen = Screen(*size)
        if answers:
            self.screen.write_process_input = self.send
        self._stream = _Stream(self.screen)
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
        if data := keys if isinstance(keys, bytes) else keys.encode(self.encoding):
            self._write(data)

    def read(self, seconds):
        """Take what comes within this time. Returns whether anything did."""
        if self.ended or not self._has_more(seconds):
            return False
        data = self._take()
        self.ended = not data
        data = self._without_commands(data)
        self.raw += data
        self._stream.feed(self._decoder.decode(data).replace("\x03", "♥"))
        return not self.ended

    def until(self, condition, what="the condition"):
        began = monotonic()
        while not condition():
            assert not self.ended, f"the line closed before {what}:\n{self.text}"
            assert monotonic() < began + PATIENCE, f"gave up waiting for {what}:\n{self.text}"
            if not self.read(_SILENCE_SECONDS) and not self.ended and monotonic() < began + _HURRIED_SECONDS:
                self.in_silence(self)
        while self.read(0):
            pass
        return self

    def expect(self, pattern):
        """Wait for text on the screen, and for the rest of the update that brought it."""
        return self.until(lambda: re.search(pattern, self.text) and self.at_rest(), repr(pattern))

    def press(self, keys, pattern=None):
        """Send keys, and wait for their answer, and then for this text.

        A notice or another's move may come first. So unless new text will show that the keys have been
        acted on, the answer is whatever has come by the time that the program falls quiet.
        """
        while keys and self.read(0):
            pass
        before = len(self.raw)
        is_done = self.at_rest if pattern and not re.search(pattern, self.text) else self._has_finished
        self.send(keys)
        self.until(lambda: len(self.raw) > before and is_done(), f"an answer to {keys!r}")
        return self.expect(pattern) if pattern else self

    def until_closed(self):
        """If its last words ask for a key, one is pressed."""
        self.until(lambda: self.ended or re.search(r"Press\s+a\s+key\.\s*$", self.text), "the line closed")
        if not self.ended:
            with suppress(OSError):
                self.send("\r")
        return self.until(lambda: self.ended, "the line closed")

    def exit_code(self):
        """Of the door, once it has ended."""
        return self.process.wait(PATIENCE)

    def close(self):
        for fd in {self.reader, self.writer} - {None}:
            os.close(fd)
        self.reader = self.writer = None
        self.ended = True

    def at_rest(self):
        """Whether the update has come whole: on a full screen, the cursor is a space past the prompt."""
        whole = self._looks_whole()
        return (self.ended or self.falls_quiet()) if whole is None else whole

    def falls_quiet(self):
        return falls_quiet(self.speakers, self._has_more, self.host)

    def _has_finished(self):
        return self._looks_whole() is not False and (self.ended or self.falls_quiet())

    def _looks_whole(self):
        """None if the screen does not tell."""
        screen, cursor = self.screen, self.screen.cursor
        if screen.lines > STATUS and cursor.y == self._top + PROMPT:
            typed = self.screen.row(cursor.y)
            if typed.endswith(("?", ".", ":", "!")) and cursor.x == len(typed) + 1:
                return True
        elif cursor.attrs.bg != "default" or screen.buffer[STATUS][0].bg == "blue":
            return False
        return None

    def _write(self, data):
        while data:
            data = data[os.write(self.writer, data) :]

    def _take(self):
        """Nothing, once the line has closed."""
        try:
            return os.read(self.reader, 65536)
        except OSError:
            return b""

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
