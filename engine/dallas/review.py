"""The review of a game of Dallas: which of a seat's turns cost it most, judged on what it could see.

    mistakes = costliest(map(judge, decisions(game, seat)))

`judge` is the slow part. It takes one decision at a time, and both its argument and its result pickle,
so a caller can run it in a worker and count the decisions off. The same game always gets the same review.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from engine.dallas.bots import tycoon
from engine.dallas.bots.contrast import contrast
from engine.dallas.bots.trials import compare
from engine.dallas.game import Game
from engine.dallas.moves import Dealing, Move, Quit
from engine.dallas.round import Round
from engine.dallas.view import View
from engine.records import Place

SHOWN = 3
USUAL_DECISIONS = 30  # a longer game gets less work for each, so that its review takes little longer
LEAST_EFFORT = 0.25


class Decision(NamedTuple):
    """A turn has two: whether to wheel, and all that follows the draw."""

    place: Place  # of the first move played
    turn: int  # the seat's own in this round, from 1
    view: View
    played: tuple[Move, ...]
    effort: float = 1.0


class Mistake(NamedTuple):
    decision: Decision
    better: tuple[Move, ...]  # the tycoon's moves
    why: str  # one sentence, of 70 characters at most
    chance: float  # of winning the game, after the moves played
    better_chance: float

    @property
    def cost(self) -> float:
        return self.better_chance - self.chance


def decisions(game: Game, seat: int, stood_in: Collection[Place] = ()) -> list[Decision]:
    """The seat's finished decisions. Where a bot stood in, the rest of that turn is left out."""
    found = [it for index, round in enumerate(game.rounds) for it in _decisions(round, index, seat, stood_in)]
    effort = max(LEAST_EFFORT, USUAL_DECISIONS / max(USUAL_DECISIONS, len(found)))
    return [decision._replace(effort=effort) for decision in found]


def judge(decision: Decision) -> Mistake | None:
    """None unless the tycoon's moves are clearly better. They are tried on other guesses than chose them."""
    place, _, view, played, effort = decision
    rng = Random(f"review {place.round} {place.move}")
    better = tuple(tycoon.plan(view, rng, effort))
    if chances := compare(view, played, better, rng, effort):
        return Mistake(decision, better, contrast(view, played, better), *chances)
    return None


def costliest(verdicts: Iterable[Mistake | None]) -> list[Mistake]:
    """Costliest first, and one for a turn. An empty list means that nothing was clearly wrong."""
    by_turn: dict[tuple[int, int], Mistake] = {}
    for mistake in sorted(filter(None, verdicts), key=lambda it: (-it.cost, it.decision.place)):
        by_turn.setdefault((mistake.decision.place.round, mistake.decision.turn), mistake)
    return list(by_turn.values())[:SHOWN]


def rewound(game: Game, place: Place) -> Game:
    """A new game that stands just before the move at this place, to be played on from there."""
    then = Game(game.players, game.target)
    for index, round in enumerate(game.rounds[: place.round + 1]):
        then.deal(round.deal)
        for move in round.moves[: place.move if index == place.round else None]:
            then.play(move)
    return then


def _decisions(whole: Round, index: int, seat: int, stood_in: Collection[Place]) -> Iterator[Decision]:
    round = Round(whole.deal, whole.number, whole.totals, whole.target)
    turn = began = 0
    while len(round.moves) < len(whole.moves):
        view, first = round.view(round.turn), len(round.moves)
        played = _one_plan(whole.moves[first:])
        for move in played:
            round.play(move)
        if view.seat != seat:
            continue
        if not (view.wheeled or view.drawn):
            turn, began = turn + 1, first
        if any((index, move) in stood_in for move in range(began, len(round.moves))):
            continue
        finished = not isinstance(played[-1], Quit) and (round.over or not isinstance(played[-1], Dealing))
        if finished and (view.drawn or not view.wheeled):  # after a wheel, the draw is no choice
            yield Decision(Place(index, first), turn, view, played)


def _one_plan(moves: Sequence[Move]) -> tuple[Move, ...]:
    """Up to the first move that turns up a hidden card or ends the turn."""
    last = next((i for i, move in enumerate(moves) if not isinstance(move, Dealing)), len(moves))
    return tuple(moves[: last + 1])
