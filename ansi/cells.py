"""Any text, made safe to show and measurable: one character for each cell of the screen."""

import unicodedata

FILLER = "\0"  # the second cell of a wide character

_SIGNS = frozenset(bytes(range(0x80, 0xFF)).decode("cp437") + "♥")
# Letters that take no cell of their own: Hangul's joining forms and its fillers.
_JOINERS = frozenset([*range(0x1160, 0x1200), *range(0xD7B0, 0xD800), 0x3164, 0xFFA0])


def cells(text: str) -> str:
    """Control codes and marks with no width are dropped, and signs of uncertain width become "?"."""
    if text.isascii() and text.isprintable():
        return text
    return "".join(map(_cell, unicodedata.normalize("NFC", text)))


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
    if group in "CM" or ord(char) in _JOINERS:
        return ""
    if unicodedata.east_asian_width(char) in ("W", "F"):
        # Terminals agree on the width of ideographs, but not of emoji.
        return "?" if group == "S" else char + FILLER
    return "?" if group != "L" and char >= "\u2600" else char
