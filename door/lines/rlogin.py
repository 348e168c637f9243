"""An RLogin line (RFC 1282): four NUL-ended strings, one NUL in reply, then plain bytes."""

import re
import socket
from contextlib import suppress

from door.lines.endings import Ending
from door.lines.stream import StreamLine
from dropfiles.decoding import board_text

_LONGEST_GREETING = 1024
_ASK_FOR_SIZE = b"\x80"
# Rows, columns and two sizes in pixels; or as much of that as the read ends with.
_WINDOW = re.compile(rb"\xff\xffss(..)(..)....|(\xff(?:\xff(?:s(?:s.{0,7})?)?)?\Z)", re.DOTALL)


class RLoginLine(StreamLine):
    """It is answered at once, so that the limits cover a slow greeting. `user` is set when that has come."""

    user_field = 2  # the other field may be a password, and is never kept
    door_code = ""  # what followed xtrn=
    _held = b""  # part of the greeting, or of a window's size
    _reply = b"\0"

    async def connect(self, sock: socket.socket) -> None:
        self._socket = sock  # a transport cannot send urgent data
        await super().connect(sock)

    def send(self, data: bytes) -> None:
        """Even a refusal follows the NUL, since a client shows nothing until it has had that."""
        reply, self._reply = self._reply, b""
        super().send(reply + data)

    def _open(self) -> None:
        """The terminal's name comes with the greeting."""

    def _read(self, data: bytes) -> None:
        data, self._held = self._held + data, b""
        if self.user is None:
            data = self._read_greeting(data)
        self.deliver(_WINDOW.sub(self._take_window, data))

    def _take_window(self, window: re.Match[bytes]) -> bytes:
        rows, columns, begun = window.groups()
        if begun:
            self._held = begun
        else:
            self.resize(int.from_bytes(columns), int.from_bytes(rows))
        return b""

    def _read_greeting(self, data: bytes) -> bytes:
        """Returns whatever came after it."""
        fields = data.split(b"\0", 4)
        if fields[0] or sum(map(len, fields[:4])) > _LONGEST_GREETING:
            self.end(Ending.GARBLED, "This port speaks RLogin only.")
            return b""
        if len(fields) < 5:
            self._held = data
            return b""
        self.user = board_text(fields[self.user_field])
        terminal = board_text(fields[3]).partition("/")[0].lower()
        self.terminal = "" if terminal.startswith("xtrn=") else terminal
        self.door_code = terminal.removeprefix("xtrn=") if terminal.startswith("xtrn=") else ""
        self.send(b"")
        with suppress(OSError):
            self._socket.send(_ASK_FOR_SIZE, socket.MSG_OOB)
        self.announce()
        return fields[4]
