"""The 16 inks and 8 backgrounds that every ANSI terminal has. A colour is one byte: ink | background << 4."""

from functools import cache

CSI = "\x1b["  # colorama has it too, but importing that loads ctypes, which slows every door's start

BLACK, RED, GREEN, BROWN, BLUE, MAGENTA, CYAN, GREY = range(8)
DARK_GREY, LIGHT_RED, LIGHT_GREEN, YELLOW, LIGHT_BLUE, PINK, LIGHT_CYAN, WHITE = range(8, 16)

BRIGHT = 0x08
HUE = 0x07
BACKGROUND = 0x70

_RESET, _BOLD, _FIRST_INK, _FIRST_BACKGROUND = 0, 1, 30, 40


def on(ink: int, background: int) -> int:
    return ink | background << 4


@cache
def change(old: int, new: int, themed: bool = False) -> str:
    """The shortest portable SGR between two colours: bright is bold, as SGR 90-107 and 22 are not safe.

    A `themed` terminal may reset to any colours, such as black on white, so both are then named.
    """
    codes: list[int] = []
    if old & BRIGHT > new & BRIGHT or (new == GREY != old and not themed):
        unlike_new = new ^ (HUE | BACKGROUND)
        codes, old = [_RESET], unlike_new if themed else GREY
    if new & BRIGHT > old & BRIGHT:
        codes.append(_BOLD)
    if new & HUE != old & HUE:
        codes.append(_FIRST_INK + (new & HUE))
    if new & BACKGROUND != old & BACKGROUND:
        codes.append(_FIRST_BACKGROUND + (new >> 4))
    return f"{CSI}{';'.join(map(str, codes))}m" if codes else ""
