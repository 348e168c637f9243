"""The warning before moves that would end the round with the player behind."""

from collections.abc import Sequence
from functools import reduce

from door.games.dallas.looks import shortened
from door.games.dallas.seats import totals
from engine.dallas.after import after
from engine.dallas.moves import Connect, Draw, Move, Swap
from engine.dallas.view import View
from engine.money import short_dollars


def warning(view: View, moves: Sequence[Move], names: Sequence[str]) -> str | None:
    if isinstance(moves[0], Connect | Swap | Draw) or (view := reduce(after, moves, view)).hand:
        return None
    now, scores = totals(view), [view.standing(seat) for seat in range(view.players)]
    best, names = max(now), shortened(names)
    if now[view.seat] < best:
        leader, gap = names[now.index(best)], short_dollars(best - now[view.seat])
        if best >= view.target and now.count(best) == 1:
            return f"Going out now hands {leader} the game, by {gap}. Go out anyway?"
        return f"Going out now leaves you {gap} behind {leader}. Go out anyway?"
    if best < view.target and scores[view.seat] < max(scores):
        leader, gap = names[scores.index(max(scores))], short_dollars(max(scores) - scores[view.seat])
        return f"Going out now leaves you {gap} behind {leader} this round. Go out anyway?"
    return None
