"""The opening screen."""

from ansi.keys import ENTER, TAB
from door.catalog import GAMES
from door.lines.line import Way
from door.play.session import Session
from door.text import listed
from door.ui import parts
from door.ui.page import Page
from door.ui.step import Choice, Step


def tagline() -> str:
    count = {2: "Two", 3: "Three", 4: "Four"}.get(len(GAMES), len(GAMES))
    return f"{count} card games: {listed([kind.title for kind in GAMES.values()])}"


def title_page(session: Session, notice: str = "") -> Page:
    board = session.services.settings.board.name
    line = f"{tagline()}, at {board}" if board else tagline()
    art = parts.Picture(session.picture("title"), "DOUBLE DEALER")
    # The full screen has room for one line under the art.
    return Page(art, parts.Text(notice, "bright", centred=True), parts.Text(line, "label", centred=True))


def line_warning(session: Session) -> str:
    """For wherever a password is typed."""
    line = session.call.line
    what = "Telnet" if line.way is Way.TELNET else "This line"
    return (
        ""
        if line.encrypted
        else f"{what} is not encrypted: never use a password here that you use elsewhere."
    )


def switch_choice(session: Session) -> Choice[None]:
    """On the very first screen, since a screen reader's user cannot be expected to find the options."""
    label = "Full screen" if session.is_plain else "Plain text"
    return Choice(TAB, label if session.display.has_ansi and not session.display.page else "", None)


async def switch_display(session: Session) -> None:
    if not session.is_plain:
        await session.prefer(screen="plain")
    elif session.display.has_ansi:
        # It overrules a wrong size for this call only: if the size is right, the result cannot be read.
        session.display.full_regardless = not session.display.suits_full_screen
        await session.prefer(screen="auto")


async def show_title(session: Session) -> None:
    while True:
        choices = [Choice(ENTER, "Play", True), Choice(" ", "", True), switch_choice(session)]
        if await session.ask(Step(title_page(session), "Press Enter.", choices)):
            return
        await switch_display(session)
