"""The three character sets, and what stands in for a sign that one of them lacks.

None sends the bytes 0x05, 0x0E, 0x18 or 0xFF as text.
"""

import unicodedata

from ansi.cells import FILLER
from ansi.colours import CSI

_HEART_STAND_IN = "v"
_REST_OF_SAMPLE = "\ue000"
_SAMPLE_BYTES = {_REST_OF_SAMPLE: b""}
_LOOKALIKES = {
    "#": "█▓■◘◙",
    ":": "▒",
    '"': "▀",
    "_": "▄",
    "|": "▌▐│║⌠⌡↕↨",
    "-": "─–—⌐¬↔",
    "=": "═≡▬",
    "+": "┌┐└┘├┤┬┴┼╔╗╚╝╠╣╦╩╬╒╓╕╖╘╙╛╜╞╟╡╢╤╥╧╨╪╫∟±♀",
    ".": "░·∙•",
    ">": "»≥►→",
    "<": "«≤◄←",
    "^": "▲↑♠⌂",
    "~": "≈♪♫",
    "'": "‘’",
    "*": "°√☼♣♦",
    "!": "¡‼",
    "/": "÷",
    "@": "☻",
    "8": "∞",
    "A": "Æ",
    "E": "Σ",
    "L": "Ł£",
    "O": "ØΦΘΩ☺",
    "P": "¶₧",
    "S": "§",
    "Y": "¥",
    "a": "αæ",
    "c": "¢",
    "e": "ε",
    "f": "ƒ",
    "l": "ł",
    "n": "∩π",
    "o": "δøσφ○♂",
    "r": "Γ",
    "s": "ß",
    "t": "τ",
    "u": "µ",
    _HEART_STAND_IN: "♥▼↓",
}
# Terminals and boards take CP437's glyphs below 0x20 for control codes, so those too need stand-ins.
# Each of these has the same ASCII lookalike as its sign, so that CP437 never tells less apart than ASCII.
_NEARER_IN_CP437 = {"•": "∙", "◘": "■", "◙": "■", "▬": "═", "∟": "└", "↕": "│", "↨": "│", "↔": "─"}
_ASCII_FOR = {ord(sign): ord(plain) for plain, signs in _LOOKALIKES.items() for sign in signs}


class _ByteTable(dict[int, int]):
    """For `str.translate`: any character to the one byte that best shows it."""

    def __missing__(self, code: int) -> int:
        plain = unicodedata.normalize("NFKD", chr(code))[0]
        return ord(plain if " " <= plain <= "~" else "?")


def _byte_table(upper_half: str = "", heart: int | None = None) -> _ByteTable:
    table = _ByteTable({code: code for code in b"\b\r\n\x1b" + bytes(range(0x20, 0x7F))} | _ASCII_FOR)
    table.update({ord(sign): byte for byte, sign in enumerate(upper_half, 0x80)})
    if upper_half:
        table.update({ord(sign): table[ord(nearer)] for sign, nearer in _NEARER_IN_CP437.items()})
    if heart:
        table[ord("♥")] = heart
    return table


class Charset:
    def __init__(self, name: str, codec: str, table: _ByteTable | None) -> None:
        self.name = name
        self.codec = codec  # for what the caller types, where that is not UTF-8
        self._table = table

    def encode(self, text: str) -> bytes:
        """Encode cells and escape codes. Each cell keeps its width."""
        if _REST_OF_SAMPLE in text:
            return b"".join(_SAMPLE_BYTES[c] if c in _SAMPLE_BYTES else self.encode(c) for c in text)
        if self._table is None:
            return text.replace(FILLER, "").encode()
        return text.translate(self._table).encode("latin-1")


# Without 0xFF, which telnet would take for a command.
_CP437_UPPER = bytes(range(0x80, 0xFF)).decode("cp437")

UTF8 = Charset("utf-8", "utf-8", None)
CP437 = Charset("cp437", "cp437", _byte_table(_CP437_UPPER))
CP437_HEART = Charset("cp437-heart", "cp437", _byte_table(_CP437_UPPER, heart=3))
ASCII = Charset("ascii", "latin-1", _byte_table())

CHARSETS = {charset.name: charset for charset in (CP437, CP437_HEART, UTF8, ASCII)}


def _sample(number: int, charset: Charset) -> str:
    # Not shaded blocks: their UTF-8 holds 0x96, after which a Latin-1 xterm erases nothing that it draws.
    first, text = chr(ord(_REST_OF_SAMPLE) + number), "├── K♥ ──┤"
    # It has cells for its widest showing, so those that it does not fill must be erased.
    _SAMPLE_BYTES[first] = charset.encode(f"{CSI}K{text}")
    return first.ljust(len(text.encode()), _REST_OF_SAMPLE)


# Private-use cells, which no text can hold, that go out in their own character set whichever is in use.
# On the wrong terminal a sample's width is anyone's guess, so nothing may follow one on its row.
SAMPLES = {name: _sample(number, charset) for number, (name, charset) in enumerate(CHARSETS.items(), 1)}
