"""Beside the boxes: the ladder of stakes and, in a duel, the rivals."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from ansi import colours
from ansi.colours import on
from ansi.frame import Picture, Strip, gap, ink, join
from door.labels import fit
from door.ui import theme
from engine.demented.rules import BOXES, ROUNDS, STAKES
from engine.money import dollars, short_dollars

PANEL_WIDTH = 24
LADDER_HEIGHT = ROUNDS + 3
MOST_RIVALS = 7
NOTHING = (gap(PANEL_WIDTH),) * 5

_ROOMY_RIVALS = 4  # with more, each has one line
_NOW = on(colours.WHITE, colours.MAGENTA)
_NUMBERS = range(1, ROUNDS + 1)


class Rival(NamedTuple):
    """Someone playing the same cards."""

    name: str
    round: int = 1  # the one that they are in; past the last, they have finished
    placed: int | None = 0  # cards, in that round
    money: int | None = None  # None while the viewer may know only how far they have got
    through: int = 0  # the last round that `money` counts, if they have played on beyond it
    stopped: bool = False  # before the end

    @property
    def progress(self) -> str:
        if self.round > ROUNDS:
            return "stopped early" if self.stopped else "finished"
        return f"round {self.round}" + ("" if self.placed is None else f", {self.placed}/{len(BOXES)}")

    @property
    def standing(self) -> str:
        if self.money is None:
            return self.progress
        return f"{self.progress}, {dollars(self.money)}" + (
            f" after round {self.through}" if self.through else ""
        )


@lru_cache(maxsize=1024)
def ladder(winnings: tuple[int, ...]) -> Picture:
    heading = ink(" Round  Pays        Won", theme.RULE)
    rungs = [
        _rung(number, *winnings[number - 1 : number], now=number == len(winnings)) for number in _NUMBERS
    ]
    total = sum(winnings)
    foot = join(ink(" Total", theme.STRONG), ink(dollars(total), theme.money_colour(total)).right(17))
    return heading.left(PANEL_WIDTH), *rungs, foot.left(PANEL_WIDTH), gap(PANEL_WIDTH)


def _rung(number: int, won: int | None = None, *, now: bool) -> Strip:
    prize = dollars(won) if won else "-" if won == 0 and not now else ""
    line = f"{'»' if now else ' '}{number}{short_dollars(STAKES[number - 1]):>9}{prize:>11} "
    return join(gap(1), ink(line, _NOW if now else theme.MONEY if won else theme.TEXT))


def rival_rows(rivals: Sequence[Rival]) -> list[Strip]:
    draw = _roomy if len(rivals) <= _ROOMY_RIVALS else _crowded
    return [ink(" Same cards", theme.RULE), *(row for rival in rivals[:MOST_RIVALS] for row in draw(rival))]


def _roomy(rival: Rival) -> list[Strip]:
    money = "" if rival.money is None else dollars(rival.money)
    if rival.through:
        words = f"after round {rival.through}; {'done' if rival.round > ROUNDS else f'in {rival.round}'}"
    else:
        words = rival.progress
    return [_named(rival, ink(money, theme.STRONG)), ink(f"   {words}", theme.RULE)]


def _crowded(rival: Rival) -> list[Strip]:
    progress = "done" if rival.round > ROUNDS else f"r{rival.round} {rival.placed}/{len(BOXES)}"
    money = "" if rival.money is None else short_dollars(rival.money) + ("+" if rival.through else "")
    return [_named(rival, join(ink(money, theme.STRONG), ink(f"{progress:>7}", theme.RULE)))]


def _named(rival: Rival, facts: Strip) -> Strip:
    room = PANEL_WIDTH - 2 - facts.width
    return join(gap(1), ink(fit(rival.name, room)).left(room + 1), facts)


@cache
def reminder() -> Picture:
    def chip(hue: int) -> Strip:
        return ink("  7  ", on(colours.WHITE, hue))

    strand = ink("──", colours.CYAN)
    rows = (
        ink("A meld is three alike:"),
        join(chip(colours.BLUE), strand, chip(colours.GREEN), strand, chip(colours.GREEN)),
        ink("a blue card and the two"),
        ink("green ones on its wire."),
        Strip(),
    )
    return tuple(join(gap(1), row).left(PANEL_WIDTH) for row in rows)
