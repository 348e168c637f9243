"""Pages with a row of tabs. A new tab is one function that makes a Sheet."""

from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from ansi.keys import ENTER, ESC, LEFT, RIGHT
from door.play.session import Session
from door.store.standings import Span
from door.ui import parts
from door.ui.page import Page, height
from door.ui.step import SCENE_HEIGHT, Choice, Step

_KEYS = "1234567890UVWXYZ"


class Where(NamedTuple):
    room: int  # the rows that a sheet has, under the tabs
    tab: int = 0
    span: Span = "all"
    leaf: int = 0  # of a sheet that runs to several
    game: int = -1  # in the catalog, on a sheet that shows one at a time


# A choice goes somewhere among the tabs, or opens something and then comes back.
Action = Where | Callable[[Session], Awaitable[object]]


class Sheet(NamedTuple):
    title: str
    parts: Sequence[parts.Part]
    prompt: str
    choices: Sequence[Choice[Action]] = ()
    more: bool = False  # another leaf follows


class Tab(NamedTuple):
    name: str
    sheet: Callable[[Session, Where], Awaitable[Sheet]]


async def browse(session: Session, tabs: Sequence[Tab], note: str) -> None:
    where = Where(SCENE_HEIGHT - height(parts.Title(note), _row_of(tabs, 0)))
    while True:
        sheet = await tabs[where.tab].sheet(session, where)
        action = await session.ask(_step(tabs, where, sheet, note))
        if action is None:
            return
        if isinstance(action, Where):
            where = action
        else:
            await action(session)


def _row_of(tabs: Sequence[Tab], chosen: int) -> parts.Tabs:
    return parts.Tabs([parts.Tab(_KEYS[i], tab.name, i == chosen) for i, tab in enumerate(tabs)])


def _step(tabs: Sequence[Tab], where: Where, sheet: Sheet, note: str) -> Step[Action | None]:
    def tab(number: int) -> Where:
        return Where(where.room, number % len(tabs), where.span)

    choices: list[Choice[Action | None]] = [
        *(Choice(_KEYS[i], each.name, tab(i), in_scene=True) for i, each in enumerate(tabs)),
        Choice(LEFT, "", tab(where.tab - 1)),
        Choice(RIGHT, "", tab(where.tab + 1)),
        *sheet.choices,
    ]
    if sheet.more:
        choices.append(Choice("N", "Next", where._replace(leaf=where.leaf + 1)))
    if where.leaf:
        choices.append(Choice("P", "Previous", where._replace(leaf=where.leaf - 1)))
    choices += [Choice(ENTER, "Back", None), Choice(ESC, "", None)]
    page = Page(parts.Title(sheet.title, note), _row_of(tabs, where.tab), *sheet.parts)
    return Step(page, sheet.prompt, choices, help="general#Scores")
