"""The field: nine green boxes, six blue ones and the red box, with the panel beside them."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from ansi import colours
from ansi.frame import WIDTH, Band, Picture, Row, Strip, gap, ink, join, overlay, strips
from door.games.demented import boxes, panel, tension
from door.games.demented.boxes import BOX_HEIGHT, BOX_WIDTH, GAP, NO_NOTE, Glow, Note
from door.games.demented.panel import Rival
from door.ui import theme
from door.ui.lettering import Style, large
from door.ui.parts import (
    Card,
    Cards,
    Event,
    Fact,
    Facts,
    Figure,
    Grid,
    Log,
    Part,
    Said,
    Seat,
    Seats,
    Talk,
    Text,
    Title,
    money_tone,
    prose,
)
from door.ui.step import Area
from engine.demented.rules import BOXES, PAIRS, ROUNDS, STAKES, View
from engine.money import dollars, short_dollars

_PITCH = BOX_WIDTH + GAP
_FIELD_WIDTH = WIDTH - panel.PANEL_WIDTH
_RED_COLUMN = 1 + 2 * _PITCH
_BESIDE_RED = WIDTH - _RED_COLUMN - BOX_WIDTH
_MARGIN = (gap(1),) * BOX_HEIGHT
_NO_NOTES = (NO_NOTE,) * len(BOXES)
_YOUR_CARD = ink("Your card", theme.ALARM).right(_RED_COLUMN - GAP).left(_RED_COLUMN)
_LARGE_FROM_ROUND = 3
MILLION = "THE MILLION-DOLLAR MELD"
FACE_DOWN = "?"  # in place of the red card


class Caption(NamedTuple):
    """Words in place of the red box, as on a round that is over. They are ours, with *stress*."""

    lines: tuple[str, ...]
    grade: str = ""
    card: str = ""  # shown in a red box, where there is no grade


class Field(NamedTuple):
    """The player's own field or, given a rival's view and a title that names them, a rival's."""

    view: View
    title: str
    style: Style = Style.BLOCKS
    notes: Mapping[str, Note] | None = None  # for empty boxes: a hint, or the coach's marks
    won: int = 0  # by the last card
    cheer: Picture = ()  # the picture that goes with that
    glow: Glow = Glow.MELD  # of the melds
    caption: Caption | None = None
    rivals: Sequence[Rival] = ()
    chat: tuple[str, str] | None = None  # the latest line: who, and what they said
    theirs: bool = False

    def areas(self) -> list[Area]:
        spots = ((box, *divmod(BOXES.index(box), 3)) for box in self.view.moves())
        return [
            Area(box, 1 + BOX_HEIGHT * y, 1 + _PITCH * (x + 1), BOX_WIDTH, BOX_HEIGHT) for box, y, x in spots
        ]

    def paint(self) -> Sequence[Row]:
        view, style, glow = self.view, self.style, self.glow
        notes = tuple(self.notes.get(box, NO_NOTE) for box in BOXES) if self.notes else _NO_NOTES
        beside = panel.ladder(view.winnings) + self._under_ladder()
        rows: list[Row] = [theme.banner(self.title, _stake(view.number), colours.MAGENTA)]
        for band in range(3):
            greens, lines = slice(3 * band, 3 * band + 3), slice(BOX_HEIGHT * band, BOX_HEIGHT * (band + 1))
            blue = view.blue[2 * band : 2 * band + 2]
            green = view.green[greens]
            rows.append(_band(band, blue, green, view.red, notes[greens], beside[lines], style, glow))
        rows.append(self._foot())
        return self._with_company(rows) if self.rivals or self.chat else rows

    def _under_ladder(self) -> Picture:
        if self.rivals or (self.cheer and self.style is Style.ASCII):  # where its lettering cannot be read
            return panel.NOTHING
        # A player who has made a meld knows what one is.
        return self.cheer or (panel.NOTHING if any(self.view.winnings) or self.caption else panel.reminder())

    def _foot(self) -> Band:
        view, room = self.view, _FIELD_WIDTH if self.rivals else WIDTH
        if self.caption:
            return Band([_captioned(self.caption, self.style, room)])
        words = () if view.red == FACE_DOWN else tension.words(view)
        is_large = view.number >= _LARGE_FROM_ROUND and not self.rivals and self.style is not Style.ASCII
        return _red_rows(view.red, view.green.count(None) - 1, words, self.won, is_large, self.style, room)

    def _with_company(self, rows: list[Row]) -> list[Strip]:
        """Whole rows, as names and chat may hold wide characters."""
        lines = strips(rows)
        if self.rivals:
            lines = overlay(lines, 1 + panel.LADDER_HEIGHT, _FIELD_WIDTH, panel.rival_rows(self.rivals))
        if self.chat:
            lines[-1] = theme.chat_line(*self.chat)
        return lines

    def parts(self) -> list[Part]:
        view = self.view
        wanted = tension.wanted(view.blue, view.green)
        green = [self._green(at, wanted) for at in range(len(BOXES))]
        rows = [[self._blue(2 * y), *green[3 * y : 3 * y + 3], self._blue(2 * y + 1)] for y in range(3)]
        held: list[Part] = [
            Title(self.title, _stake(view.number), colours.MAGENTA),
            Grid(
                rows, "Theirs" if self.theirs else "", "Each row has a blue card, in brackets, at either end."
            ),
        ]
        if view.melds:
            held.append(Log(self._melds()))
        held += self._caption(self.caption) if self.caption else self._red_card()
        held.append(Facts([Fact("Total", dollars(view.total), money_tone(view.total))]))
        if self.rivals:
            held.append(Seats([Seat(rival.name, remark=rival.standing) for rival in self.rivals]))
        return [*held, Talk([Said(*self.chat)])] if self.chat else held

    def _blue(self, number: int) -> Card:
        return _card(self.view.blue[number], colours.BLUE, f"blue{number}", lit=number in self.view.melds)

    def _green(self, at: int, wanted: Sequence[tuple[str, str]]) -> Card:
        view, box = self.view, BOXES[at]
        if rank := view.green[at]:
            return _card(rank, colours.GREEN, tag=box, lit=any(at in PAIRS[blue] for blue in view.melds))
        if self.notes and box in self.notes:
            over, under, lit = self.notes[box]
            return _empty_box(box, (under, over), lit)
        over, under, lit = _need([rank for where, rank in wanted if where == box], view.red)
        return _empty_box(box, (over, under), lit)

    def _melds(self) -> list[Event]:
        view, events = self.view, []
        for blue in view.melds:
            near, far = (BOXES[i] for i in PAIRS[blue])
            words = f"Meld! Boxes {near} and {far} match their blue {view.blue[blue]}: {dollars(view.stake)}."
            events.append(Event(words, "good"))
        return [*events, Event(f"{MILLION}!", "bright")] if self.won and view.number == ROUNDS else events

    def _caption(self, caption: Caption) -> list[Part]:
        held: list[Part] = [Figure(caption.grade, self.style, hue=colours.MAGENTA)] if caption.grade else []
        if caption.card:
            held.append(Cards("The card", [_card(caption.card, colours.RED)], held=True))
        return [*held, *map(prose, caption.lines)]

    def _red_card(self) -> list[Part]:
        view = self.view
        if not view.red:
            return []
        card = _card(view.red, colours.RED)._replace(notes=(_to_come(view.green.count(None) - 1),))
        held: list[Part] = [Cards("Your card", [card], held=True)]
        words = () if view.red == FACE_DOWN else tension.words(view)
        return [*held, Text(": ".join(words), "bright")] if words else held


@cache
def _card(rank: str, hue: int, id: str = "", *, tag: str = "", lit: bool = False) -> Card:
    colour, suit = colours.on(colours.WHITE, hue), "" if rank == FACE_DOWN else "♥"
    return Card(id or rank, rank, rank, colour, badge=suit, tag=tag, state="lit" if lit else "")


@lru_cache(maxsize=1024)
def _empty_box(box: str, notes: tuple[str, str], lit: bool) -> Card:
    card = Card(f"box{box}", "empty", "", colours.on(colours.WHITE, colours.GREEN), tag=box, key=box)
    return card._replace(notes=tuple(filter(None, notes)), tone="bright", state="lit" if lit else "")


def _stake(number: int) -> str:
    return f"Round {number} of {ROUNDS}: {dollars(STAKES[number - 1])} a meld"


def _to_come(cards: int) -> str:
    return f"{cards} more to come" if cards else "the last one"


def _band(
    band: int,
    blue: tuple[str, ...],
    green: tuple[str | None, ...],
    red: str | None,
    notes: tuple[Note, ...],
    beside: Picture,
    style: Style,
    glow: Glow,
) -> Band:
    """One row of five boxes, with the wires between them, and its share of the panel."""
    left, right = _matches(blue[0], green[:2]), _matches(blue[1], green[1:])
    pictures = []
    for i, sides in enumerate((((blue[0], left),), ((blue[0], left), (blue[1], right)), ((blue[1], right),))):
        if rank := green[i]:
            melded = sides[0][1] == 2 or sides[-1][1] == 2
            pictures.append(boxes.card(colours.GREEN, rank, style, glow if melded else Glow.NONE))
            continue
        note = notes[i]
        if note is NO_NOTE and 1 in (left, right):
            note = _need([rank for rank, matches in sides if matches == 1], red)
        pictures.append(boxes.empty(colours.GREEN, BOXES[3 * band + i], style, note))
    first = boxes.card(colours.BLUE, blue[0], style, glow if left == 2 else Glow.NONE)
    last = boxes.card(colours.BLUE, blue[1], style, glow if right == 2 else Glow.NONE)
    near, middle, far = pictures
    out, back = (boxes.CUT if matches is None else boxes.WIRES[matches] for matches in (left, right))
    return Band((_MARGIN, first, out, near, out, middle, back, far, back, last, _MARGIN, beside))


def _matches(rank: str, pair: tuple[str | None, ...]) -> int | None:
    """How many of a pair match their blue card, or None once one does not."""
    matches = pair.count(rank)
    return matches if matches + pair.count(None) == len(pair) else None


def _need(ranks: list[str], red: str | None) -> Note:
    if red in ranks:
        return Note("", "MELD!", lit=True)
    if len(set(ranks)) > 1:
        return Note("needs", " or ".join(ranks))
    return Note("", f"needs {ranks[0]}") if ranks else NO_NOTE


def _red_rows(
    red: str | None, to_come: int, words: tuple[str, ...], won: int, is_large: bool, style: Style, room: int
) -> Band:
    """The red box, and beside it what the last card won or what there is to hope for."""
    if won and is_large:
        beside = _prize(won, style)
    else:
        beside = _hopes((f"Meld! {dollars(won)}",) if won else words, room - _RED_COLUMN - _PITCH)
    return Band((_label(to_come), _red_box(red, style), beside))


def _red_box(red: str | None, style: Style) -> Picture:
    return (
        boxes.card(colours.RED, red, style, suited=red != FACE_DOWN)
        if red
        else boxes.empty(colours.RED, "", style)
    )


@cache
def _label(to_come: int) -> Picture:
    blank = gap(_RED_COLUMN)
    if to_come < 0:
        return (blank,) * BOX_HEIGHT
    more = ink(_to_come(to_come), theme.STRONG)
    return blank, _YOUR_CARD, more.right(_RED_COLUMN - GAP).left(_RED_COLUMN), blank, blank


def _hopes(words: tuple[str, ...], width: int) -> Picture:
    # The odds change with every card, so they share the red card's ink, which saves changing it.
    inked = zip(words, (theme.KEY, theme.STRONG), strict=False)
    lines = [ink(f"  {line}", colour) for text, colour in inked for line in theme.wrap(text, width)]
    blank = gap(_BESIDE_RED)
    return (blank, *(line.left(_BESIDE_RED) for line in lines), *[blank] * BOX_HEIGHT)[:BOX_HEIGHT]


def _prize(won: int, style: Style) -> Picture:
    lines = ["", *large(short_dollars(won), style), ""]
    return tuple(ink(f"    {line}", theme.MONEY).left(_BESIDE_RED) for line in lines)


def _captioned(caption: Caption, style: Style, room: int) -> Picture:
    if caption.grade:
        picture = boxes.card(colours.MAGENTA, caption.grade, style, suited=False)
    else:
        picture = _red_box(caption.card, style) if caption.card else (gap(BOX_WIDTH),) * BOX_HEIGHT
    lines = [row for text in caption.lines for row in theme.paragraph(text, room - _PITCH - 2, GAP)]
    lines = ([Strip()] if len(lines) < BOX_HEIGHT - 1 else []) + lines + [Strip()] * BOX_HEIGHT
    return tuple(join(gap(1), *row).left() for row in zip(picture, lines, strict=False))
