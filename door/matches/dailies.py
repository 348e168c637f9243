"""Playing a Daily through with nobody there: a try from its moves, or the house's.

These are pure, and slow enough to belong in a worker.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice, pairwise
from typing import Any

from door.matches.kind import load
from door.matches.shuffle import seeded
from door.matches.state import QUIT, Setup, State
from door.store.dailies import Daily, Outcome
from door.store.events import Event, Kind
from door.store.games import Mode
from engine.errors import IllegalMove


def replay(match: str, daily: Daily, moves: Iterable[str]) -> Outcome:
    """Deal the cards, and make the player's moves and the bots' replies until the moves run out.

    `match` is a GameKind's. Raises IllegalMove.
    """
    left = map(_one_move, moves)
    outcome = _outcome(_played(match, daily, lambda state: list(islice(left, 1))))
    if next(left, None) is not None:
        raise IllegalMove("There are moves after the end of the game.")
    return outcome


def play_house(match: str, daily: Daily) -> Outcome:
    return _outcome(_played(match, daily, lambda state: state.automatic_moves()))


def own_moves(history: Iterable[Event]) -> list[str]:
    """What `replay` takes, from a stored try: the player's moves that stood."""
    moves: list[str] = []
    for event in history:
        if event.kind is Kind.TAKE_BACK:
            moves.pop()
        elif event.kind is Kind.MOVES and event.seat == 0 and event.text != QUIT:
            moves += event.text.splitlines()
    return moves


def stored_rounds(match: str, setup: Setup, history: Iterable[Event]) -> tuple[int, ...]:
    """The player's money in each round of a stored try that was played out."""
    states = [load(match).state_class(setup)]
    for event in history:
        states.append(states[-1].after([event]))
    return _rounds(states)


def _one_move(text: str) -> str:
    if text.splitlines() != [text] or QUIT in text.lower().split():
        raise IllegalMove("That is not one move.")
    return text


def _played(
    match: str, daily: Daily, choose: Callable[[State[Any]], Sequence[object]]
) -> Iterator[State[Any]]:
    state = load(match).state_class(
        Setup((None, *daily.terms.bots), daily.seed, Mode.DAILY, daily.terms.target)
    )
    while not state.over:
        if state.game().between_rounds:
            event = state.deal(0, seeded(daily.seed, "unused"))
        elif moves := choose(state) if state.waits_on else state.automatic_moves():
            event = Event(Kind.MOVES, 0, "\n".join(map(str, moves)))
        else:
            return
        yield (state := state.after([event]))


def _outcome(played: Iterable[State[Any]]) -> Outcome:
    states = list(played)
    last = states[-1]
    money, *others = (last.score(seat) or 0 for seat in last.seats)
    place = 1 + sum(other > money for other in others)
    return Outcome(money, _rounds(states), last.over, place, last.inaccuracy() if last.over else None)


def _rounds(states: Iterable[State[Any]]) -> tuple[int, ...]:
    totals = {0: 0}
    for state in states:
        if (game := state.game()).between_rounds and not game.quit:
            totals[len(game.rounds)] = state.score(0) or 0
    return tuple(after - before for before, after in pairwise(totals.values()))
