"""Bytes from a terminal to keys. A key is the character typed, or one of the names below."""

import codecs
import re
import unicodedata
from typing import NamedTuple

ENTER, ESC, TAB, BACKSPACE, REDRAW, INTERRUPT = "Enter", "Esc", "Tab", "Backspace", "Ctrl-L", "Ctrl-C"
UP, DOWN, RIGHT, LEFT, ERASE_LINE = "Up", "Down", "Right", "Left", "Ctrl-U"
HOME, END, DELETE, ERASE_WORD = "Home", "End", "Delete", "Ctrl-W"
UNREADABLE = "\ufffd"  # something was typed that is no character of text in the caller's set

_CONTROLS = {
    "\r": ENTER,
    "\n": ENTER,
    "\t": TAB,
    "\b": BACKSPACE,
    "\x7f": BACKSPACE,
    "\x14": BACKSPACE,  # a Commodore's
    "\x15": ERASE_LINE,
    "\x17": ERASE_WORD,
    "\f": REDRAW,
    "\x03": INTERRUPT,
}
_BY_LETTER = {"A": UP, "B": DOWN, "C": RIGHT, "D": LEFT, "H": HOME, "F": END, "K": END}  # K is ANSI-BBS's
_BY_NUMBER = {"1": HOME, "7": HOME, "4": END, "8": END, "3": DELETE}  # 7 and 8 are rxvt's
_KEYPAD = {**dict(zip("pqrstuvwxyjklmnoX", "0123456789*+,-./=", strict=True)), "M": ENTER, "I": TAB, " ": " "}
_TURNS_DIRECTION = "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
_EIGHT_BIT = {"\x90": "P", "\x9b": "[", "\x9d": "]"}  # each is short for ESC and this
_LONGEST_SEQUENCE = 256

# What follows ESC, one character a byte, as in xterm's "Control Sequences".
# They are compiled on first use, after a door's first screen.
_PLACE = r"(?:[\xc2-\xdf](?:[\x80-\xbf]|(?=[^\x80-\xbf]))|[\0 -\xc1\xe0-\xff])"  # a byte, or two in mode 1005
_STRING = r"[P\]_^X][^\x00-\x1f]*"
_WHOLE = "|".join(
    [
        rf"\[(?:M{_PLACE}{{3}}|t{_PLACE}{{2}}|T{_PLACE}{{6}})",  # the mouse, in the old style
        r"\[(?![MtT])[ -?]*[@-Z\\-~]",
        r"\[\[[A-E]|\[[0-9]+\$",  # function keys of the Linux console and of rxvt
        r"O[0-9;]*[ @-~]|/Z",
        rf"{_STRING}(?:\x07|\x1b\\|(?<![\x80-\xc1\xc3-\xff])\x9c)",
    ]
)
_BEGUN = rf"\[[MtT][\0 -\xff]{{0,11}}|\[\[|\[[ -?]*|O[0-9;]*|/|{_STRING}\x1b?"
_OLD_MOUSE_OVERRUN = rf"\[M{_PLACE}{{3}}.|\[t{_PLACE}{{2}}.|\[T{_PLACE}{{6}}."
# How a report starts and typing does not, for when ESC is no proof: it came long ago, or as a letter's byte.
_SURELY = r"\[(?:[<=>?][0-9]|[0-9]+[;n~]|M[ -#]|[A-DIO]\Z)|P[0-9]*[>!$+][|~a-z]|\][0-9]+;"


class CursorReport(NamedTuple):
    """The answer to ESC [ 6 n, counted from 1."""

    row: int
    column: int


class Click(NamedTuple):
    """The left button, pressed and reported in SGR's form (mode 1006). Counted from 1."""

    row: int
    column: int


Event = str | CursorReport | Click


def is_text(char: str) -> bool:
    """Joiners, marks and every kind of space are. Control codes and changes of direction are not."""
    return unicodedata.category(char) not in ("Cc", "Cs", "Zl", "Zp") and char not in _TURNS_DIRECTION


class KeyDecoder:
    """Feed it bytes however they were split. While `waiting`, call `flush` if no more come soon.

    Boards convert what a door sends but pass on keys as they are, so UTF-8 is read whatever the codec.
    Where the first letter beyond ASCII proves not to be UTF-8, the rest are read in the codec at once.
    """

    def __init__(self, codec: str) -> None:
        self._opener = ""  # the key that the sequence's first byte is, if it turns out to be none
        self._rest = ""  # the sequence so far, as it would follow ESC
        self._flushed: str | None = None  # the same, of one that has just been taken for keys
        self._begun = ""  # bytes that may be the start of a UTF-8 character
        self._is_utf8: bool | None = None  # whether typing is, until there has been any beyond ASCII
        self._after_cr = False
        self._codec = ""
        self.use(codec)

    def use(self, codec: str) -> None:
        if codec != self._codec:  # or half a character would be lost
            self._codec, self._decoder = codec, codecs.getincrementaldecoder(codec)("replace")
            self._is_utf8 = None

    @property
    def waiting(self) -> bool:
        """What nobody types by hand is not `waiting`: its end is worth having however slow the line."""
        return bool(self._begun) or (bool(self._opener) and not self._is_no_typing())

    def feed(self, data: bytes) -> list[Event]:
        flushed, self._flushed = self._flushed, None
        text = data.decode("latin-1")
        if flushed is not None and re.match(_SURELY, flushed + text):
            self._opener, self._rest = ESC, flushed  # too late to take back the Esc, but this is no typing
        return [event for byte in text for event in self._take(byte)]

    def flush(self) -> list[Event]:
        """Nothing followed, so they were keys."""
        events: list[Event] = []
        while self.waiting:
            if self._begun:
                events += self._not_utf8()
            else:
                self._flushed = self._rest
                events += self._break_off()
        return events

    def _is_no_typing(self) -> bool:
        return (self._opener == ESC and self._rest.startswith("[")) or bool(re.match(_SURELY, self._rest))

    def _take(self, byte: str) -> list[Event]:
        if not self._opener:
            return self._type(byte)
        rest = self._rest + byte
        if re.fullmatch(_WHOLE, rest):
            self._rest = rest
            if self._opener != ESC and not re.match(_SURELY, rest) and rest[-1] not in "\x07\x9c":
                return self._break_off()
            self._opener = self._rest = ""
            return _meaning(rest)
        if re.fullmatch(_BEGUN, rest) and not re.fullmatch(_OLD_MOUSE_OVERRUN, rest):
            # Of a long one, only its kind and its end matter.
            self._rest = rest if len(rest) <= _LONGEST_SEQUENCE else rest[:16] + rest[-2:]
            return []
        return self._break_off() + self._take(byte)

    def _break_off(self) -> list[Event]:
        """The sequence has come to nothing. Returns the keys that it was, if any."""
        opener, rest, no_typing = self._opener, self._rest, self._is_no_typing()
        self._opener = self._rest = ""
        if no_typing:
            return self._take("\x1b") if rest.endswith("\x1b") else []
        return [opener, *(event for byte in rest[opener != ESC :] for event in self._take(byte))]

    def _type(self, byte: str) -> list[Event]:
        if not self._begun and (byte.isascii() or self._is_utf8 is False or self._codec == "utf-8"):
            return self._decode(byte)
        self._begun += byte
        try:
            text = codecs.getincrementaldecoder("utf-8")().decode(self._begun.encode("latin-1"))
        except UnicodeDecodeError:
            return self._not_utf8()
        if text:
            self._begun, self._is_utf8 = "", True
        return self._keys(text, byte, starts_character=False)

    def _not_utf8(self) -> list[Event]:
        begun, self._begun = self._begun, ""
        self._is_utf8 = bool(self._is_utf8)
        return self._decode(begun[0]) + [event for byte in begun[1:] for event in self._take(byte)]

    def _decode(self, byte: str) -> list[Event]:
        starts_character = not self._decoder.getstate()[0]
        text = self._decoder.decode(byte.encode("latin-1"))
        return self._keys(text, byte, starts_character=starts_character)

    def _keys(self, text: str, byte: str, *, starts_character: bool) -> list[Event]:
        """Of the characters that this byte has completed."""
        events: list[Event] = []
        for char in text:
            key = char if is_text(char) else _CONTROLS.get(char, UNREADABLE if char > "\x7f" else "")
            if char == "\x1b":
                self._opener = ESC
            elif char in _EIGHT_BIT or (starts_character and byte in _EIGHT_BIT):
                self._opener, self._rest = key, _EIGHT_BIT[byte]
            elif key and not (char == "\n" and self._after_cr):
                events.append(key)
            self._after_cr = char == "\r" or (char == "\0" and self._after_cr)
        return events


def _meaning(sequence: str) -> list[Event]:
    if position := re.fullmatch(r"\[([0-9]{1,5});([0-9]{1,5})R", sequence):
        return [CursorReport(int(position[1]), int(position[2]))]
    if click := re.fullmatch(r"\[<0;([0-9]{1,5});([0-9]{1,5})M", sequence):
        return [Click(int(click[2]), int(click[1]))]
    if lettered := re.fullmatch(r"[\[O][0-9;]*([A-DHFK])", sequence):
        return [_BY_LETTER[lettered[1]]]
    if numbered := re.fullmatch(r"\[([13478])(?:;[0-9]+)?[~^$@]", sequence):
        return [_BY_NUMBER[numbered[1]]]
    return [_KEYPAD[sequence[-1]]] if sequence[0] == "O" and sequence[-1] in _KEYPAD else []
