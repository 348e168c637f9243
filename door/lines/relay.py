"""The DOS relay's line: we ask for its key, it sends that, and the rest is the caller's plain bytes."""

from door.boards.dos import KEY_LENGTH
from door.lines.stream import StreamLine

ASK_FOR_KEY = b"\x05"


class RelayLine(StreamLine):
    key = b""  # as much as has come; it is never passed on as the caller's keys

    def _open(self) -> None:
        super()._open()
        self.send(ASK_FOR_KEY)

    def _read(self, data: bytes) -> None:
        if missing := KEY_LENGTH - len(self.key):
            self.key, data = self.key + data[:missing], data[missing:]
            self.announce()
        self.deliver(data)
