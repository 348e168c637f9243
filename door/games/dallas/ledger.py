"""What the table has no room for: the ledger, and what a player missed while they were away."""

from collections.abc import Sequence

from ansi import colours
from ansi.frame import WIDTH, Strip, ink
from ansi.keys import ENTER, ESC
from door.games.dallas import story
from door.games.dallas.looks import LOOKS, describe, who
from door.games.dallas.tableau import Tableau
from door.ui import theme
from door.ui.dialogue import Dialogue
from door.ui.step import SCENE_HEIGHT, Choice, Page, Step
from engine.dallas.view import View
from engine.money import short_dollars

_Entry = tuple[str, int]  # with its colour


async def show_ledger(session: Dialogue, scene: Tableau) -> None:
    """Every Investment card by card, the spent Cash, and every turn of the game."""
    view, names = scene.view, scene.names
    entries: list[_Entry] = []
    for each in sorted(view.investments, key=lambda investment: investment.owner):
        text = f"{who(view, names, each.owner)}: {describe(each)} = {story.by_commodity(each.cards)}"
        entries.append((text, LOOKS[each.kind].text))
    entries.append((f"Spent: {story.by_commodity(view.spent)}", theme.MONEY))
    for round in (view, *reversed(scene.earlier()[: view.round_number - 1])):
        entries.append((f"Round {round.round_number}, latest turn first:", theme.STRONG))
        entries += _turns(round, names)[::-1]
    await _leaf_through(session, _pages("The ledger", entries), "Back")


async def show_missed(
    session: Dialogue, scene: Tableau, since: tuple[int, int], notes: Sequence[str] = ()
) -> None:
    """All that has happened since this round (from 1) had this many moves. Shows nothing if nothing has."""
    first, seen = since
    entries: list[_Entry] = [(note, theme.LABEL) for note in notes]
    for round in (*scene.earlier(), scene.view)[first - 1 :]:
        entries += _turns(round, scene.names, seen if round.round_number == first else 0)
        if round.over:
            scores = (
                f"{who(round, scene.names, seat)} {short_dollars(round.standing(seat))}"
                for seat in range(round.players)
            )
            entries.append((f"Round {round.round_number} ended: {', '.join(scores)}.", theme.STRONG))
    if thefts := sum(colour == theme.ALARM for _, colour in entries):
        entries.insert(0, (f"You were ROBBED in {theme.plural(thefts, 'turn')}.", theme.ALARM))
    if entries:
        await _leaf_through(session, _pages("While you were away", entries), "To the table")


def _turns(view: View, names: Sequence[str], seen: int = 0) -> list[_Entry]:
    entries, moves = [], 0
    for number, turn in enumerate(story.turns(view), 1):
        moves += len(turn)
        if moves > seen:
            robbed = story.robs(turn, view.seat)
            text = f"{view.round_number}.{number} {'ROBBED! ' * robbed}{story.tell_turn(turn, view, names)}"
            entries.append((text, theme.ALARM if robbed else theme.TEXT))
    return entries


def _pages(title: str, entries: Sequence[_Entry]) -> list[Page]:
    pages: list[tuple[list[Strip], list[str]]] = []
    for text, colour in entries:
        rows = [
            ink(f"{'     ' if i else ' '}{line}", colour)
            for i, line in enumerate(theme.wrap(text, WIDTH - 6))
        ]
        if not pages or len(pages[-1][0]) + len(rows) > SCENE_HEIGHT:
            pages.append(([theme.banner(title, "", colours.RED)], [f"{title}."]))
        pages[-1][0].extend(rows)
        pages[-1][1].append(text)
    return [Page(*page) for page in pages]


async def _leaf_through(session: Dialogue, pages: Sequence[Page], out: str) -> None:
    number: int | None = 0
    while number is not None:
        choices: list[Choice[int | None]] = []
        if number + 1 < len(pages):
            choices += [Choice("N", "Next page", number + 1), Choice(" ", "", number + 1)]
        if number:
            choices.append(Choice("P", "Previous page", number - 1))
        choices += [Choice(ENTER, out, None), Choice(ESC, "", None), Choice("L", "", None)]
        prompt = f"Page {number + 1} of {len(pages)}."
        number = await session.ask(Step(pages[number], prompt, choices, help="dallas#The table"))
