"""The last page of a game."""

from collections.abc import Sequence

from ansi.frame import Strip, gap, ink, join
from door.screens.dallas.looks import shortened
from door.screens.dallas.score_sheet import progress
from door.ui import theme
from door.ui.step import Page
from engine.money import dollars


def summary(
    art: Sequence[Strip], totals: Sequence[int], names: Sequence[str], target: int, notes: Sequence[str]
) -> Page:
    rows, told = [*art, Strip()], ["Final scores:"]
    for seat in sorted(range(len(names)), key=lambda seat: -totals[seat]):
        money = ink(dollars(totals[seat]), theme.money_colour(totals[seat])).right(14)
        rows.append(
            join(
                gap(13),
                ink(shortened(names)[seat], theme.KEY).left(14),
                progress(totals[seat], target),
                money,
            )
        )
        told.append(f"{names[seat]}: {dollars(totals[seat])}.")
    rows += [Strip(), *(ink(note, theme.LABEL).centre() for note in notes)]
    return Page(rows, [*told, *notes])
