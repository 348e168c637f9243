"""The colours that an .ans file asks for, and the nearest that a frame can hold."""

import math
from collections.abc import Iterable, Iterator
from itertools import islice

from ansi.colours import BLACK, BRIGHT, GREY, HUE, on

# Each is the other with ink and background changed over.
_NEGATIVES = str.maketrans(" █▀▄▌▐░▓", "█ ▄▀▐▌▓░")
_BLOCKS = " █▀▄▌▐░▒▓"
_MOSTLY_BACKGROUND = " ░"
_VGA = (
    *(b"\x00\x00\x00", b"\xaa\x00\x00", b"\x00\xaa\x00", b"\xaa\x55\x00"),
    *(b"\x00\x00\xaa", b"\xaa\x00\xaa", b"\x00\xaa\xaa", b"\xaa\xaa\xaa"),
    *(b"\x55\x55\x55", b"\xff\x55\x55", b"\x55\xff\x55", b"\xff\xff\x55"),
    *(b"\x55\x55\xff", b"\xff\x55\xff", b"\x55\xff\xff", b"\xff\xff\xff"),
)
_CUBE = (0, 95, 135, 175, 215, 255)  # the levels of xterm's colours 16 to 231


class Pen:
    def __init__(self, ice: bool) -> None:
        self.ice = ice  # blinking stands for a bright background
        self.reset()

    def reset(self) -> None:
        self._ink, self._background = GREY, BLACK
        self._bold = self._blink = self._reverse = False

    def obey(self, numbers: Iterable[int]) -> None:
        """The numbers of an SGR code."""
        codes = iter(numbers)
        for code in codes:
            if code == 38:
                self._ink = _nearest(codes)
            elif code == 48:
                self._background = _nearest(codes)
            else:
                self._obey(code)

    def _obey(self, code: int) -> None:
        if code == 0:
            self.reset()
        elif code in (1, 22):
            self._bold = code == 1
        elif code in (5, 25):
            self._blink = code == 5
        elif code in (7, 27):
            self._reverse = code == 7
        elif 30 <= code <= 39:
            self._ink = GREY if code == 39 else code % 10
        elif 40 <= code <= 49:
            self._background = BLACK if code == 49 else code % 10
        elif 90 <= code <= 97:
            self._ink = code % 10 | BRIGHT
        elif 100 <= code <= 107:
            self._background = code % 10 | BRIGHT

    def draw(self, text: str) -> tuple[str, bytes]:
        """The cells and their colours."""
        ink, background = (self._background, self._ink) if self._reverse else (self._ink, self._background)
        if self._bold:
            ink |= BRIGHT
        if self._blink and self.ice:
            background |= BRIGHT
        if not background & BRIGHT:
            return text, bytes([on(ink, background)]) * len(text)
        drawn = [_on_bright(char, ink, background) for char in text]
        return "".join(char for char, _ in drawn), bytes(colour for _, colour in drawn)


def _nearest(codes: Iterator[int]) -> int:
    """Of our 16, to one of 256 colours (5;N) or to a 24-bit one (2;R;G;B)."""
    if next(codes, 0) == 2:
        wanted = [*islice(codes, 3), 0, 0, 0][:3]
    elif (number := next(codes, 0)) < 16:
        return number
    elif number < 232:
        wanted = [_CUBE[(number - 16) // step % 6] for step in (36, 6, 1)]
    else:
        wanted = [8 + 10 * (number - 232)] * 3
    return _VGA.index(min(_VGA, key=lambda colour: math.dist(colour, wanted)))


def _on_bright(char: str, ink: int, background: int) -> tuple[str, int]:
    """Many terminals would blink. So a block is drawn as its negative, and a letter on the dim colour."""
    if char in _BLOCKS and ink == background:
        return "█", on(ink, BLACK)
    if char in _MOSTLY_BACKGROUND or (char in _BLOCKS and char != "█" and not ink & BRIGHT):
        return char.translate(_NEGATIVES), on(background, ink & HUE)
    unseen = ink == background & HUE and char != "█"
    return char, on(background if unseen else ink, background & HUE)
