"""Any text, made safe to show and measurable: one character for each cell of the screen."""

import unicodedata

FILLER = "\0"  # the second cell of a wide character

_SIGNS = frozenset(bytes(range(0x80, 0xFF)).decode("cp437") + "♥")
_HANGUL_JOINERS = range(0x1160, 0x1200)


def cells(text: str) -> str:
    """Control codes and marks with no width are dropped, and signs of uncertain width become "?"."""
    if text.isascii() and text.isprintable():
        return text
    return "".join(map(_cell, unicodedata.normalize("NFC", text)))


def inert(text: str) -> str:
    """The same cleaning, for text that is not going into a frame."""
    return cells(text).replace(FILLER, "")


def cut(chars: str, start: int, stop: int) -> str:
    """A slice of cells. Half a wide character becomes a space."""
    part = chars[start:stop]
    if part and FILLER in chars:
        if part[0] == FILLER:
            part = " " + part[1:]
        if chars[stop : stop + 1] == FILLER:
            part = part[:-1] + " "
    return part


def _cell(char: str) -> str:
    if " " <= char <= "~" or char in _SIGNS:
        return char
    group = unicodedata.category(char)[0]
    if group == "Z":
        return " "
    if group in "CM" or ord(char) in _HANGUL_JOINERS:
        return ""
    if unicodedata.east_asian_width(char) in ("W", "F"):
        # Terminals agree on the width of ideographs, but not of emoji.
        return "?" if group == "S" else char + FILLER
    return "?" if group == "S" and char >= "\u2600" else char
