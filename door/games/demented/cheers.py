"""What follows a card, with animations on: a celebration that grows with the stake, or a held breath."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from ansi import colours
from ansi.frame import WIDTH, Strip, ink, overlay, strips
from door.games.demented import tension
from door.games.demented.boxes import Glow
from door.games.demented.field import FACE_DOWN, MILLION, Field
from door.text import listed
from door.ui import theme
from door.ui.lettering import giant
from door.ui.parts import Part, Picture
from door.ui.step import SCENE_HEIGHT, Area, Scene
from engine.demented.rules import ROUNDS, View
from engine.money import dollars

_FLASHES = (0, 1, 1, 2, 2, 2, 2)  # by round
_SHOWERS = (0, 0, 0, 0, 2, 4, 0)
_COINS_A_SHOWER = 14
_GOLD = (colours.WHITE, *[colours.YELLOW] * 4, colours.LIGHT_RED)
_FIGURE_TOP = 6
_PILE_HEIGHT = 6
_NOTE = " $ "


class _Shower(NamedTuple):
    """Money falling over the field, or filling the whole screen."""

    rows: Sequence[Strip]
    field: Field
    covers: bool = False

    def parts(self) -> list[Part]:
        return [*self.field.parts(), Picture(self.rows, over=True)] if self.covers else self.field.parts()

    def paint(self) -> Sequence[Strip]:
        return self.rows

    def areas(self) -> list[Area]:
        return []


class Beat(NamedTuple):
    scene: Scene
    prompt: str
    seconds: float


def are_due(view: View, won: int) -> bool:
    """A card comes up slowly only where it matters most: a round's last, or any of the last round's."""
    if won or not view.red:
        return bool(won)
    return (view.number == ROUNDS or view.green.count(None) == 1) and bool(
        tension.wanted(view.blue, view.green)
    )


def beats(field: Field) -> Iterator[Beat]:
    """For the field just after a card was placed. Each beat only adds to the last, as lines can be slow."""
    view = field.view
    if field.won:
        yield from _celebration(field)
    else:
        ranks = list(dict.fromkeys(rank for _, rank in tension.wanted(view.blue, view.green)))
        hidden = field._replace(view=view._replace(red=FACE_DOWN))
        yield Beat(hidden, f"Come on, {listed(ranks, 'or')}...", 0.7)


def _celebration(field: Field) -> Iterator[Beat]:
    number, prompt = field.view.number, f"Meld! {dollars(field.won)}!"
    for _ in range(_FLASHES[number - 1]):
        yield Beat(field._replace(glow=Glow.FLASH), prompt, 0.2)
        yield Beat(field, prompt, 0.2)
    rng = Random(field.view.total)
    rows = strips(field.paint()) if _SHOWERS[number - 1] else []
    for _ in range(_SHOWERS[number - 1]):
        rows = _showered(rows, rng, range(1, SCENE_HEIGHT))
        yield Beat(_Shower(rows, field), prompt, 0.3)
    if number == ROUNDS:
        yield from _million(field, prompt, rng)


def _showered(rows: Sequence[Strip], rng: Random, lines: Sequence[int]) -> list[Strip]:
    shower = list(rows)
    for _ in range(_COINS_A_SHOWER):
        y = rng.choice(lines)
        shower[y] = shower[y].overlaid(rng.randrange(WIDTH), ink("$", theme.KEY))
    return shower


def _million(field: Field, prompt: str, rng: Random) -> Iterator[Beat]:
    """The whole screen: the figure comes up a digit at a time, as money falls and piles up under it."""
    figure = f"{field.won:,}"
    left = (WIDTH - len(giant(figure)[0])) // 2
    top = theme.banner("$ " * 12 + f" {MILLION}  " + " $" * 12, "", colours.RED)
    rows = [top, *[Strip()] * (SCENE_HEIGHT - 1)]
    sky = [*range(1, _FIGURE_TOP - 1), *range(_FIGURE_TOP + len(_GOLD) + 1, SCENE_HEIGHT - 2)]
    heights = [0] * (WIDTH // (len(_NOTE) + 1))
    for shown in range(1, len(figure) + 1):
        digits = [ink(row, colour) for row, colour in zip(giant(figure[:shown]), _GOLD, strict=True)]
        rows = _piled(_showered(overlay(rows, _FIGURE_TOP, left, digits), rng, sky), heights, rng)
        yield Beat(_Shower(rows, field, covers=True), prompt, 1.8 if shown == len(figure) else 0.22)


def _piled(rows: list[Strip], heights: list[int], rng: Random) -> list[Strip]:
    """Adds some banknotes to the piles, which are highest in the middle."""
    for _ in range(7):
        pile = int(rng.triangular(0, len(heights)))
        heights[pile] = min(heights[pile] + 1, _PILE_HEIGHT)
        y, note = SCENE_HEIGHT - heights[pile], ink(_NOTE, colours.on(colours.WHITE, colours.GREEN))
        rows[y] = rows[y].overlaid(2 + pile * (len(_NOTE) + 1), note)
    return rows
