"""An RLogin line (RFC 1282): four NUL-ended strings, one NUL in reply, then plain bytes."""

from door.lines.endings import Ending
from door.lines.stream import StreamLine

_LONGEST_GREETING = 1024
_WINDOW = b"\xff\xffss"  # then rows, columns and two pixel sizes, of two bytes each
_WINDOW_LENGTH = 12


class RLoginLine(StreamLine):
    """It is answered at once, so that the limits cover a slow greeting. `user` is set when that has come."""

    user_field = 2  # the other field may be a password, and is never kept
    door_code = ""  # what followed xtrn=
    _greeting = b""
    _reply = b"\0"

    def send(self, data: bytes) -> None:
        """Even a refusal follows the NUL, since a client shows nothing until it has had that."""
        reply, self._reply = self._reply, b""
        super().send(reply + data)

    def _open(self) -> None:
        """The terminal's name comes with the greeting."""

    def _read(self, data: bytes) -> None:
        if self.user is None:
            data = self._read_greeting(data)
        while (at := data.find(_WINDOW)) >= 0:
            window, data = data[at : at + _WINDOW_LENGTH], data[:at] + data[at + _WINDOW_LENGTH :]
            self.resize(int.from_bytes(window[6:8]), int.from_bytes(window[4:6]))
        super()._read(data)

    def _read_greeting(self, data: bytes) -> bytes:
        """Returns whatever came after it."""
        self._greeting += data
        fields = self._greeting.split(b"\0", 4)
        if fields[0] or sum(map(len, fields[:4])) > _LONGEST_GREETING:
            self.end(Ending.GARBLED, "This port speaks RLogin only.")
        elif len(fields) == 5:
            self._greeting = b""
            self.user = _text(fields[self.user_field])
            terminal = _text(fields[3]).partition("/")[0].lower()
            self.terminal = "" if terminal.startswith("xtrn=") else terminal
            self.door_code = terminal.removeprefix("xtrn=") if terminal.startswith("xtrn=") else ""
            self.send(b"")
            self.announce()
            return fields[4]
        return b""


def _text(field: bytes) -> str:
    try:
        return field.decode().strip()
    except UnicodeDecodeError:
        return field.decode("cp437").strip()
