"""The colours and small ornaments that the screens share."""

from functools import lru_cache

from ansi import colours
from ansi.cells import FILLER, cells
from ansi.colours import on
from ansi.frame import WIDTH, Strip, gap, ink, join

TEXT = colours.GREY
STRONG = colours.WHITE
KEY = colours.YELLOW
LABEL = colours.LIGHT_CYAN
MONEY = colours.LIGHT_GREEN
ALARM = colours.LIGHT_RED
RULE = colours.CYAN
BAR = on(colours.WHITE, colours.BLUE)

INKS = {  # by the tone of a part
    "plain": TEXT,
    "strong": STRONG,
    "bright": KEY,
    "label": LABEL,
    "quiet": RULE,
    "good": MONEY,
    "bad": ALARM,
}

_LEAST_SPEAKER = 17  # cells, which leaves room for a whole line of chat


def rich(text: str, colour: int = TEXT, stress: int = STRONG) -> Strip:
    """Our own text, with *stressed* parts. Never a caller's."""
    return join(*(ink(part, stress if i % 2 else colour) for i, part in enumerate(text.split("*"))))


def unstressed(text: str) -> str:
    return text.replace("*", "")


def wrap(text: str, width: int) -> list[str]:
    """Lines of at most this many cells, broken at spaces where there are any."""
    lines = []
    rest = cells(text)
    while len(rest) > width:
        at = rest.rfind(" ", 1, width + 1)
        if at < 0:
            at = width - 1 if rest[width] == FILLER else width
        lines.append(rest[:at].rstrip())
        rest = rest[at:].lstrip()
    return [line.replace(FILLER, "") for line in (*lines, rest)]


def paragraph(text: str, width: int = WIDTH - 4, indent: int = 2, colour: int = TEXT) -> list[Strip]:
    """Our own text, wrapped, with stress that may run over a line's end."""
    whole = rich(text, colour)
    rows, at = [], 0
    for line in map(cells, wrap(whole.chars, width)):
        at = whole.chars.index(line, at)
        rows.append(join(gap(indent), whole.part(at, at + len(line))))
        at += len(line)
    return rows


@lru_cache(maxsize=256)
def rule(title: str = "", note: str = "", width: int = WIDTH) -> Strip:
    line = ink("─" * width, RULE)
    if title:
        line = line.overlaid(1, ink(f" {title} ", STRONG))
    if note:
        aside = ink(f" {note} ", RULE)
        line = line.overlaid(width - 1 - aside.width, aside)
    return line


@lru_cache(maxsize=512)
def banner(title: str, note: str = "", background: int = colours.BLUE) -> Strip:
    """The bar across the top of a screen."""
    left = ink(f" {title}", on(colours.YELLOW, background))
    fill = on(colours.WHITE, background)
    return join(left, ink(f"{note} ", fill).right(WIDTH - left.width, fill))


def chat_line(who: str, said: str) -> Strip:
    """A long name gives way first. Only wide characters can make the words give way too."""
    words = ink(f": {said}", LABEL)
    line = join(ink(f" {who}", RULE).part(0, max(_LEAST_SPEAKER, WIDTH - words.width)), words)
    return line if line.width <= WIDTH else join(line.part(0, WIDTH - 3), ink("...", LABEL))


def money_colour(amount: int) -> int:
    """Green is for money in hand, never for a debt."""
    return MONEY if amount > 0 else ALARM if amount < 0 else TEXT
