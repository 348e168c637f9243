"""Pages with a row of tabs. A new tab is one function that makes a Sheet, and one line in a list of Tabs."""

from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from ansi import colours
from ansi.frame import Strip, ink, join
from ansi.keys import ENTER, ESC, LEFT, RIGHT
from door.play.session import Session
from door.store.scores import Span
from door.store.standings import GameName
from door.ui import theme
from door.ui.step import SCENE_HEIGHT, Area, Choice, Page, Step

TOP = 2  # a sheet's first row on the screen
SHEET_HEIGHT = SCENE_HEIGHT - TOP

_CHOSEN = colours.on(colours.BLACK, colours.GREY)


class Where(NamedTuple):
    tab: int = 0
    span: Span = "all"
    leaf: int = 0  # of a sheet that runs to several
    game: GameName = "dallas"  # on a sheet that shows one at a time


# A choice goes somewhere among the tabs, or opens something and then comes back.
Action = Where | Callable[[Session], Awaitable[object]]


class Sheet(NamedTuple):
    title: str
    rows: Sequence[Strip]
    told: Sequence[str]
    prompt: str
    choices: Sequence[Choice[Action]] = ()
    areas: Sequence[Area] = ()
    more: bool = False  # another leaf follows
    legend: tuple[tuple[str, str], ...] = ()


class Tab(NamedTuple):
    name: str
    sheet: Callable[[Session, Where], Awaitable[Sheet]]


async def browse(session: Session, tabs: Sequence[Tab], note: str) -> None:
    where = Where()
    while True:
        sheet = await tabs[where.tab].sheet(session, where)
        action = await session.ask(_step(tabs, where, sheet, note))
        if action is None:
            return
        if isinstance(action, Where):
            where = action
        else:
            await action(session)


def _step(tabs: Sequence[Tab], where: Where, sheet: Sheet, note: str) -> Step[Action | None]:
    def tab(number: int) -> Where:
        return Where(number % len(tabs), where.span)

    choices: list[Choice[Action | None]] = [
        *(Choice(str(i + 1), each.name, tab(i), in_scene=True) for i, each in enumerate(tabs)),
        Choice(LEFT, "", tab(where.tab - 1)),
        Choice(RIGHT, "", tab(where.tab + 1)),
        *sheet.choices,
        *[Choice("N", "Next", where._replace(leaf=where.leaf + 1))] * sheet.more,
        *[Choice("P", "Previous", where._replace(leaf=where.leaf - 1))] * bool(where.leaf),
        Choice(ENTER, "Back", None),
        Choice(ESC, "", None),
    ]
    bar, areas = _bar(tabs, where.tab)
    page = Page([theme.banner(sheet.title, note), bar, *sheet.rows], [sheet.title, *sheet.told])
    return Step(
        page, sheet.prompt, choices, sheet.legend, "general#Scores", areas=lambda: [*areas, *sheet.areas]
    )


def _bar(tabs: Sequence[Tab], chosen: int) -> tuple[Strip, list[Area]]:
    bar, areas = Strip(), []
    for i, tab in enumerate(tabs):
        key = str(i + 1)
        if i == chosen:
            strip = ink(f"»{key} {tab.name} ", _CHOSEN)
        else:
            strip = join(ink(f" {key}", theme.KEY), ink(f" {tab.name} "))
        areas.append(Area(key, 1, bar.width, strip.width))
        bar = join(bar, strip)
    return bar, areas
