"""The hand and the trading row. A card has its name, and a large one its emblem. A crowd is a list."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import groupby
from typing import Literal, NamedTuple

from ansi.colours import BACKGROUND
from ansi.frame import WIDTH, Strip, gap, ink, join
from door.games.dallas.emblems import EMBLEMS, Art
from door.games.dallas.looks import EWING, LOOKS, POINTED, Box, Spot
from door.games.dallas.places import Places
from door.ui import theme
from engine.dallas.cards import Card
from engine.money import short_dollars

_WIDTH = 6
ACROSS = WIDTH // (_WIDTH + 1)
_ACROSS_KEYED = WIDTH // (_WIDTH + 2)  # with the key beside the card
_PICKED = "√"
REMEMBERED = 4096  # a move changes little of each seat's picture, and a server may have 2,000 seats in play

Drawn = tuple[Sequence[Strip], Sequence[Box]]

_Marked = tuple[tuple[tuple[Spot, str], ...], tuple[Spot, ...], Spot | None]  # the Marks on one place


class Marks(NamedTuple):
    """How far a move has got."""

    keys: Mapping[Spot, str] = {}  # of the spots on offer
    picked: Sequence[Spot] = ()
    pointed: Spot | None = None  # by the arrows, or as the card whose moves are shown
    # For a finger, each with its choice's key. They are not painted.
    targets: Mapping[Spot, str] = {}  # where the pointed one can go, or what can go to it
    usable: Mapping[Spot, str] = {}  # in the row or at a seat, and can be pointed at


class Size(NamedTuple):
    """Of the cards in one place."""

    height: int
    art: Art = Art.NONE  # which takes two lines of the four
    keyed: bool = True  # each key is in its card's corner, and not on a line below


class _Pile(NamedTuple):
    """Equal cards in one place."""

    spot: Spot
    card: Card
    size: int
    key: str  # or the tick of a card that has been picked
    pointed: bool


def hand(places: Places, marks: Marks, size: Size) -> Drawn:
    return _hand(places, _on("hand", marks), size)


def row(places: Places, marks: Marks, size: Size, room: int) -> Drawn:
    """`room` is how many lines it can have without crowding anything else."""
    return _row(places, _on("row", marks), size, room)


def _on(place: str, marks: Marks) -> _Marked:
    keys = tuple(each for each in marks.keys.items() if each[0].place == place)
    picked = tuple(spot for spot in marks.picked if spot.place == place)
    return keys, picked, marks.pointed if marks.pointed and marks.pointed.place == place else None


@lru_cache(maxsize=REMEMBERED)
def _hand(places: Places, marked: _Marked, size: Size) -> Drawn:
    piles = _piles("hand", places, marked)
    if len(piles) <= ACROSS:
        rows, boxes = _band(piles, size)
        if size.keyed:
            return rows, boxes
        runs = (tuple(alike) for _, alike in groupby(piles, lambda pile: pile and (pile.card, pile.key)))
        return [*rows, join(*map(_key_below, runs))], boxes
    held = [pile for pile in piles if pile]
    return _keyed_bands(held) if len(held) <= 2 * _ACROSS_KEYED else _listed(held)


@lru_cache(maxsize=REMEMBERED)
def _row(places: Places, marked: _Marked, size: Size, room: int) -> Drawn:
    piles = _piles("row", places, marked)
    if len(piles) <= ACROSS:
        return _band(piles, size)
    held = [pile for pile in piles if pile]
    return _keyed_bands(held) if len(held) <= room // 2 * _ACROSS_KEYED else _listed(held)


def in_order(place: str, places: Places) -> list[Card]:
    """With no gaps. A long row is sorted, so that it can be searched."""
    cards = [card for card in places if card]
    return sorted(cards) if place == "row" and len(cards) > ACROSS else cards


def _piles(place: Literal["hand", "row"], places: Places, marked: _Marked) -> Sequence[_Pile | None]:
    """A card to a place while they fit across the table. After that equal cards are stacked."""
    sizes: list[tuple[Card | None, int]] = [(card, 1) for card in places]
    if len(places) > ACROSS:
        cards = in_order(place, places)
        sizes = [(card, 1) for card in cards] if len(cards) <= ACROSS else [*Counter(cards).items()]
    piles: list[_Pile | None] = []
    keys, unticked, pointed = dict(marked[0]), Counter(marked[1]), marked[2]
    for card, size in sizes:
        if card is None:
            piles.append(None)
            continue
        spot = Spot(place, card)
        ticked = unticked[spot] >= size or (unticked[spot] > 0 and spot not in keys)
        unticked[spot] -= size
        here = spot == pointed and not ticked
        pointed = None if here else pointed
        piles.append(_Pile(spot, card, size, _PICKED if ticked else keys.get(spot, ""), here))
    return piles


def _band(piles: Sequence[_Pile | None], size: Size) -> Drawn:
    height, art, keyed = size
    columns, boxes = [], []
    for at, pile in enumerate(piles):
        face = _face(pile.card, pile.size, height, art) if pile else (gap(_WIDTH),) * height
        if pile:
            twinned = not keyed and any(each and each.card == pile.card for each in piles[at + 1 : at + 2])
            boxes.append(
                Box(
                    pile.spot,
                    0,
                    1 + at * (_WIDTH + 1),
                    _WIDTH + 1 if twinned else _WIDTH,
                    height if keyed else height + 1,
                )
            )
            if keyed and pile.key:
                face = _with_key(face, pile, art)
        columns += [(gap(1),) * height, face]
    return [join(*(column[y] for column in columns)) for y in range(height)], boxes


def _keyed_bands(piles: Sequence[_Pile]) -> Drawn:
    rows, boxes = [Strip()] * 2 * -(-len(piles) // _ACROSS_KEYED), []
    for at, pile in enumerate(piles):
        y, (name, value) = at // _ACROSS_KEYED * 2, _face(pile.card, pile.size, 2)
        boxes.append(Box(pile.spot, y, rows[y].width + 1, 1 + _WIDTH, 2))
        rows[y : y + 2] = join(rows[y], gap(1), _key(pile), name), join(rows[y + 1], gap(2), value)
    return rows, boxes


def _listed(piles: Sequence[_Pile]) -> Drawn:
    rows, boxes = [Strip()], []
    for kind, alike in groupby(sorted(piles, key=lambda pile: pile.card), lambda pile: pile.card.kind):
        name = heading = ink(f" {LOOKS[kind].name}", LOOKS[kind].text)
        for pile in alike:
            key = join(ink("[", theme.KEY), _key(pile), ink("]", theme.KEY)) if pile.key else Strip()
            chip = join(key, ink(_figure(pile.card) + _times(pile.size), _colour(pile.card)))
            if rows[-1].width + name.width + 1 + chip.width > WIDTH:
                rows, name = [*rows, Strip()], heading
            rows[-1], name = join(rows[-1], name, gap(1), chip), Strip()
            boxes.append(Box(pile.spot, len(rows) - 1, rows[-1].width - chip.width, chip.width, 1))
    return rows, boxes


@cache
def _face(card: Card, count: int, height: int, art: Art = Art.NONE) -> tuple[Strip, ...]:
    (name, colour, _), emblem = LOOKS[card.kind], EMBLEMS[card.kind]
    if count > 1:
        value = f"{'Ew.' if card.is_ewing else _figure(card)}{_times(count)}"
    else:
        value = "Ewing" if card.is_ewing else short_dollars(card.value)
    foot = ink(value, _colour(card)).right(_WIDTH, _colour(card))
    if art is Art.NONE:
        return ink(name, colour).left(_WIDTH, colour), *[gap(_WIDTH, colour)] * (height - 2), foot
    lines = emblem.blocks if art is Art.BLOCKS else emblem.ascii
    picture = (ink(line, colour & BACKGROUND | emblem.ink) for line in lines)
    return *picture, ink(name, colour).centre(_WIDTH, colour), foot


def _with_key(face: tuple[Strip, ...], pile: _Pile, art: Art) -> tuple[Strip, ...]:
    """In the bottom corner, unless a stack's count needs the room and there is a corner above."""
    if pile.size > 1 and art is not Art.NONE:
        return face[0].overlaid(0, _key(pile)), *face[1:]
    value = ink(_figure(pile.card), _colour(pile.card)).right(_WIDTH - 1, _colour(pile.card))
    return *face[:-1], join(_key(pile), value)


def _key(pile: _Pile) -> Strip:
    return ink(pile.key or " ", POINTED if pile.pointed else theme.KEY)


def _key_below(alike: tuple[_Pile | None, ...]) -> Strip:
    """Equal cards lie together, and a bracket gives them their one key."""
    width, piles = len(alike) * (_WIDTH + 1), [pile for pile in alike if pile]
    if not piles:
        return gap(width)
    key = piles[0].key
    words = ink(f"»{key}«", theme.STRONG) if any(pile.pointed for pile in piles) else ink(key, theme.KEY)
    under = ink(f"   └{'─' * (width - 7)}┘  ", theme.KEY) if key and len(piles) > 1 else gap(width)
    return under.overlaid((width - words.width) // 2, words)


def _colour(card: Card) -> int:
    return EWING if card.is_ewing else LOOKS[card.kind].card


def _figure(card: Card) -> str:
    return "Ewing" if card.is_ewing else short_dollars(card.value).removeprefix("$")


def _times(size: int) -> str:
    return f"x{size}" if size > 1 else ""
