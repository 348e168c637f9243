"""Any text, made safe to show and measurable: one character for each cell of the screen."""

import unicodedata

FILLER = "\0"  # the second cell of a wide character

LOW_GLYPHS = "☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼"  # what a PC shows for the bytes 1 to 31

_SIGNS = frozenset(bytes(range(0x80, 0xFF)).decode("cp437") + LOW_GLYPHS + "⌂")
# Hangul's fillers: letters with no ink, about whose width terminals disagree.
_BLANKS = frozenset("\u115f\u1160\u3164\uffa0")


def cells(text: str) -> str:
    """Control codes and marks with no width are dropped, and signs of uncertain width become "?"."""
    if (text.isascii() and text.isprintable()) or _SIGNS.issuperset(text):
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
    if group in "CM" or char in _BLANKS:
        return ""
    from wcwidth import wcwidth  # slow to import, and our own screens never get this far

    width = wcwidth(char)
    if width < 1:
        return ""
    if width == 2:
        # Terminals agree on the width of ideographs, but not of emoji.
        return "?" if group == "S" else char + FILLER
    return "?" if group != "L" and char >= "\u2600" else char
