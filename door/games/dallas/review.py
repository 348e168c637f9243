"""The review: a finished game's costliest turns, each on the table as it was."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Sequence
from enum import Enum, auto
from functools import reduce
from itertools import accumulate
from typing import NamedTuple

from ansi.frame import WIDTH
from ansi.keys import ENTER, ESC, LEFT, RIGHT
from door.games.dallas import story
from door.games.dallas.looks import shortened
from door.games.dallas.match import DallasMatch
from door.games.dallas.tableau import Tableau
from door.matches import records
from door.play.session import Session
from door.store import games
from door.store.tables import reading
from door.ui import parts
from door.ui.page import Page
from door.ui.step import Choice, Step
from door.workers.threads import in_thread
from engine.dallas import ladder, review
from engine.dallas.after import after
from engine.dallas.game import Game
from engine.dallas.moves import Move
from engine.dallas.review import Mistake
from engine.dallas.view import View
from engine.records import Place, from_record, stand_ins

_HELP = "dallas#The review"
_MOST_LISTED = 8  # moves; more than these run on, to fit
_MARGIN = 9  # for the words before each line of the note
_CLEAN = "*Nothing was clearly wrong.* The tycoon would not have done much better with what you could see."


class Finished(NamedTuple):
    game: Game
    seat: int
    names: Sequence[str]
    bots: Sequence[str | None]
    stood_in: Collection[Place] = ()


class _Wish(Enum):
    MOVES = auto()
    PLAY_ON = auto()


PlayOn = Callable[[Session, Finished, Place], Awaitable[None]]  # the round again, from this place


async def of_match(match: DallasMatch, seat: int, names: Sequence[str]) -> Finished:
    return Finished(await _replayed(match.record()), seat, names, match.bots, match.stood_in)


async def of_stored(session: Session, stored: games.Game) -> Finished:
    record = await session.read(records.record, stored, session.services.games)
    names, bots = ["You", *ladder.names(stored.bots)], [None, *stored.bots]
    if stored.mode is games.Mode.SHARED and (table := await session.read(reading.get, stored.id)):
        names, bots = [seat.name for seat in table.seats], [seat.bot for seat in table.seats]
    return Finished(await _replayed(record), stored.seat, names, bots, stand_ins(record))


async def _replayed(record: object) -> Game:
    """Not in the reviews' worker, whose queue may be long: nothing is on the screen yet."""
    game = await in_thread(from_record, record)
    assert isinstance(game, Game)
    return game


async def show(session: Session, finished: Finished, play_on: PlayOn) -> None:
    mistakes = await _think(session, finished)
    if mistakes == []:
        await session.notice("Review", _CLEAN)
    at = 0
    while (
        mistakes
        and (answer := await session.ask(_step(finished, mistakes, at, session.is_plain))) is not None
    ):
        if answer is _Wish.MOVES:
            await session.pause(_moves_page(mistakes[at], finished.names), mistakes[at].why, "Back", _HELP)
        elif answer is _Wish.PLAY_ON:
            await play_on(session, finished, mistakes[at].decision.place)
        else:
            at = answer


async def _think(session: Session, finished: Finished) -> list[Mistake] | None:
    """None if the caller will not wait."""
    share = 0.0

    def progress(done: float) -> None:
        nonlocal share
        share = done
        session.call.wake()

    def step() -> Step[list[Mistake] | None] | list[Mistake] | None:
        if work.done():
            return work.result()
        return Step(_waiting(share), "Reviewing your game...", [Choice(ESC, "Stop", None)], help="")

    work = asyncio.create_task(_mistakes(session, finished, progress))
    work.add_done_callback(lambda _: session.call.wake())
    try:
        found: list[Mistake] | None = await session.ask(step)
        return found
    finally:
        work.cancel()


async def _mistakes(session: Session, finished: Finished, progress: Callable[[float], None]) -> list[Mistake]:
    """A decision at a time, so that several callers' reviews take turns, and one can be left at once."""
    worker = session.services.resources.bot_pool.review
    decisions = await worker(review.decisions, finished.game, finished.seat, finished.stood_in)
    verdicts = []
    for done, decision in enumerate(decisions):
        progress(done / len(decisions))
        verdicts.append(await worker(review.judge, decision))
    return review.costliest(verdicts)


def _waiting(share: float) -> Page:
    """Its figure moves by quarters, since plain text tells each change."""
    return Page(
        parts.Title("Review"),
        parts.Space(),
        parts.Text(
            "The tycoon is going over your turns, with only the cards that you could see.", centred=True
        ),
        parts.Chart([parts.Bar("", share, f"{share // 0.25 * 25:2.0f}% done")]),
        parts.Space(),
    )


def _step(finished: Finished, mistakes: Sequence[Mistake], at: int, plain: bool) -> Step[int | _Wish | None]:
    mistake, names = mistakes[at], finished.names
    _, turn, view, played, _ = mistake.decision
    lines = {
        "You": _in_brief(view, played, names, plain),
        "Tycoon": _in_brief(view, mistake.better, names, plain),
        "Why": mistake.why,
    }
    # The words may hold a caller's name, whose stars must not be taken for stress.
    note = "\n".join(f"*{who + ':':{_MARGIN - 2}}* {words.replace('*', '_')}" for who, words in lines.items())
    title = f"Review {at + 1} of {len(mistakes)}: your turn {turn}"
    onward, back = (at + 1) % len(mistakes), (at - 1) % len(mistakes)
    turning = [Choice("N", "Next turn", onward), Choice(RIGHT, "", onward), Choice(LEFT, "", back)]
    choices: list[Choice[int | _Wish | None]] = [
        *(turning if len(mistakes) > 1 else ()),
        Choice("M", "Moves in full", _Wish.MOVES),
        Choice("P", "Play on from here", _Wish.PLAY_ON),
        Choice(ENTER, "Back", None),
        Choice(ESC, "", None),
    ]
    chances = f"{mistake.chance:.0%} as played, {mistake.better_chance:.0%} the tycoon's way"
    prompt = f"Your chance to win the game: {chances}."
    return Step(
        Tableau(view, names, title, note, aside="as it was", bots=finished.bots), prompt, choices, help=_HELP
    )


def _in_brief(view: View, moves: Sequence[Move], names: Sequence[str], plain: bool) -> str:
    if not view.drawn:
        return story.advise(moves[0], view, names)
    turn = reduce(after, moves, view).history[len(view.history) :]
    if plain:
        return story.tell_moves(turn, view, names)
    return story.summary(turn, view, shortened(names), WIDTH - _MARGIN - 1)


def _moves_page(mistake: Mistake, names: Sequence[str]) -> Page:
    def column(heading: str, moves: Sequence[Move]) -> list[parts.Part]:
        views = accumulate(moves, after, initial=mistake.decision.view)
        words = [story.advise(move, view, shortened(names)) for move, view in zip(moves, views, strict=False)]
        return [parts.Heading(heading), parts.Text(("\n" if len(words) <= _MOST_LISTED else " ").join(words))]

    played, better = column("You played", mistake.decision.played), column("The tycoon would", mistake.better)
    return Page(parts.Title("Review", "Moves in full"), parts.Beside(played, better))
