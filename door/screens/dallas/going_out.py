"""The warning before a move that would end the round with the player behind."""

from collections.abc import Sequence

from engine.dallas.cards import Card, worth
from engine.dallas.moves import Add, Discard, Form, Move, Steal, Trade
from engine.dallas.view import View
from engine.money import short_dollars


def warning(view: View, move: Move, names: Sequence[str]) -> str | None:
    scores = _scores_on_going_out(view, move)
    if scores is None:
        return None
    totals = [before + score for before, score in zip(view.totals, scores, strict=True)]
    best = max(totals)
    if totals[view.seat] < best:
        leader, gap = names[totals.index(best)], short_dollars(best - totals[view.seat])
        if best >= view.target and totals.count(best) == 1:
            return f"Going out now hands {leader} the game, by {gap}. Go out anyway?"
        return f"Going out now leaves you {gap} behind {leader}. Go out anyway?"
    if best < view.target and scores[view.seat] < max(scores):
        leader, gap = names[scores.index(max(scores))], short_dollars(max(scores) - scores[view.seat])
        return f"Going out now leaves you {gap} behind {leader} this round. Go out anyway?"
    return None


def _scores_on_going_out(view: View, move: Move) -> list[int] | None:
    """None unless the move empties the hand."""
    invested = _invested(move)
    leaving = 1 if isinstance(move, Discard) else len(invested)  # a trade gives one card and takes one
    if leaving < len(view.hand):
        return None
    scores = [view.standing(seat) for seat in range(view.players)]
    scores[view.seat] = sum(each.worth for each in view.owned_by(view.seat)) + worth(invested)
    if isinstance(move, Steal) and (loot := view.investment(move.number)):
        scores[view.seat] += loot.worth
        scores[loot.owner] -= loot.worth
    return scores


def _invested(move: Move) -> Sequence[Card]:
    match move:
        case Form(cards):
            return cards
        case Add(card) | Steal(card):
            return [card]
        case Trade(_, _, use):
            return _invested(use)
    return []
