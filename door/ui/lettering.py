"""Large ranks, grades and figures: three rows of half blocks, or of the ASCII most like them.

The lower-case letters are a masthead's small capitals.
"""

from enum import StrEnum

from ansi.charsets import ASCII, CP437, Charset


class Style(StrEnum):
    HEARTS = "blocks, and a heart on each card"
    BLOCKS = "blocks"
    ASCII = "ASCII"


def style_for(charset: Charset) -> Style:
    return Style.ASCII if charset is ASCII else Style.BLOCKS if charset is CP437 else Style.HEARTS


_SHEETS = """
A    |2    |3    |4    |5    |6    |7    |8    |9    |10       |J    |Q    |K    |
▄█▀█▄|▀▀▀█▄|▀▀▀█▄|██ ██|██▀▀▀|▄█▀▀ |▀▀▀██|▄█▀█▄|▄█▀█▄|▐█ ▄█▀█▄ |  ▀██|▄█▀█▄|██ ▄█|
██▄██| ▄█▀ | ▀▀█▄|██▄██|▀▀▀█▄|██▀█▄| ▄█▀ |▄█▀█▄|▀█▄██|▐█ ██ ██ |   ██|██ ██|███▀ |
██ ██|██▄▄▄|▄▄▄█▀|   ██|▄▄▄█▀|▀█▄█▀| ██  |▀█▄█▀| ▄▄█▀|▐█ ▀█▄█▀ |▀█▄█▀| ▀▀█▄|██▀█▄|

B    |C    |D    |F    |M      |?    |0    |1  |$|+  |-  |,|.|
██▀█▄|▄█▀▀▀|██▀█▄|██▀▀▀|██▄ ▄██|▀▀▀█▄|▄█▀█▄|▄██|$| ▄ |   | | |
██▀█▄|██   |██ ██|██▀▀ |██▀█▀██| ▄█▀ |██ ██| ██| |▀█▀|▀▀▀| | |
██▄█▀|▀█▄▄▄|██▄█▀|██   |██   ██| ▄▄  |▀█▄█▀| ██| |   |   |█|▄|

a    |e   |g    |h    |t   |z    |
 ▄▄▄ |▄▄▄▄| ▄▄▄▄|▄▄ ▄▄|▄▄▄▄|▄▄▄▄▄|
██▄██|██▄ |██ ▄▄|██▄██| ██ | ▄▄█▀|
██ ██|██▄▄|▀█▄██|██ ██| ██ |██▄▄▄|
"""
_FONT = {
    name.strip(): rows
    for sheet in _SHEETS.strip().split("\n\n")
    for name, *rows in zip(*(line.split("|") for line in sheet.splitlines()), strict=True)
}
# The character set's own stand-in for a lower half is "_", which is too thin to carry a letter.
_IN_ASCII = str.maketrans("▀▄█▐", '"m##')
_GIANT_DOLLAR = (" ▄▄█▄▄ ", "██ █ ▀ ", "▀█▄█▄▄ ", "   █ ██", "▀█▄█▄█▀", "   █   ")
_HALVES = (str.maketrans("▀▄", "█ "), str.maketrans("▀▄", " █"))


def large(text: str, style: Style) -> list[str]:
    glyphs = [_FONT[text]] if text in _FONT else [_FONT[char.strip()] for char in text]
    rows = [" ".join(parts) for parts in zip(*glyphs, strict=True)]
    return [row.translate(_IN_ASCII) for row in rows] if style is Style.ASCII else rows


def giant(figure: str) -> list[str]:
    """A dollar sign and this figure in six rows, which is enough for every style."""
    rows = (row.translate(half) for row in large(figure, Style.BLOCKS) for half in _HALVES)
    return [f"{sign} {row}" for sign, row in zip(_GIANT_DOLLAR, rows, strict=True)]
