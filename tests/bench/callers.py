"""A light telnet caller: it negotiates, sends keys, and notes when answers come."""

import re
import socket
import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

_COMMAND = re.compile(rb"\xff(?:[\xfb-\xfe].|\xfa.*?\xff\xf0)", re.DOTALL)
_SB, _WILL, _WONT, _DO, _DONT = range(250, 255)
_BINARY, _ECHO, _SGA, _TTYPE, _NAWS = 0, 1, 3, 24, 31
_OFFERS, _ACCEPTS = (_BINARY, _SGA, _TTYPE, _NAWS), (_BINARY, _ECHO, _SGA)
_NAME = b"\xff\xfa\x18\x00ansi\xff\xf0"
_SIZE = b"\xff\xfa\x1f\x00\x50\x00\x18\xff\xf0"
_CLEAR = b"\x1b[2J"
_ANIMATION_OR_QUESTION = re.compile(rb"Skip|Which box|Round over")
_PER_ADDRESS = 50  # under the default limit


class Script(NamedTuple):
    lead_in: Sequence[bytes]  # each piece draws one answer
    keys: Iterator[tuple[bytes, bool]]  # without end; each says whether it is a move


def dial(port, source, receive_buffer=None):
    sock = socket.socket()
    sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if receive_buffer:
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, receive_buffer)
    sock.settimeout(30)
    sock.bind((source, 0))
    sock.connect(("127.0.0.1", port))
    return sock


class Caller:
    def __init__(self, port, number, script):
        self.socket = self.connect(port, number)
        self.socket.setblocking(False)
        self.keys = script.keys
        self.animating = False
        self.shown_at = 0.0
        self.ready = self.dropped = False
        self.asked_at = None  # when the key that is still unanswered went
        self._lead_in = list(reversed(script.lead_in))
        self._greeted = False
        self._answered = set()

    def connect(self, port, number):
        group = number // _PER_ADDRESS
        return dial(port, f"127.1.{group // 250}.{group % 250 + 1}")

    def send(self, data):
        try:
            self.socket.send(data)
        except OSError:
            self.dropped = True

    def receive(self):
        """Returns what came of a screen. An update is one write, so on loopback it comes whole."""
        try:
            data = self.socket.recv(65536)
        except OSError:
            data = b""
        self.dropped |= not data
        if b"\xff" in data:
            if replies := b"".join(map(self._reply, _COMMAND.findall(data))):
                self.send(replies)
            data = _COMMAND.sub(b"", data)
        if data:
            self._shown(data)
        return data

    def _shown(self, data):
        if signs := _ANIMATION_OR_QUESTION.findall(data):
            self.animating = signs[-1] == b"Skip"
        self.shown_at = time.monotonic()
        if not (self.ready or self.animating or b"One moment" in self._last_of(data)):
            self._carry_on_in(data)

    def _last_of(self, data):
        """The latest screen's prompt, and what follows it."""
        return data[-200:]

    def _carry_on_in(self, data):
        self._greeted |= _CLEAR in data
        if self._greeted and self._lead_in:
            self.send(self._lead_in.pop())
        elif self._greeted:
            self.ready = True

    def _reply(self, command):
        verb, option = command[1:3]
        if verb == _SB:
            return _NAME if option == _TTYPE else b""
        if verb not in (_DO, _WILL) or command in self._answered:
            return b""
        self._answered.add(command)
        if verb == _WILL:
            return bytes([255, _DO if option in _ACCEPTS else _DONT, option])
        return bytes([255, _WILL if option in _OFFERS else _WONT, option]) + _SIZE * (option == _NAWS)
