"""The field: nine green boxes, six blue ones, the red box, and the ladder of stakes."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from ansi import colours
from ansi.colours import on
from ansi.frame import WIDTH, Pieces, Row, Strip, gap, ink, join
from door.screens.demented.boxes import BOX_HEIGHT, BOX_WIDTH, GAP, Picture, box, wire
from door.ui import theme
from engine.demented.rules import BOXES, PAIRS, ROUNDS, STAKES, View
from engine.money import dollars, short_dollars

_PANEL_WIDTH = 24
_MARGIN = (gap(GAP),) * BOX_HEIGHT
_NOTHING = (gap(_PANEL_WIDTH),) * 5


class Field(NamedTuple):
    view: View
    title: str
    worths: Mapping[str, float] | None = None  # a hint: the melds to expect from each empty box
    cheer: Picture = ()  # shown when the last card made a meld
    verdict: Sequence[str] = ()  # shown in place of the red box, once the round is over

    def paint(self) -> list[Row]:
        view = self.view
        notes = _notes(self.worths) if self.worths else ("",) * len(BOXES)
        panel = self._panel()
        rows: list[Row] = []
        for band in range(3):
            greens, lines = slice(3 * band, 3 * band + 3), slice(BOX_HEIGHT * band, BOX_HEIGHT * (band + 1))
            boxes = _band(band, view.blue[2 * band : 2 * band + 2], view.green[greens], notes[greens])
            rows += map(Pieces, zip(*boxes, panel[lines], strict=True))
        note = f"Round {view.number} of {ROUNDS}   {dollars(view.stake)} a meld"
        return [theme.banner(self.title, note, colours.MAGENTA), *rows, *self._foot()]

    def _panel(self) -> Picture:
        view, ladder = self.view, _ladder(self.view.winnings)
        if self.cheer:
            heading, this_round, total = ladder[0], ladder[view.number], ladder[ROUNDS + 1]
            return *_NOTHING[:2], *self.cheer, *_NOTHING[:2], heading, this_round, total, *_NOTHING[:3]
        # A player who has made a meld knows what one is.
        return ladder + (_reminder() if view.red and not view.total else _NOTHING)

    def _foot(self) -> Sequence[Row]:
        if self.view.red:
            return _red_box(self.view.red, self.view.green.count(None) - 1)
        return [row for text in self.verdict for row in theme.paragraph(text, 77, 1)]

    def tell(self) -> list[str]:
        view = self.view
        told = [f"{self.title}, round {view.number} of {ROUNDS}: {dollars(view.stake)} a meld."]
        told.append("Each row has a blue card, in brackets, at either end.")
        boxes = [f"{number}:{card or 'empty'}" for number, card in zip(BOXES, view.green, strict=True)]
        bands = (
            f"({view.blue[2 * i]}) {' '.join(boxes[3 * i : 3 * i + 3])} ({view.blue[2 * i + 1]})"
            for i in range(3)
        )
        told.append("\n".join(bands))  # one paragraph, so that each move prints the whole field
        for blue in view.melds:
            near, far = (BOXES[i] for i in PAIRS[blue])
            told.append(f"Meld! Boxes {near} and {far} match their blue {view.blue[blue]}.")
        if not self.verdict:
            told.append(f"Total {dollars(view.total)}.")
        if self.worths:
            told.append("Melds to expect: " + ", ".join(f"box {b} {w:.3f}" for b, w in self.worths.items()))
        return told + [theme.unstressed(text) for text in self.verdict]


def best_boxes(worths: Mapping[str, float]) -> list[str]:
    best = max(worths.values())
    return [box for box, worth in worths.items() if worth == best]


def _notes(worths: Mapping[str, float]) -> tuple[str, ...]:
    best = best_boxes(worths)
    figures = {box: f"*{worth:.3f}*" if box in best else f"{worth:.3f}" for box, worth in worths.items()}
    return tuple(figures.get(box, "") for box in BOXES)


@lru_cache(maxsize=4096)
def _band(
    band: int, blue: tuple[str, ...], green: tuple[str | None, ...], notes: tuple[str, ...]
) -> tuple[Picture, ...]:
    """One row of five boxes, with the wires between them."""
    sides = [(blue[0], green[:2]), (blue[1], green[1:])]
    left, right = (pair == (rank, rank) for rank, pair in sides)
    left_alive, right_alive = (set(pair) <= {rank, None} for rank, pair in sides)
    from_left, from_right = wire(False, left_alive, left), wire(True, right_alive, right)
    near, middle, far = (
        box(colours.GREEN, green[i], BOXES[3 * band + i], lit, notes[i])
        for i, lit in enumerate((left, left or right, right))
    )
    ends = box(colours.BLUE, blue[0], lit=left), box(colours.BLUE, blue[1], lit=right)
    return ends[0], from_left, near, from_left, middle, from_right, far, from_right, ends[1], _MARGIN


@cache
def _red_box(card: str, to_come: int) -> tuple[Pieces, ...]:
    def beside(words: Strip) -> Picture:
        return tuple(words if y == BOX_HEIGHT // 2 else gap(words.width) for y in range(BOX_HEIGHT))

    before = ink("Your card » ", theme.ALARM).right(2 * (BOX_WIDTH + GAP))
    after = ink(f"  {to_come} more to come" if to_come else "  the last one").left(
        WIDTH - before.width - BOX_WIDTH
    )
    return tuple(map(Pieces, zip(beside(before), box(colours.RED, card), beside(after), strict=True)))


@lru_cache(maxsize=1024)
def _ladder(winnings: tuple[int, ...]) -> Picture:
    rows = [ink("Round  A meld        Won", theme.RULE)]
    for number, stake in enumerate(STAKES, 1):
        now, played = number == len(winnings), number <= len(winnings)
        colour = on(colours.WHITE, colours.MAGENTA) if now else theme.TEXT if played else theme.FAINT
        won = winnings[number - 1] if played else 0
        prize = dollars(won) if won else "-" * (played and not now)
        line = f"{'»' if now else ' '} {number} {short_dollars(stake):>9}{prize:>11}"
        rows.append(ink(line, theme.MONEY if won and not now else colour))
    rows.append(join(ink("Total", theme.STRONG), ink(dollars(sum(winnings)), theme.MONEY).right(19)))
    return tuple(row.left(_PANEL_WIDTH) for row in (*rows, Strip()))


@cache
def _reminder() -> Picture:
    def chip(hue: int) -> Strip:
        return ink("  7  ", on(colours.WHITE, hue))

    strand = ink("══»", colours.CYAN)
    rows = (
        ink("A meld is three alike:", theme.TEXT),
        join(chip(colours.BLUE), strand, chip(colours.GREEN), strand, chip(colours.GREEN)),
        ink("a blue card and the two", theme.TEXT),
        ink("green ones on its wire.", theme.TEXT),
    )
    return tuple(row.left(_PANEL_WIDTH) for row in (*rows, Strip()))
