"""The opening screen."""

from ansi.frame import ink
from ansi.keys import ENTER, TAB
from door.screens import theme
from door.screens.step import Choice, Page, Step
from door.screens.visit import Visit


def title_page(visit: Visit, notice: str = "") -> Page:
    board = visit.house.settings.board.name
    line = "Two card games: Demented Dealer and Dallas" + f", at {board}" * bool(board)
    foot = ink(notice, theme.KEY) if notice else ink(line, theme.LABEL)
    return Page([*visit.picture("title"), foot.centre()], ["DOUBLE DEALER", f"{line}.", notice])


def switch_choice(visit: Visit) -> Choice[None]:
    """On the very first screen, since a screen reader's user cannot be expected to find the options."""
    label = "Full screen" if visit.talk.is_plain else "Plain text"
    return Choice(TAB, label if visit.talk.has_ansi else "", None)


async def switch_display(visit: Visit) -> None:
    talk = visit.talk
    if not talk.is_plain:
        await visit.prefer(screen="plain")
    elif talk.has_ansi:
        # "full" is for overruling a wrong size: it would also turn off plain text in a small window.
        await visit.prefer(screen="auto" if talk.window_fits else "full")


async def show_title(visit: Visit) -> None:
    while True:
        choices = [Choice(ENTER, "Play", True), Choice(" ", "", True), switch_choice(visit)]
        if await visit.talk.ask(Step(title_page(visit), "Press Enter.", choices)):
            return
        await switch_display(visit)
