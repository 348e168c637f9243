"""Bytes from a terminal to keys. A key is the character typed, or one of the names below."""

import codecs
import re
from typing import NamedTuple

ENTER, ESC, TAB, BACKSPACE, REDRAW, INTERRUPT = "Enter", "Esc", "Tab", "Backspace", "Ctrl-L", "Ctrl-C"
UP, DOWN, RIGHT, LEFT = "Up", "Down", "Right", "Left"

_CONTROLS = {
    "\r": ENTER,
    "\n": ENTER,
    "\t": TAB,
    "\b": BACKSPACE,
    "\x7f": BACKSPACE,
    "\f": REDRAW,
    "\x03": INTERRUPT,
}
_ARROWS = {"A": UP, "B": DOWN, "C": RIGHT, "D": LEFT}
_LONGEST_SEQUENCE = 256

# These are compiled on first use, after a door's first screen.
# CSI (the Linux console's function keys double the bracket), SS3, or a string such as a terminal's name.
_WHOLE = r"\x1b(?:\[\[[A-E]|\[[ -?]*[@-Z\\-~]|O[0-9;]*[@-~]|[P\]_^][^\x00-\x1f]*(?:\x07|\x1b\\))"
_BEGUN = r"\x1b(?:\[\[|\[[ -?]*|O[0-9;]*|[P\]_^][^\x00-\x1f]*(?:\x1b\Z)?)?"
_ARROW = r"\x1b[\[O][0-9;]*([A-D])"
_POSITION = r"\x1b\[([0-9]{1,5});([0-9]{1,5})R"


class CursorReport(NamedTuple):
    """The answer to ESC [ 6 n, counted from 1."""

    row: int
    column: int


Event = str | CursorReport


class KeyDecoder:
    """Feed it bytes however they were split. While `waiting`, call `flush` if no more come soon."""

    def __init__(self, codec: str) -> None:
        self._begun = ""
        self._after_cr = self._after_esc = False
        self._codec = ""
        self.use(codec)

    def use(self, codec: str) -> None:
        if codec != self._codec:  # or half a character would be lost
            self._codec, self._decoder = codec, codecs.getincrementaldecoder(codec)("ignore")

    @property
    def waiting(self) -> bool:
        # Nobody types ESC [ by hand, so its end is worth waiting for however slow the line.
        return bool(self._begun) and not self._begun.startswith("\x1b[")

    def feed(self, data: bytes) -> list[Event]:
        text = self._begun + self._decoder.decode(data)
        if self._after_esc and text.startswith("["):
            text = "\x1b" + text  # a stalled line: too late to take back the Esc, but the rest is not typing
        self._begun, self._after_esc = "", False
        events: list[Event] = []
        at = 0
        while at < len(text):
            char = text[at]
            if char == "\x1b":
                at = self._escape(text, at, events)
            else:
                at += 1
                if char.isprintable():
                    events.append(char)
                elif char in _CONTROLS and not (char == "\n" and self._after_cr):
                    events.append(_CONTROLS[char])
            self._after_cr = char == "\r" or (char == "\0" and self._after_cr)
        return events

    def flush(self) -> list[Event]:
        """Nothing followed, so it was the Esc key, or a reply that broke off."""
        if not self.waiting:
            return []
        begun, self._begun = self._begun, ""
        self._after_esc = begun.endswith("\x1b")
        return _typed(begun.removesuffix("\x1b")) + [ESC] * self._after_esc

    def _escape(self, text: str, at: int, events: list[Event]) -> int:
        """Read what starts with ESC at this place, and return where it ends."""
        if whole := re.compile(_WHOLE).match(text, at):
            sequence = whole.group()
            if position := re.fullmatch(_POSITION, sequence):
                events.append(CursorReport(int(position[1]), int(position[2])))
            elif sequence == "\x1bOM":
                events.append(ENTER)  # on the keypad
            elif arrow := re.fullmatch(_ARROW, sequence):
                events.append(_ARROWS[arrow[1]])
            return whole.end()
        begun = re.compile(_BEGUN).match(text, at)
        assert begun  # ESC alone matches
        if begun.end() == len(text):
            # Of a long one, only its kind and its last character matter.
            so_far = begun.group()
            self._begun = so_far if len(so_far) <= _LONGEST_SEQUENCE else so_far[:3] + so_far[-1]
        else:
            events += _typed(begun.group())
        return begun.end()


def _typed(broken: str) -> list[Event]:
    """The keys in a sequence that broke off: Esc, and perhaps one more that happened to follow it."""
    return [ESC, *broken[1:]] if 1 <= len(broken) <= 2 and broken != "\x1b[" else []
