"""Before the deal: choosing opponents, and the offer of the guided round."""

from collections.abc import Sequence
from contextlib import suppress

from ansi import colours
from ansi.frame import Strip, ink, join
from ansi.keys import ENTER, ESC
from door.screens.dallas.guide import guided_round
from door.screens.session import Session
from door.ui import theme
from door.ui.step import Choice, Leave, Page, Step
from engine.dallas import bots, ladder

_DAILY_OPPONENTS, _DAILY_LEVEL = 2, "wildcatter"
_AIM = "Collect threes, grow them, steal your rivals'. First to *$20,000,000* wins."
_LEVELS = {
    "greenhorn": "easy: new in town",
    "wildcatter": "middling: knows the angles",
    "tycoon": "hard: counts the cards and plays ahead",
}


async def choose_opponents(session: Session, daily: bool) -> tuple[int, str] | None:
    opponents, level = (
        (_DAILY_OPPONENTS, _DAILY_LEVEL)
        if daily
        else (session.preferences.opponents, session.preferences.level)
    )
    chosen = ""
    while True:
        newcomer = not session.preferences.offered_guide
        page = _page(session.picture("dallas"), opponents, level, daily=daily, newcomer=newcomer)
        choices = [
            Choice(ENTER, "Deal", "deal"),
            Choice("G", "Guided round", "guide"),
            Choice(ESC, "Back", "back"),
        ]
        if not daily:
            choices[:0] = [
                *(Choice(count, "", count, button=theme.plural(int(count), "opponent")) for count in "123"),
                Choice("L", "Level", "level"),
            ]
        legend = () if daily else (("1-3", "Opponents"),)
        match await session.ask(Step(page, f"{chosen}Press Enter to deal.", choices, legend, "dallas")):
            case "back":
                return None
            case "deal":
                await session.prefer(
                    offered_guide=True, **({} if daily else {"opponents": opponents, "level": level})
                )
                return opponents, level
            case "guide":
                with suppress(Leave):
                    await guided_round(session)
                    await session.prefer(offered_guide=True)
                    level = level if daily else bots.LEVELS[0]  # a first game that can be won
            case "level":
                level = bots.LEVELS[(bots.LEVELS.index(level) + 1) % len(bots.LEVELS)]
            case count:
                opponents = int(count)
        chosen = f"You will face {theme.plural(opponents, level)}. "


def _page(art: Sequence[Strip], opponents: int, level: str, *, daily: bool, newcomer: bool) -> Page:
    names = theme.listed(list(ladder.names([level] * opponents)))
    if daily:
        worth = "*The Daily Deal:* everyone gets these cards today, and the deal spends your one try."
    else:
        points = theme.plural(ladder.RUNGS[level].points * opponents, "point")
        worth = f"A win here earns {points}; a loss costs 1."
    settings = [
        ("1-3", "Opponents", f"*{names}*"),
        ("L", "Level", f"*{level.title()}* ({_LEVELS[level]})"),
    ]
    guide = "New to Dallas? Press G for a guided round. It takes two minutes."

    rows = [*art, Strip(), theme.rich(_AIM).centre(), Strip()]
    for key, label, value in settings:
        shown = Strip() if daily else ink(f"[{key}]", theme.KEY)
        rows.append(join(shown.right(12), ink(f" {label}", theme.LABEL).left(13), theme.rich(value)))
    rows += [Strip(), *(row.part(0, row.inked_width).centre() for row in theme.paragraph(worth, indent=0))]
    if newcomer:
        rows += [Strip(), ink(f" {guide} ", colours.on(colours.YELLOW, colours.BLUE)).centre()]
    told = ["Dallas", _AIM, *(f"{label}: {value}." for _, label, value in settings), worth, guide * newcomer]
    return Page(rows, [theme.unstressed(text) for text in told])
