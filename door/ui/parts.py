"""What a scene holds. The web page lays these out, plain text reads them, and `page.py` draws them.

A `key` is that of the choice that a thing stands for. It counts only while the step offers that choice.
A `hue` is one of the eight backgrounds in `ansi.colours`.
"""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from ansi import colours
from ansi.frame import Strip
from door.ui.lettering import Style

Tone = Literal["plain", "strong", "bright", "label", "quiet", "good", "bad"]


class Title(NamedTuple):
    text: str
    note: str = ""
    hue: int = colours.BLUE
    bar: bool = True  # False where art heads the full screen instead


class Heading(NamedTuple):
    """Over the parts that follow it."""

    text: str
    note: str = ""


class Text(NamedTuple):
    """A paragraph. A line break in it is kept."""

    text: str
    tone: Tone = "plain"
    centred: bool = False
    stressed: bool = False  # it has *stress*, and so must hold nothing that a caller wrote


class Fact(NamedTuple):
    name: str
    value: str
    tone: Tone = "strong"
    key: str = ""
    note: str = ""


class Facts(NamedTuple):
    facts: Sequence[Fact]


class Figure(NamedTuple):
    """A number or a grade in large letters, on a plaque if it has a hue."""

    text: str
    style: Style
    title: str = ""
    tone: Tone = "bright"
    hue: int = colours.BLACK


class Column(NamedTuple):
    heading: str = ""
    right: bool = False
    width: int = 0  # on the full screen; with none, as its cells need
    tone: Tone | None = None  # in place of its rows'
    said: str | None = None  # read before each cell, in place of the heading


class Row(NamedTuple):
    cells: Sequence[str]
    tone: Tone = "plain"
    own: bool = False  # the caller's, or the one pointed at
    key: str = ""


class Table(NamedTuple):
    """Its first `naming` columns say whose row it is: "2. Ann: games 4, won 3" has two."""

    columns: Sequence[Column]
    rows: Sequence[Row]
    empty: str = ""  # in place of no rows
    naming: int = 1
    centred: bool = False
    offered: bool = False  # its rows are the step's choices, and are read as those
    said: str | None = None  # read in place of its rows


class Tab(NamedTuple):
    key: str
    name: str
    chosen: bool = False


class Tabs(NamedTuple):
    tabs: Sequence[Tab]


class Item(NamedTuple):
    key: str
    title: str
    remark: str = ""
    hue: int = colours.BLUE
    action: str = ""  # what choosing it does, such as "Sit down"
    state: Literal["", "waiting", "open", "chosen", "closed"] = ""
    sample: Strip = Strip()  # cells to show beside it
    options: Sequence[str] = ()  # of a setting, which choosing it goes through
    value: str = ""  # of a setting


class Menu(NamedTuple):
    """A list of choices: a line each, or two with the remark below, or several short ones to a line.

    Make each item's choice with `page.offer`.
    """

    items: Sequence[Item]
    layout: Literal["lines", "spaced", "tall", "across"] = "lines"
    places: str = ""  # every key that a changing list may have, so that each keeps its rows


class Card(NamedTuple):
    """A card, a pile shown as one card, or a box that may hold one."""

    id: str  # the same wherever it goes, so that its going can be shown; equal cards share one
    name: str  # in full, as it is read aloud
    face: str  # as it is printed; empty for an empty box
    colour: int  # ink and background
    value: str = ""
    badge: str = ""  # a suit, or a word that sets it apart
    icon: tuple[str, ...] = ()  # rows of pixels, "#" for ink
    notes: tuple[str, ...] = ()  # the weightiest first
    tone: Tone = "plain"  # of its notes
    tag: str = ""  # its number, or the key that it keeps
    key: str = ""
    state: Literal["", "picked", "pointed", "lit"] = ""


class Cards(NamedTuple):
    title: str
    cards: Sequence[Card]
    note: str = ""
    empty: str = "nothing"
    held: bool = False  # by the caller, to play from


class Grid(NamedTuple):
    """Boxes in rows. One with no tag is not the caller's to fill, and is read in brackets."""

    rows: Sequence[Sequence[Card]]
    title: str = ""
    legend: str = ""  # for someone who cannot see it


class Seat(NamedTuple):
    name: str
    facts: Sequence[Fact] = ()  # its score first, if it has one
    remark: str = ""
    piles: Cards | None = None
    portrait: Sequence[Strip] = ()
    own: bool = False
    on_turn: bool = False
    leads: bool = False
    free: bool = False
    says: str = ""  # its last remark, to go with its portrait


class Seats(NamedTuple):
    seats: Sequence[Seat]


class Picture(NamedTuple):
    rows: Sequence[Strip]
    words: str = ""  # read in its place; none for an ornament
    spare: bool = False  # left out where there is no room
    over: bool = False  # it lies over the other parts for a moment


class Bar(NamedTuple):
    name: str
    share: float  # of the full length
    figure: str
    tone: Tone = "good"
    group: str = ""  # in an upright chart, which names each run of bars and not each bar
    flag: str = ""  # one character at its foot


class Chart(NamedTuple):
    bars: Sequence[Bar]
    upright: bool = False  # a course of events from left to right, on a scale of 0 to 100%


class Said(NamedTuple):
    who: str
    words: str


class Talk(NamedTuple):
    """Oldest first. The full screen shows as many of the latest as it has room for."""

    lines: Sequence[Said]


class Event(NamedTuple):
    text: str
    tone: Tone = "plain"
    brief: str = ""  # for the full screen, where the text would take more than a line


class Log(NamedTuple):
    """What has happened, a line or so for each thing."""

    events: Sequence[Event]


class Share(NamedTuple):
    """Text for the caller to copy, or to send to someone."""

    title: str
    text: str


class Field(NamedTuple):
    label: str
    purpose: str  # a value of HTML's `autocomplete`
    most: int
    value: str = ""
    fixed: bool = False  # it is there for a password manager, and cannot be changed


class Form(NamedTuple):
    """For the web page, which sends all of it at once. A terminal is asked for each line at its prompt."""

    fields: Sequence[Field]
    submit: str = "Send"
    busy: bool = False  # it has been sent, and is being checked


class Article(NamedTuple):
    head: str
    text: str
    quote: str = ""  # someone's own words, with their name


class Box(NamedTuple):
    """A newspaper's short list. Each row has a place or nothing, a name and a figure."""

    title: str
    rows: Sequence[Row]


class Paper(NamedTuple):
    """A newspaper, which takes the whole scene. Its first article is the lead."""

    name: str
    dateline: str
    left: Sequence[str]  # two short lines on each side of the name
    right: Sequence[str]
    articles: Sequence[Article]
    boxes: Sequence[Box]
    notice: str
    style: Style
    leaf: int = 0  # which screenful the full screen shows


class Beside(NamedTuple):
    """Two columns of parts, where there is room for that."""

    left: "Sequence[Part]"
    right: "Sequence[Part]"
    width: int = 39  # of the left one, on the full screen


class Space(NamedTuple):
    """Takes the rows that are left over on the full screen, so that what follows stays at the foot."""


Part = (
    Title
    | Heading
    | Text
    | Facts
    | Figure
    | Table
    | Tabs
    | Menu
    | Cards
    | Grid
    | Seats
    | Picture
    | Chart
    | Talk
    | Log
    | Share
    | Form
    | Paper
    | Beside
    | Space
)


def prose(text: str, tone: Tone = "plain", *, centred: bool = False) -> Text:
    """Our own words, with *stress*."""
    return Text(text, tone, centred, stressed=True)


def money_tone(amount: int) -> Tone:
    """Green is for money in hand, never for a debt."""
    return "good" if amount > 0 else "bad" if amount < 0 else "plain"


def flattened(parts: Sequence[Part]) -> Iterator[Part]:
    for part in parts:
        if isinstance(part, Beside):
            yield from flattened([*part.left, *part.right])
        else:
            yield part
