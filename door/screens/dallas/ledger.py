"""The ledger: what the table has no room for. Every Investment card by card, spent Cash, and every turn."""

from typing import TypeVar, cast

from ansi import colours
from ansi.frame import WIDTH, Strip, ink
from ansi.keys import ENTER, ESC
from door.screens.dallas import story
from door.screens.dallas.looks import LOOKS, describe
from door.screens.dallas.table import Table, by_commodity
from door.ui import theme
from door.ui.dialogue import Dialogue
from door.ui.step import SCENE_HEIGHT, Choice, Page, Step

T = TypeVar("T")

_LEDGER = Choice("L", "Ledger", "ledger")


async def ask_with_ledger(session: Dialogue, table: Table, step: Step[T]) -> T:
    """Ask the step, with the ledger on offer beside its own choices."""
    both = cast(Step[T | str], step)._replace(choices=[*step.choices, _LEDGER])
    while (answer := await session.ask(both)) == _LEDGER.result:
        await _show_ledger(session, table)
    return cast(T, answer)


async def _show_ledger(session: Dialogue, table: Table) -> None:
    pages = _pages(table)
    for number, page in enumerate(pages, 1):
        more = [Choice("N", "Next page", True), Choice(" ", "", True)] if number < len(pages) else []
        choices = [*more, Choice(ENTER, "Back", False), Choice(ESC, "", False), Choice("L", "", False)]
        if not await session.ask(
            Step(page, f"Page {number} of {len(pages)}.", choices, help="dallas#The table")
        ):
            return


def _pages(table: Table) -> list[Page]:
    view, names = table.view, table.names
    entries: list[tuple[str, int]] = []
    for each in sorted(view.investments, key=lambda investment: investment.owner):
        text = f"{names[each.owner]}: {describe(each)} = {by_commodity(each.cards)}"
        entries.append((text, LOOKS[each.kind].text))
    entries.append((f"Spent: {by_commodity(view.spent)}", theme.MONEY))
    entries.append(("This round, latest turn first:", theme.STRONG))
    entries += [(story.tell_turn(turn, view, names), theme.TEXT) for turn in reversed(story.turns(view))]

    pages: list[tuple[list[Strip], list[str]]] = []
    for text, colour in entries:
        rows = [
            ink(f"{'   ' if i else ' '}{line}", colour) for i, line in enumerate(theme.wrap(text, WIDTH - 4))
        ]
        if not pages or len(pages[-1][0]) + len(rows) > SCENE_HEIGHT:
            pages.append(([theme.banner("The ledger", f"Round {view.round_number}", colours.RED)], []))
        pages[-1][0].extend(rows)
        pages[-1][1].append(text)
    return [Page(*page) for page in pages]
