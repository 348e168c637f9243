"""The review: why a game went as it did, its course, and its costliest turns on the table as it was."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from functools import reduce
from itertools import accumulate
from typing import NamedTuple

from ansi.frame import WIDTH
from ansi.keys import ENTER, ESC, LEFT, RIGHT
from door.games.dallas import story
from door.games.dallas.looks import shortened
from door.games.dallas.match import DallasMatch
from door.games.dallas.tableau import Tableau, art_for
from door.league import closing
from door.matches import records
from door.play.session import Session
from door.store import games, reviews
from door.store.errors import StoreError
from door.store.tables import reading
from door.ui import parts
from door.ui.page import Page, offer
from door.ui.step import Choice, Step
from door.workers.threads import in_thread
from engine.dallas import ladder, review
from engine.dallas.after import after
from engine.dallas.cards import EWING_VALUE
from engine.dallas.game import Game
from engine.dallas.moves import Move, parse_move
from engine.dallas.review import Decision, Mistake
from engine.dallas.view import View
from engine.money import short_dollars
from engine.records import Place, from_record, stand_ins

_HELP = "dallas#The review"
_MOST_LISTED = 8  # moves; more than these run on, to fit
_MARGIN = 9  # for the words before each line of the note
_CLEAN = "*Nothing was clearly wrong.* The best bot would have done little better."
_SEALED = "Other boards are still playing these cards, and playing on would show more. Try in a day or two."
_METHOD = 1  # a review that was kept by another is made again


class Finished(NamedTuple):
    game: Game
    seat: int
    names: Sequence[str]
    bots: Sequence[str | None]
    stood_in: Collection[Place] = ()
    gave_up: bool = False
    id: int | None = None  # in the store, which has no guest's game
    seed: str = ""  # of a solo game


@dataclass
class _Findings:
    """As far as they have got."""

    turns: Sequence[Decision] = ()  # what followed each draw
    course: Sequence[float] = ()  # the chance of winning after each of those
    mistakes: Sequence[Mistake] | None = None
    done: float = 0


class _Command(Enum):
    MOVES = auto()
    PLAY_ON = auto()


PlayOn = Callable[[Session, Finished, Place], Awaitable[None]]  # the round again, from this place


async def of_match(match: DallasMatch, seat: int, names: Sequence[str]) -> Finished:
    game, stored = await _replayed(match.record()), match.table or match.saved
    gave_up, seed = seat in match.gave_up, match.saved.seed if match.saved else ""
    return Finished(
        game, seat, names, match.bots, match.stood_in, gave_up, stored.id if stored else None, seed
    )


async def of_stored(session: Session, stored: games.Game) -> Finished:
    """Raises ValueError if the game is damaged."""
    record = await session.read(records.record, stored, session.services.games)
    names, bots = ["You", *ladder.names(stored.bots)], [None, *stored.bots]
    if stored.mode is games.Mode.SHARED and (table := await session.read(reading.get, stored.id)):
        names, bots = [seat.name for seat in table.seats], [seat.bot for seat in table.seats]
    return Finished(
        await _replayed(record),
        stored.seat,
        names,
        bots,
        stand_ins(record),
        stored.given_up,
        stored.id,
        stored.seed,
    )


async def _replayed(record: object) -> Game:
    """Not in the reviews' worker, whose queue may be long: nothing is on the screen yet."""
    game = await in_thread(from_record, record)
    assert isinstance(game, Game)
    return game


async def show(session: Session, finished: Finished, play_on: PlayOn) -> None:
    """The first page is there at once, and fills in as the work is done."""
    found, why = _Findings(), verdict(finished)

    def overview() -> Step[int | None]:
        if work.done():
            work.result()  # for its fault, if it had one
        return _overview(why, finished, found)

    work = asyncio.create_task(_find(session, finished, found))
    work.add_done_callback(lambda _: session.call.wake())
    try:
        while True:
            at: int | None = await session.ask(overview)
            if at is None:
                return
            await _show_turns(session, finished, found.mistakes or (), at, play_on)
    finally:
        work.cancel()


async def _show_turns(
    session: Session, finished: Finished, mistakes: Sequence[Mistake], at: int, play_on: PlayOn
) -> None:
    while (answer := await session.ask(_step(session, finished, mistakes, at))) is not None:
        if answer is _Command.MOVES:
            await session.pause(_moves_page(mistakes[at], finished.names), mistakes[at].why, "Back", _HELP)
        elif answer is _Command.PLAY_ON and await session.read(
            closing.is_sealed, finished.seed, session.now()
        ):
            await session.notice("Review", _SEALED)
        elif answer is _Command.PLAY_ON:
            await play_on(session, finished, mistakes[at].decision.place)
        else:
            at = answer


def verdict(finished: Finished) -> str:
    """Theft or Ewing cards get the blame only if they account for the whole margin."""
    game, me = finished.game, finished.seat
    last = game.view(me)
    now = [before + last.standing(seat) for seat, before in enumerate(last.totals)]
    rival = max((seat for seat in range(game.players) if seat != me), key=now.__getitem__)
    name, gap = finished.names[rival], abs(now[me] - now[rival])
    if game.winner is None:
        side = (
            f"{short_dollars(gap)} {'ahead of' if now[me] > now[rival] else 'behind'}"
            if gap
            else "level with"
        )
        ended = "You gave up" if finished.gave_up else "The game was ended"
        return story.full_stop(f"{ended} in round {len(game.rounds)}, when you were {side} {name}")
    if finished.gave_up:
        return "You gave this game up before it was decided."
    won = game.winner == me
    victor, loser = (me, rival) if won else (rival, me)
    views = [round.view(me) for round in game.rounds]

    def loot(thief: int, victim: int) -> int:
        thefts = (each.stolen for view in views for each in view.history if each.seat == thief)
        return sum(each.worth for each in thefts if each and each.owner == victim)

    def fines(seat: int) -> int:
        return EWING_VALUE * sum(view.ewing_counts[seat] for view in views)

    def both(yours: int, theirs: int) -> tuple[str, str]:
        return short_dollars(yours) if yours else "nothing", short_dollars(theirs) if theirs else "nothing"

    if 2 * (loot(victor, loser) - loot(loser, victor)) >= gap:  # one's gain is also the other's loss
        yours, theirs = both(loot(me, rival), loot(rival, me))
        cause = f"on thefts: you stole {yours} from {name}, who stole {theirs} from you"
    elif fines(loser) - fines(victor) >= gap:
        yours, theirs = both(fines(me), fines(rival))
        cause = f"on Ewing cards left in hand: they cost you {yours}, and {name} {theirs}"
    else:
        number, scores = max(enumerate(game.scores, 1), key=lambda each: each[1][victor] - each[1][loser])
        yours, theirs = both(scores[me], scores[rival])
        cause = f"above all in round {number}, when you scored {yours} and {name} {theirs}"
    return f"You {'won' if won else 'lost'} by {short_dollars(gap)}, {cause}."


async def _find(session: Session, finished: Finished, found: _Findings) -> None:
    """A decision at a time, so that several callers' reviews take turns, and one can be left at once."""
    worker, store = session.services.resources.bot_pool.review, session.services.store
    game, seat = finished.game, finished.seat
    decisions = await in_thread(review.decisions, game, seat, finished.stood_in)
    found.turns = [each for each in decisions if each.view.drawn]
    if finished.id is not None:
        with suppress(StoreError):  # then it is made again
            if _recall(await store.read(reviews.get, finished.id, seat), decisions, found):
                return

    def advance(steps: int = 1) -> None:
        found.done += steps / (len(decisions) + review.MOST_JUDGED)
        session.call.wake()

    found.course = await worker(review.course, found.turns)
    advance(0)
    suspects = []
    for decision in decisions:
        suspects.append(await worker(review.glance, decision))
        advance()
    mistakes: list[Mistake] = []
    for suspect in review.shortlist(suspects):
        mistakes = await worker(review.judge, suspect, mistakes)
        advance()
    if finished.id is not None:
        with suppress(StoreError):  # the caller still gets it
            await store.write(reviews.keep, finished.id, seat, _written(decisions, found.course, mistakes))
    found.mistakes = mistakes


def _written(decisions: Sequence[Decision], course: Sequence[float], mistakes: Sequence[Mistake]) -> str:
    worst = [
        [decisions.index(each.decision), [*map(str, each.better)], each.why, each.chance, each.better_chance]
        for each in mistakes
    ]
    return json.dumps({"method": _METHOD, "decisions": len(decisions), "course": course, "mistakes": worst})


def _recall(text: str | None, decisions: Sequence[Decision], found: _Findings) -> bool:
    """False if none was kept, or it is damaged or out of date."""
    try:
        kept = json.loads(text or "{}")
        if (kept["method"], kept["decisions"], len(kept["course"])) != (
            _METHOD,
            len(decisions),
            len(found.turns),
        ):
            return False
        found.course, found.mistakes = (
            [*map(float, kept["course"])],
            [
                Mistake(decisions[at], tuple(map(parse_move, better)), str(why), float(chance), float(could))
                for at, better, why, chance, could in kept["mistakes"]
            ],
        )
    except (ValueError, LookupError, TypeError):
        return False
    return True


def _overview(why: str, finished: Finished, found: _Findings) -> Step[int | None]:
    items = [
        parts.Item(str(number), _turn_name(each.decision), f"Your chance: {_chances(each)}")
        for number, each in enumerate(found.mistakes or (), 1)
    ]
    held: list[parts.Part] = [parts.Title("Review"), parts.Text(why, "bright")]
    if found.course:
        held += [parts.Heading("Your chance to win, after each of your turns"), _chart(finished, found)]
    if items:
        held += [parts.Heading("The turns that cost you most"), parts.Menu(items)]
        prompt = "Which turn will you look at?"
    elif found.mistakes is None:  # by quarters, since plain text tells each change
        prompt = f"Looking for better moves: {found.done // 0.25 * 25:.0f}% done."
    else:
        held.append(parts.prose(_CLEAN))
        prompt = "The review is done."
    choices: list[Choice[int | None]] = [offer(item, at) for at, item in enumerate(items)]
    choices += [Choice(ENTER, "Back", None), Choice(ESC, "", None)]
    return Step(Page(*held, parts.Space()), prompt, choices, help=_HELP)


def _chart(finished: Finished, found: _Findings) -> parts.Chart:
    flags = {_turn_name(each.decision): str(number) for number, each in enumerate(found.mistakes or (), 1)}
    bars = []
    for turn, chance in zip(found.turns, found.course, strict=True):
        name, figure = _turn_name(turn), f"about {round(chance * 20) * 5}%"
        flag = flags.get(name, "")
        bars.append(
            parts.Bar(name, chance, figure, "bad" if flag else "label", f"Round {turn.place.round + 1}", flag)
        )
    if finished.game.winner is not None and not finished.gave_up:
        won = finished.game.winner == finished.seat
        bars.append(
            parts.Bar("The end", float(won), "won" if won else "lost", "bright", "Won" if won else "Lost")
        )
    return parts.Chart(bars, upright=True)


def _turn_name(decision: Decision) -> str:
    return f"Round {decision.place.round + 1}, turn {decision.turn}"


def _chances(mistake: Mistake) -> str:
    return f"{mistake.chance:.0%} as played, {mistake.better_chance:.0%} with better moves"


def _step(
    session: Session, finished: Finished, mistakes: Sequence[Mistake], at: int
) -> Step[int | _Command | None]:
    mistake, names, plain = mistakes[at], finished.names, session.is_plain
    _, turn, view, played, _ = mistake.decision
    lines = {
        "You": _in_brief(view, played, names, plain),
        "Better": _in_brief(view, mistake.better, names, plain),
        "Why": mistake.why,
    }
    # The words may hold a caller's name, whose stars must not be taken for stress.
    note = "\n".join(f"*{who + ':':{_MARGIN - 2}}* {words.replace('*', '_')}" for who, words in lines.items())
    title = f"Review {at + 1} of {len(mistakes)}: turn {turn}"
    onward, back = (at + 1) % len(mistakes), (at - 1) % len(mistakes)
    turning = [Choice("N", "Next turn", onward), Choice(RIGHT, "", onward), Choice(LEFT, "", back)]
    choices: list[Choice[int | _Command | None]] = [
        *(turning if len(mistakes) > 1 else ()),
        Choice("M", "Moves in full", _Command.MOVES),
        Choice("P", "Play on from here", _Command.PLAY_ON),
        Choice(ENTER, "Back", None),
        Choice(ESC, "", None),
    ]
    scene = Tableau(
        view,
        names,
        title,
        note,
        over_hand="as it was",
        bots=finished.bots,
        art=art_for(session),
        teaching=True,
    )
    return Step(scene, f"Your chance to win the game: {_chances(mistake)}.", choices, help=_HELP)


def _in_brief(view: View, moves: Sequence[Move], names: Sequence[str], plain: bool) -> str:
    if not view.drawn:
        return story.advise(moves[0], view, names)
    turn = reduce(after, moves, view).history[len(view.history) :]
    if plain:
        return story.tell_moves(turn, view, names)
    return story.summary(turn, view, shortened(names), WIDTH - _MARGIN - 1, "\n" + " " * (_MARGIN - 1))


def _moves_page(mistake: Mistake, names: Sequence[str]) -> Page:
    def column(heading: str, moves: Sequence[Move]) -> list[parts.Part]:
        views = accumulate(moves, after, initial=mistake.decision.view)
        words = [story.advise(move, view, shortened(names)) for move, view in zip(moves, views, strict=False)]
        return [parts.Heading(heading), parts.Text(("\n" if len(words) <= _MOST_LISTED else " ").join(words))]

    played, better = column("You played", mistake.decision.played), column("Better", mistake.better)
    return Page(parts.Title("Review", "Moves in full"), parts.Beside(played, better))
