"""A face for each of the bots' characters.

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
    "O": on(colours.LIGHT_RED, colours.BROWN),
    "B": on(colours.WHITE, colours.RED),
}

_DRAWINGS = {
    "Wendell": r"""
    ▄███▄    |    ccccc    |
  ▄▄█████▄▄ ?|  ccccccccc y|
  ▐(o)-(o)▌  |  bWWWWWWWb  |
  ▐   o   ▌  |  bKKKKKKKb  |
 ▄██ >o< ██▄ | ggg ooo ggg |
""",
    "Birdie": r"""
   ▄▄█*█▄▄   |   pppwppp   |
▄███████████▄|ppppppppppppp|
  █ ^   ^ █  |  oWWWWWWWo  |
  █   v   █  |  oKKKKKKKo  |
 ▄██ [o] ██▄ | lll www lll |
""",
    "Otis": r"""
     . .   O |     g g   o |
  ▄▄█████▄▄  |  gbbbbbbbg  |
 ▐█ o   o █▌ | ggWWWWWWWgg |
  ▐  ≈≈≈  ▌  |  bWWWWWWWb  |
 ▄███ : ███▄ | cccc w cccc |
""",
    "Skeeter": r"""
   ▄█████▄   |   lllllll   |
   ███████▄▄▄|   llllllleee|
 (▐ O   O ▌) | bbWWWWWWWbb |
  ▐:\___/:▌  |  bYKKKKKYb  |
 ▄██▌   ▐██▄ | uuuu   uuuu |
""",
    "Lula Mae": r"""
 >< ▄███▄ >< | pp ooooo pp |
  █████████  |  ooooooooo  |
 ██ o   o ██ | ooWWWWWWWoo |
 ▀▐. \_/ .▌▀ | obYKKKKKYbo |
 ▄██(≈≈≈)██▄ | cccyyyyyccc |
""",
    "Dewey": r"""
   \|/|\|/   |   yyyyyyy   |
  ▄███████▄  |  yyyyyyyyy  |
 (▐ o   O ▌) | bbWWWWWWWbb |
  ▐  -U-  ▌  |  bKKKWKKKb  |
 ▄█o█████o█▄ | rrwuuuuuwrr |
""",
    "Dixie": r"""
  ▄██▄*▄██▄  |  yyyypyyyy  |
 ███████████ | yyyyyyyyyyy |
 ██ $   $ ██ | yyWWWWWWWyy |
 o▐ \___/ ▌o | wbKKKKKKKbw |
 ▄██°°°°°██▄ | pppwwwwwppp |
""",
    "Chip": r"""
   ▄▄▄████▀  |   yyyyyyyy  |
  ████████▄  |  yyyyyyyyy  |
  ▐ ■■-■■ ▌  |  bKKKKKKKb  |
  ▐ \===/ ▌* |  bKKWWWKKby |
 ▄██\ $ /██▄ | pppw y wppp |
""",
    "Tammy Jo": r"""
   ▄█████▄   |   ooooooo   |
 ▄███▀▀▀███▄ | ooooOOOoooo |
 ██ *   * ██ | ooWWWWWWWoo |
 █▌  (_)  ▐█ | oOKKKKKKKOo |
[%]▄█\ /█▄[%]|lllccw wccyyy|
""",
    "Mabel": r"""
     ▄█▄     |     ggg     |
  ▄███████▄ /|  ggggggggg y|
  █[o]-[o]█/ |  gWWWWWWWgy |
  ▐  ---  ▌  |  bKKKKKKKb  |
 ▄███\o/███▄ | eeeewyweeee |
""",
    "Orville": r"""
   ▄█████▄   |   ggggggg   |
 ▀█████████▀ | ggggggggggg |
  ▐(.)=(.)▌  |  bWWWWWWWb  |
  ▐  _■_  ▌  |  bKKKKKKKb  |
 ▄██[≡|≡]██▄ | uuuwwwwwuuu |
""",
    "Prudence": r"""
    ▐███▌    |    ddddd    |
  ▄███████▄ │|  ddddddddd y|
  █<o>-<o>█ │|  dWWWWWWWd y|
  ▐   -   ▌ │|  bKKKKKKKb y|
 ▄███(*)███▄│| mmmmwywmmmmy|
""",
    "Slim": r"""
   ▄██▄██▄   |   ddddddd   |
▀▄▄███████▄▄▀|ddddddddddddd|
  ▐ -o -o ▌  |  bWKWWKWWb  |
  ▐.:.:.:.▌< |  rBBBBBBBro |
 ▄██\.:./██▄ | dddBBBBBddd |
""",
    "Jolene": r"""
   ▄██▄██▄   |   rrrrrrr   |
▀▄▄███████▄▄▀|rrrrrrrrrrrrr|
 ██ o   - ██ | ooWWWWKKKoo |
 ██  \_/ .██ | ooKKKKKKKoo |
 ▀██ \o/ ██▀ | ooo yyy ooo |
""",
    "Coyote": r"""
  █▄     ▄█ (|  gg     gg y|
  █████████  |  ggggggggg  |
  █ \o o/ █  |  gKKYKYKKg  |
  █ vvvvv █  |  gWWWWWWWg  |
 ▄██▌ V ▐██▄ | dddd w dddd |
""",
    "Dash": r"""
== ▄█████▄   |gg ooooooo   |
 =█████████  | gooooooooo  |
==▐=(o)(o)▌  |ggbKWWWWWWb  |
 ~▐   \__/▌  | wbKKKKKKKb  |
~~▄██===██▄  |wwrrrwwwrrr  |
""",
    "Pepper": r"""
~▄▄ ▄████▄   |grr rrrrrr   |
▀▀█████████  |rrrrrrrrrrr  |
 =█  o   o▌  | grWWWWWWWb  |
==▐ : \_/ ▌  |ggbKYKKKKKb  |
 ▄██(:10)██▄ | lllwwwwwlll |
""",
    "Jackrabbit": r"""
   █▌   ▐█   |   wp   pw   |
  ▄██▄▄▄██▄  |  wwwwwwwww  |
==▐ O   O ▌  |ggbWWWWWWWb  |
 =▐= -W- =▌  | gbKKKWKKKb  |
~▄███   ███▄ |wuuuu   uuuu |
""",
    "Faro Joe": r"""
   ▄█████▄[A]|   ggggggggog|
▀▀█████████▀ |eeeeeeeeeeee |
  ▐ ^   o ▌  |  bKKKKWWWb  |
  ▐ ~\_/~ ▌  |  bKKKKKKKb  |
 ▄███>*<███▄ | rrrrwywrrrr |
""",
    "Ruby Keno": r"""
  ▄▄███▄▄ // |  ddddddd pp |
 ▄████*███▄  | dddddodddd  |
 ██ ^   ^ ██ | ddWWWWWWWdd |
 *▐ .\_/  ▌* | obKKKKKKKbo |
 ▄██\ * /██▄ | oooy w yooo |
""",
    "Snake Eyes": r"""
   ▄▄▄▄▄▄▄   |   eeeeeee   |
▄▄█████████▄▄|eeeeeeeeeeeee|
  ▐[.] [.]▌  |  bWWWWWWWb  |
  ▐  ___/ ▌  |  bKKKKKKKb  |
 ▄███\S/███▄ | ddddwlwdddd |
""",
    "Old Eben": r"""
   ███████   |   ddddddd   |
 ▄▄███████▄▄ | ddddddddddd |
  ▐ >   (o▌  |  bKKKKYYWb  |
  ▐▒ /^\ ▒▌  |  gWKKKKKWg  |
 ▄██▒▒▒▒▒($) | eeewwwwwyyy |
""",
    "Aunt Vi": r"""
  -▄▄███▄▄-o |  ywwwwwwwyp |
 ▐█████████▌ | wwwwwwwwwww |
 ▐█ o-^-o █▌ | wwWWWWWWWww |
  ▐  ._.  ▌  |  bKKKKKKKb  |
 ▄▒▒▒▒o▒▒▒▒▄ | pppppwppppp |
""",
    "Silas": r"""
    ▄▄███▀▀o |    cccccccy |
  ▄███████▄ ,|  wwwwwwwww y|
  ▐ \.  ./▌ █|  bKKWKKWKb w|
  ▐  /--\ ▌ █|  bKKKKKKKb w|
 ▄███ : ███▄▀| gggg w ggggy|
""",
    "Clay": r"""
   ▄▄███▄▄   |   yyyyyyy   |
 ▄█████████▄ | yyyyyyyyyyy |
  ▐ o   - ▌  |  bWWWWKKKb  |
  ▐ /≈≈≈\ ▌  |  bKKKKKKKb  |
 ▄███\ /███▄ | uuuuw wuuuu |
""",
    "Roz": r"""
   ▄█████▄   |   uuuuuuu   |
▄▄▄████████▄ |uuuuuuuuuuuo |
  █ o   o ███|  oWWWWWWWooo|
  ▐  \__  ▌▐█|  bKKKKKKKboo|
 ▄██▌\ /▐██▄ | eeeew weeee |
""",
    "Big Hoyt": r"""
   ███▄███   |   ggggggg   |
█▄▄███████▄▄█|ggggggggggggg|
 ▐  o   o  ▌ | bWWWWWWWWWb |
 ▐ ▒▒\_/▒▒ ▌ | bKKKKKKKKKb |
████▌\Y/▐████|rrrrrwywrrrrr|
""",
    "Augusta": r"""
   ▄██▄██▄   |   wwwwwww   |
▀▄▄███$███▄▄▀|wwwwwwywwwwww|
  █ ■■=■■ █  |  gKKKKKKKg  |
  ▐  \__. ▌  |  bKKKKKKKb  |
 ▄███°*°███▄ | mmmmwywmmmm |
""",
    "Colonel": r"""
 ▄▄▄▄▄▄▄▄▄▄▄ | eeeeeeeeeee |
  ████*████  |  eeeeyeeee  |
  ▐ o   (o▌  |  bWWWWYYWb  |
  ▐ ≈≈^≈≈ ▌  |  bWWWWWWWb  |
≡≡███ * ███≡≡|yyeee y eeeyy|
""",
    "Mr. Vane": r"""
   ▄█▀▀▀█▄   |   ddddddd   |
 ▄▄███████▄▄ | ddddddddddd |
  ▐ ▀▀ ▀▀ ▌  |  bKKKKKKKb  |
 █▐   _   ▌█ | dbKKKKKKKbd |
▄███\ ! /███▄|ddddw o wdddd|
""",
}


@cache  # the web page has it with every move
def portrait(name: str) -> tuple[Strip, ...]:
    """HEIGHT rows of WIDTH cells."""
    lines = _DRAWINGS[name].strip("\n").split("\n")
    return tuple(
        join(*(ink(cell, _INKS[key]) for cell, key in zip(line[:WIDTH], line[WIDTH + 1 : -1], strict=True)))
        for line in lines
    )
