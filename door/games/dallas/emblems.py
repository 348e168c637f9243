"""The picture on each kind of card: in blocks, in ASCII, and in pixels for the web page."""

from enum import Enum, auto
from typing import NamedTuple

from ansi import colours
from engine.dallas.cards import Kind


class Art(Enum):
    """What a caller's cards have on them."""

    NONE = auto()
    ASCII = auto()
    BLOCKS = auto()


class Emblem(NamedTuple):
    ink: int  # never black where it touches the card's edge, which would look bitten
    blocks: tuple[str, str]
    ascii: tuple[str, str]
    pixels: str


EMBLEMS = {
    Kind.OIL: Emblem(
        colours.BLACK,
        ("  ╔╗  ", " ╔╬╬╗ "),
        (r"  /\  ", r" /XX\ "),
        """
        ..#..#..#..
        ...#...#...
        ....###....
        ....#.#....
        ...#####...
        ...#.#.#...
        ..#######..
        ..#.....#..
        ###########
        """,
    ),
    Kind.ESTATE: Emblem(
        colours.WHITE,
        ("▄████▄", " ║║║║ "),
        (r" /^^\ ", " |[]| "),
        """
        .....#..#..
        ....###.#..
        ..#######..
        .#########.
        ###########
        .#########.
        .#..###..#.
        .####.####.
        .####.####.
        """,
    ),
    Kind.LAND: Emblem(
        colours.LIGHT_GREEN,
        ("▐▌█ █ ", " ▀█▀▀ "),
        (" (_|_)", " __|__"),
        """
        ....###....
        ....###..##
        ##..###..##
        ##..###..##
        ##..######.
        .######....
        ....###....
        ....###....
        .#########.
        """,
    ),
    Kind.CATTLE: Emblem(
        colours.WHITE,
        ("╘▄▄▄▄╛", " ▀██▀ "),
        (r"\_.._/", " (oo) "),
        """
        #.........#
        #.........#
        ##.#####.##
        .#########.
        ...#.#.#...
        ...#####...
        ....###....
        ...#####...
        ...##.##...
        """,
    ),
    Kind.SECURITIES: Emblem(
        colours.WHITE,
        ("  ▄ █ ", "▄ █ █ "),
        ("   .| ", " .||| "),
        """
        .........##
        .........##
        ......##.##
        ......##.##
        ...##.##.##
        ...##.##.##
        ##.##.##.##
        ##.##.##.##
        ###########
        """,
    ),
    Kind.CASH: Emblem(
        colours.WHITE,
        ("╔════╗", "╚═$$═╝"),
        (" ____ ", "[_$$_]"),
        """
        .....#.....
        ...######..
        ..##.#.....
        ..##.#.....
        ...#####...
        .....#.##..
        .....#.##..
        ..######...
        .....#.....
        """,
    ),
    Kind.JR: Emblem(
        colours.YELLOW,
        (" ▐██▌ ", "▀████▀"),
        (" .--. ", r"\|__|/"),
        """
        ...........
        ...##.##...
        ...#####...
        ...#####...
        #..#####..#
        #.........#
        ###########
        .#########.
        ...........
        """,
    ),
}
