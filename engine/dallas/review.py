"""The review of a game of Dallas: which of a seat's turns cost it most, judged on what it could see.

    suspects = [glance(decision) for decision in decisions(game, seat)]
    mistakes = costliest(suspects)

Every decision gets a glance, and only those that look worst are judged in full. Arguments and results pickle,
so a caller can run each step in a worker. The same game always gets the same review.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from engine.dallas.bots import tycoon
from engine.dallas.bots.contrast import contrast
from engine.dallas.bots.trials import CLEAR_COST, chance_after, compare
from engine.dallas.game import Game
from engine.dallas.moves import Dealing, Move, Quit
from engine.dallas.round import Round
from engine.dallas.view import View
from engine.records import Place

SHOWN = 3
USUAL_DECISIONS = 30  # a longer game gets less work for each, so that its review takes little longer
LEAST_EFFORT = 0.25

# Work, counted as the tycoon counts it.
PLAN_EFFORT = 0.38  # of the tycoon's usual
GLANCE_WORK = 3_000
JUDGE_WORK = 45_000
COURSE_WORK = 30_000  # for the whole game
MOST_JUDGED = 7


class Decision(NamedTuple):
    """A turn has two: whether to wheel, and all that follows the draw."""

    place: Place  # of the first move played
    turn: int  # the seat's own in this round, from 1
    view: View
    played: tuple[Move, ...]
    effort: float = 1.0


class Suspect(NamedTuple):
    """A decision that may have been a mistake."""

    decision: Decision
    better: tuple[Move, ...]
    cost: float  # roughly
    at_most: float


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


def course(turns: Sequence[Decision]) -> list[float]:
    """Roughly, the chance of winning the game after each."""
    return [chance_after(it.view, it.played, _rng("course", it), COURSE_WORK / len(turns)) for it in turns]


def glance(decision: Decision) -> Suspect | None:
    """None if the tycoon's moves look no better."""
    _, _, view, played, effort = decision
    rng = _rng("glance", decision)
    better = tuple(tycoon.plan(view, rng, PLAN_EFFORT * effort))
    rough = compare(view, played, better, rng, GLANCE_WORK * effort)
    if rough is None or rough.cost + rough.error < CLEAR_COST:
        return None
    return Suspect(decision, better, rough.cost, rough.cost + rough.error)


def judge(suspect: Suspect, found: Sequence[Mistake] = ()) -> list[Mistake]:
    """The costliest found so far, with this one if it is among them. It is tried on fresh guesses."""
    decision, better = suspect.decision, suspect.better
    view, played = decision.view, decision.played
    to_beat = found[-1].cost if len(found) == SHOWN else 0
    if suspect.at_most > to_beat:
        close = compare(view, played, better, _rng("judge", decision), JUDGE_WORK * decision.effort, to_beat)
        if close and close.is_clear:
            why = contrast(view, played, better)
            return worst([*found, Mistake(decision, better, why, close.chance, close.other_chance)])
    return list(found)


def shortlist(suspects: Iterable[Suspect | None]) -> list[Suspect]:
    """Those to judge, in order."""
    return sorted(filter(None, suspects), key=lambda it: (-it.cost, it.decision.place))[:MOST_JUDGED]


def costliest(suspects: Iterable[Suspect | None]) -> list[Mistake]:
    """An empty list means that nothing was clearly wrong."""
    found: list[Mistake] = []
    for suspect in shortlist(suspects):
        found = judge(suspect, found)
    return found


def worst(mistakes: Iterable[Mistake]) -> list[Mistake]:
    """Costliest first, and one for a turn."""
    by_turn: dict[tuple[int, int], Mistake] = {}
    for mistake in sorted(mistakes, key=lambda it: (-it.cost, it.decision.place)):
        by_turn.setdefault((mistake.decision.place.round, mistake.decision.turn), mistake)
    return list(by_turn.values())[:SHOWN]


def _rng(step: str, decision: Decision) -> Random:
    return Random(f"{step} {decision.place.round} {decision.place.move}")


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
