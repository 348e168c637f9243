"""What the table has no room for: the ledger, and what a player missed while they were away."""

from collections.abc import Sequence

from ansi import colours
from ansi.keys import ENTER, ESC
from door.games.dallas import story
from door.games.dallas.looks import describe, who
from door.games.dallas.match import DallasMatch
from door.games.dallas.tableau import Tableau
from door.play import turn_time
from door.text import plural
from door.ui.dialogue import Dialogue
from door.ui.page import Page, leaves
from door.ui.parts import Event, Log, Title
from door.ui.step import SCENE_HEIGHT, Choice, Step
from engine.dallas.view import Played, View
from engine.money import short_dollars
from engine.records import Place


async def show_ledger(session: Dialogue, scene: Tableau) -> None:
    """Every Investment card by card, the spent Cash, and every turn of the game."""
    view, names = scene.view, scene.names
    entries: list[Event] = []
    for each in sorted(view.investments, key=lambda investment: investment.owner):
        text = f"{who(view, names, each.owner)}: {describe(each)} = {story.by_commodity(each.cards)}"
        entries.append(Event(text, "bright" if each.owner == view.seat else "label"))
    entries.append(Event(f"Spent: {story.by_commodity(view.spent)}", "good"))
    for round in (view, *reversed(scene.earlier()[: view.round_number - 1])):
        entries.append(Event(f"Round {round.round_number}, latest turn first:", "strong"))
        entries += _turns(round, names)[::-1]
    await _leaf_through(session, _pages("The ledger", entries), "Back")


async def show_what_was_missed(session: Dialogue, match: DallasMatch, scene: Tableau, sheets: int) -> None:
    """Unless the table says it all: it has a line for each opponent's latest turn.

    `sheets` is how many score sheets the player has seen.
    """
    view, seat = scene.view, scene.view.seat
    since = _last_own_move(match, seat)
    notes = [
        taken_back(played, view, scene.names)
        for place, played in match.taken_back
        if place >= since and played.seat != seat
    ]
    notes = list(dict.fromkeys(notes))  # however often one was repeated
    if stood_in := sum(place >= since and _mover(match, seat, place) == seat for place in match.stood_in):
        warning = f" You have {late}." if (late := turn_time.missed(match, seat)) else ""
        notes.insert(0, f"A stand-in took {plural(stood_in, 'turn')} for you.{warning}")
    round = since.round + 1
    thefts = any(each.stolen for each in view.history[since.move if round == view.round_number else 0 :])
    if notes or thefts or sheets < len(match.scores):
        await show_missed(session, scene, (round, since.move), notes)


def taken_back(played: Played, view: View, names: Sequence[str]) -> str:
    return f"Taken back: {story.tell_turn([played], view, names)}"


def _mover(match: DallasMatch, seat: int, place: Place) -> int:
    return match.view(seat, place.round + 1).history[place.move].seat


def _last_own_move(match: DallasMatch, seat: int) -> Place:
    """The place after it. A stand-in's moves do not count."""
    for round in range(match.round(), 0, -1):
        own, by_stand_in = 0, False
        for at, played in enumerate(match.view(seat, round).history):
            by_stand_in = played.seat == seat and (by_stand_in or (round - 1, at) in match.stood_in)
            own = at + 1 if played.seat == seat and not by_stand_in else own
        if own:
            return Place(round - 1, own)
    return Place(0, 0)


async def show_missed(
    session: Dialogue, scene: Tableau, since: tuple[int, int], notes: Sequence[str] = ()
) -> None:
    """All that has happened since this round (from 1) had this many moves. Shows nothing if nothing has."""
    first, seen = since
    entries: list[Event] = [Event(note, "label") for note in notes]
    for round in (*scene.earlier(), scene.view)[first - 1 :]:
        entries += _turns(round, scene.names, seen if round.round_number == first else 0)
        if round.over:
            scores = (
                f"{who(round, scene.names, seat)} {short_dollars(round.standing(seat))}"
                for seat in range(round.players)
            )
            entries.append(Event(f"Round {round.round_number} ended: {', '.join(scores)}.", "strong"))
    if thefts := sum(entry.tone == "bad" for entry in entries):
        entries.insert(0, Event(f"You were ROBBED in {plural(thefts, 'turn')}.", "bad"))
    if entries:
        await _leaf_through(session, _pages("While you were away", entries), "To the table")


def _turns(view: View, names: Sequence[str], seen: int = 0) -> list[Event]:
    entries, moves = [], 0
    for number, turn in story.numbered(view):
        moves += len(turn)
        if moves > seen:
            at, told = f"Turn {number}:", story.tell_turn(turn, view, names)
            robbed = story.robs(turn, view.seat)
            entries.append(Event(f"{at} ROBBED! {told}", "bad") if robbed else Event(f"{at} {told}"))
    return entries


def _pages(title: str, entries: Sequence[Event]) -> list[Page]:
    return [Page(Title(title, hue=colours.RED), leaf) for leaf in leaves(entries, Log, SCENE_HEIGHT - 2)]


async def _leaf_through(session: Dialogue, pages: Sequence[Page], out: str) -> None:
    number: int | None = 0
    while number is not None:
        choices: list[Choice[int | None]] = []
        if number + 1 < len(pages):
            choices += [Choice("N", "Next page", number + 1), Choice(" ", "", number + 1)]
        if number:
            choices.append(Choice("P", "Previous page", number - 1))
        choices += [Choice(ENTER, out, None), Choice(ESC, "", None), Choice("L", "", None)]
        prompt = f"Page {number + 1} of {len(pages)}." if len(pages) > 1 else "That is all so far."
        number = await session.ask(Step(pages[number], prompt, choices, help="dallas#The table"))
