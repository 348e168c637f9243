"""How a name looks to a caller, and cutting one to a column without making it look like another."""

import unicodedata
from typing import NamedTuple

from ansi.cells import FILLER, cells, cut
from ansi.charsets import ASCII

NAMELESS = "Player"  # shown for a stored name that inks nothing
# A board expands these in the files that it shows: |07, @X0F@, @HANGUP@, %UN, ^3, `4. Bulletins do without.
BOARD_CODES = bytes.maketrans(b"|@%^`", b"_____")
# Unicode's confusables within ASCII, and a stand-in for the second half of a wide character.
_ASCII_TWINS = str.maketrans("Il|O`" + FILLER, "1110'_")


class Looks(NamedTuple):
    """One character for each cell. Two names can be taken for each other if either field is equal."""

    plain: str  # in an ASCII bulletin, which tells apart nothing that CP437 or a screen does not
    glyphs: str  # on a Unicode one, where Cyrillic А is A

    def like(self, other: "Looks") -> bool:
        return self.plain == other.plain or self.glyphs == other.glyphs


class Label(str):
    """A player's name as others see it, from `store.names.label`. No two players' look the same."""

    player: int
    name: str  # without what was added to tell it apart
    shared: int  # this many of its first cells look like the start of another player's name


def visible(name: str) -> str:
    """The cells that a name inks. Empty for a blank one."""
    return " ".join(cells(name).split())


def looks(name: str) -> Looks:
    shown = visible(name)
    glyphs = shown if shown.isascii() else "".join(map(_glyph, shown))
    return Looks(ASCII.encode(shown).translate(BOARD_CODES).decode().lower(), glyphs.translate(_ASCII_TWINS))


def fit(name: str, width: int) -> str:
    """At most `width` cells: `Captain Cri.`, or `Captain C#27` where a Label could pass for another."""
    if len(cells(name)) <= width:
        return name
    short = _start(name, width - 1)
    if isinstance(name, Label) and (name != name.name or len(short) <= name.shared):
        number = f"#{name.player}"
        return _start(name.name, width - len(number)).replace(FILLER, "") + number
    return f"{short.replace(FILLER, '')}."


def _start(name: str, width: int) -> str:
    return cut(visible(name), 0, max(width, 0)).rstrip()


def _glyph(char: str) -> str:
    """The first of all the characters that look like this one, accents aside."""
    parts = unicodedata.normalize("NFKD", char)
    if all(map(unicodedata.combining, parts[1:])):
        char = parts[0]
    if char.isascii():
        return char
    # Its table takes a while to load, and most boards never have such a name.
    from confusable_homoglyphs.confusables import confusables_data  # type: ignore[import-untyped]

    def twins(of: str) -> set[str]:
        # Right-to-left letters are listed between direction marks.
        entries = confusables_data.get(of) or confusables_data.get(f"\u200e{of}\u200e", ())
        return {of} | {twin for entry in entries if len(twin := entry["c"].strip("\u200e")) == 1}

    # A character lists only its model, and the model lists all the rest.
    return min(twin for model in twins(char) for twin in twins(model))
