"""A face for each rung of the ladder.

Hats and coats are blocks and the features are plain letters, so a face still reads in ASCII with no colour.
Each line of a drawing is its cells, a bar, and then the ink of each cell.
"""

from functools import cache

from ansi import colours
from ansi.colours import on
from ansi.frame import Strip, ink, join

WIDTH, HEIGHT = 13, 5

_INKS = {
    " ": colours.GREY,
    "b": colours.BROWN,
    "d": colours.DARK_GREY,
    "g": colours.GREY,
    "w": colours.WHITE,
    "y": colours.YELLOW,
    "r": colours.RED,
    "o": colours.LIGHT_RED,
    "e": colours.GREEN,
    "l": colours.LIGHT_GREEN,
    "u": colours.LIGHT_BLUE,
    "c": colours.CYAN,
    "m": colours.MAGENTA,
    "p": colours.PINK,
    # Capitals are drawn on the skin, but for the bandanna.
    "K": on(colours.BLACK, colours.BROWN),
    "W": on(colours.WHITE, colours.BROWN),
    "Y": on(colours.YELLOW, colours.BROWN),
    "B": on(colours.WHITE, colours.RED),
}

_DRAWINGS = {
    "tenderfoot": r"""
    ▄███▄    |    ccccc    |
  ▄▄█████▄▄ ?|  ccccccccc y|
  ▐(o)-(o)▌  |  bWWWWWWWb  |
  ▐   o   ▌  |  bKKKKKKKb  |
 ▄██ >o< ██▄ | ggg ooo ggg |
""",
    "greenhorn": r"""
   ▄█████▄   |   lllllll   |
   ███████▄▄▄|   llllllleee|
 (▐ O   O ▌) | bbWWWWWWWbb |
  ▐:\___/:▌  |  bYKKKKKYb  |
 ▄██▌   ▐██▄ | uuuu   uuuu |
""",
    "spender": r"""
  ▄██▄*▄██▄  |  yyyypyyyy  |
 ███████████ | yyyyyyyyyyy |
 ██ $   $ ██ | yyWWWWWWWyy |
 o▐ \___/ ▌o | wbKKKKKKKbw |
 ▄██°°°°°██▄ | pppwwwwwppp |
""",
    "yardstick": r"""
     ▄█▄     |     ggg     |
  ▄███████▄ /|  ggggggggg y|
  █[o]-[o]█/ |  gWWWWWWWgy |
  ▐  ---  ▌  |  bKKKKKKKb  |
 ▄███\o/███▄ | eeeewyweeee |
""",
    "rustler": r"""
   ▄██▄██▄   |   ddddddd   |
▀▄▄███████▄▄▀|ddddddddddddd|
  ▐ -o -o ▌  |  bWKWWKWWb  |
  ▐.:.:.:.▌< |  rBBBBBBBro |
 ▄██\.:./██▄ | dddBBBBBddd |
""",
    "sooner": r"""
== ▄█████▄   |gg ooooooo   |
 =█████████  | gooooooooo  |
==▐=(o)(o)▌  |ggbKWWWWWWb  |
 ~▐   \__/▌  | wbKKKKKKKb  |
~~▄██===██▄  |wwrrrwwwrrr  |
""",
    "gambler": r"""
   ▄█████▄[A]|   ggggggggog|
▀▀█████████▀ |eeeeeeeeeeee |
  ▐ ^   o ▌  |  bKKKKWWWb  |
  ▐ ~\_/~ ▌  |  bKKKKKKKb  |
 ▄███>*<███▄ | rrrrwywrrrr |
""",
    "miser": r"""
   ███████   |   ddddddd   |
 ▄▄███████▄▄ | ddddddddddd |
  ▐ >   (o▌  |  bKKKKYYWb  |
  ▐▒ /^\ ▒▌  |  gWKKKKKWg  |
 ▄██▒▒▒▒▒($) | eeewwwwwyyy |
""",
    "wildcatter": r"""
   ▄▄███▄▄   |   yyyyyyy   |
 ▄█████████▄ | yyyyyyyyyyy |
  ▐ o   - ▌  |  bWWWWKKKb  |
  ▐ /≈≈≈\ ▌  |  bKKKKKKKb  |
 ▄███\ /███▄ | uuuuw wuuuu |
""",
    "tycoon": r"""
   ▄██▄██▄   |   wwwwwww   |
▀▄▄███$███▄▄▀|wwwwwwywwwwww|
  █ ■■=■■ █  |  gKKKKKKKg  |
  ▐  \__. ▌  |  bKKKKKKKb  |
 ▄███°*°███▄ | mmmmwywmmmm |
""",
}


@cache  # the web page has it with every move
def portrait(bot: str) -> tuple[Strip, ...]:
    """HEIGHT rows of WIDTH cells."""
    lines = _DRAWINGS[bot].strip("\n").split("\n")
    return tuple(
        join(*(ink(cell, _INKS[key]) for cell, key in zip(line[:WIDTH], line[WIDTH + 1 : -1], strict=True)))
        for line in lines
    )
