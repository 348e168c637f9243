"""Why one plan beats another, in a player's words: the largest difference that can be read off the cards."""

from collections.abc import Sequence
from functools import reduce

from engine.dallas.after import after
from engine.dallas.bots.reasons import could_be_stolen, held, reason
from engine.dallas.moves import Buy, Connect, Dealing, Discard, Draw, Move, Swap
from engine.dallas.view import Investment, View
from engine.money import short_dollars


def contrast(view: View, played: Sequence[Move], better: Sequence[Move]) -> str:
    """One sentence, of 70 characters at most. "It" is the better plan."""
    if not view.drawn:
        return _for_wheel(view, played[0], better[0])
    yours, theirs = reduce(after, played, view), reduce(after, better, view)
    return (
        _for_ending(yours, theirs)
        or _for_theft(view, yours, theirs)
        or _for_risk(yours, theirs)
        or _for_money(yours, theirs)
        or _for_cards(view, played, better)
    )


def _for_wheel(view: View, played: Move, better: Move) -> str:
    match played, better:
        case Connect(dear), Connect(cheap) if cheap < dear:
            return "Any Cash card buys the same Ewing card, so spend the cheapest."
        case Swap(), Connect():
            return "Cash would have bought a new Ewing card and let you keep the old one."
        case Connect(), Swap():
            return "A swap gets a new Ewing card, and leaves no more of them to lay down."
        case Swap(card), Swap() | Draw() if card:
            return f"Your {card.label} was worth keeping."
    return reason(view, [better])


def _for_ending(yours: View, theirs: View) -> str | None:
    if yours.over and theirs.over:
        if theirs.would_win == theirs.seat != yours.would_win:
            return "It ends the round with enough to win the game."
        return None
    if theirs.over:
        if theirs.would_win == theirs.seat:
            return "You could have gone out and won the game."
        return f"You could have gone out with {short_dollars(theirs.standing(theirs.seat))}."
    if not yours.over:
        return None
    if yours.would_win not in (None, yours.seat):
        return "Going out ended the game while you were behind."
    if (lead := _lead(yours)) < 0:
        return f"Going out ended the round with you {short_dollars(-lead)} behind in it."
    return f"Going out settled for {short_dollars(yours.standing(yours.seat))}, and staying in promised more."


def _for_theft(view: View, yours: View, theirs: View) -> str | None:
    taken = [it.number for it in _loot(view, yours)]
    if missed := [it for it in _loot(view, theirs) if it.number not in taken]:
        prize = max(missed, key=lambda it: it.worth)
        return f"You could have stolen {short_dollars(prize.worth)} of {prize.kind.label}."
    return None


def _for_risk(yours: View, theirs: View) -> str | None:
    risked, wisely = _exposed(yours), _exposed(theirs)
    extra = sum(it.worth for it in risked) - sum(it.worth for it in wisely)
    if extra <= 0:
        return None
    if _safe(theirs) > _safe(yours):
        return f"It keeps {short_dollars(_safe(theirs) - _safe(yours))} more safe behind J.R."
    if len(risked) == 1 and not wisely:
        return f"Your {short_dollars(extra)} of {risked[0].kind.label} could be stolen; cards in hand cannot."
    return f"You left {short_dollars(extra)} more where it could be stolen."


def _for_money(yours: View, theirs: View) -> str | None:
    if (gain := theirs.standing(theirs.seat) - yours.standing(yours.seat)) > 0:
        return f"It scores {short_dollars(gain)} more this turn."
    return None


def _for_cards(view: View, played: Sequence[Move], better: Sequence[Move]) -> str:
    """The table tells the plans little apart, so look at where they part."""
    while len(played) > 1 and len(better) > 1 and played[0] == better[0]:
        view, played, better = after(view, played[0]), played[1:], better[1:]
    match played[0], better[0]:
        case Discard(card), Discard(other) if card.kind != other.kind:
            if any(it.owner != view.seat and card.is_asset and it.takes(card) for it in view.investments):
                return f"An opponent's Investment takes the {card.label} that you gave up."
            if card.is_cash:
                return "Cash is worth keeping: it buys an Ewing card, or from the row."
            if held(view, card.kind) in (2, 3):
                size = "pair" if held(view, card.kind) == 2 else "three"
                return f"Your discard broke up a {size} in {card.kind.label}."
        case Buy(cash), other if not isinstance(other, Dealing):
            return f"Your {cash.label} was worth more than the cards that it bought."
    return reason(view, better)


def _lead(view: View) -> int:
    rivals = [view.standing(seat) for seat in range(view.players) if seat != view.seat]
    return view.standing(view.seat) - max(rivals)


def _loot(start: View, end: View) -> list[Investment]:
    return [played.stolen for played in end.history[len(start.history) :] if played.stolen]


def _exposed(view: View) -> list[Investment]:
    own = [] if view.over else view.owned_by(view.seat)
    return [it for it in own if not it.protected and could_be_stolen(view, it.kind)]


def _safe(view: View) -> int:
    return sum(it.worth for it in view.owned_by(view.seat) if it.protected)
