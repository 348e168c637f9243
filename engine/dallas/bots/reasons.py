"""Why a hinted move is good, in a player's words. Each reason is read off the cards, so it is true."""

from collections import Counter
from collections.abc import Sequence
from functools import reduce

from engine.dallas import legal
from engine.dallas.after import after
from engine.dallas.cards import COMMODITIES, EWING_DECK, JR, Card, Kind, worth
from engine.dallas.moves import Add, Buy, Connect, Discard, Draw, End, Form, Move, Steal, Swap, Trade
from engine.dallas.view import View
from engine.money import short_dollars


def reason(view: View, plan: Sequence[Move]) -> str:
    """For the first move of the plan: one sentence, of 70 characters at most."""
    move = plan[0]
    if isinstance(move, Connect | Swap):
        return _for_wheel(view, move)
    if isinstance(move, Draw):
        return _for_draw(view)
    end = reduce(after, plan, view)
    if not end.hand:
        return _for_going_out(end, last=len(plan) == 1)
    if isinstance(move, Discard):
        return _for_discard(view, move.card)
    if isinstance(move, Buy):
        return _for_buy(view, move, end)
    if isinstance(move, Form | Add | Trade | Steal):
        return _for_investing(view, move, end)
    assert isinstance(move, End)
    return "You hold only Ewing cards, and those cannot be discarded."


def _for_wheel(view: View, move: Connect | Swap) -> str:
    if isinstance(move, Swap) and move.card and not _suits(view, move.card):
        return "You have nothing to lay it on, and left in hand it costs $1M."
    unseen = _unseen_ewing(view)
    suiting = sum(_suits(view, card) for card in unseen)
    if not suiting:
        return "A new Ewing card may find a use as the table fills."
    if len(unseen) == 1:
        return "The one Ewing card that you cannot see would suit you."
    return f"{suiting} of the {len(unseen)} Ewing cards that you cannot see would suit you."


def _for_draw(view: View) -> str:
    if view.wheeled:
        return "You have wheeled, and that is allowed only once a turn."
    if not view.ewing_deck_size:
        return "The Ewing deck is empty, so there is no wheeling."
    if not legal.wheels(view):
        return "You hold no Cash or Ewing card to wheel with."
    return "A blind Ewing card is unlikely to beat what you would give for it."


def _for_going_out(end: View, last: bool) -> str:
    if end.would_win == end.seat:
        return (
            "You go out and win the game."
            if last
            else "It leads to going out this turn and winning the game."
        )
    score = short_dollars(end.standing(end.seat))
    return f"You go out with {score}." if last else f"It leads to going out this turn with {score}."


def _for_investing(view: View, move: Form | Add | Trade | Steal, end: View) -> str:
    then = after(view, move)
    grown, stolen = then.history[-1].laid_on, then.history[-1].stolen
    assert grown
    before, value = view.investment(grown.number), short_dollars(grown.worth)
    if stolen and grown.protected:
        return f"It is worth {short_dollars(stolen.worth)}, and J.R. keeps it safe for good."
    if stolen:
        return f"Its owner loses {short_dollars(stolen.worth)}, and you gain that and $1M more."
    if isinstance(move, Add) and move.card.is_ewing:
        assert before
        if move.card == JR and not before.protected:
            return f"Then nobody can ever steal that {value}."
        if move.card != JR and not before.open:
            return f"It scores $1M, and opens the Investment to {grown.kind.label} and Cash."
        return "It scores $1M there, and would cost you $1M in your hand."
    gain = short_dollars(grown.worth - (before.worth if before else 0))
    if grown.protected:
        return f"It scores {gain} more, safe behind J.R."
    if (at_end := end.investment(grown.number)) and at_end.protected:
        return f"It scores {gain}, and you can protect it with J.R. this turn."
    if not could_be_stolen(view, grown.kind):
        return f"It scores {gain}, and no card is left that could steal it."
    if view.deck_size <= 2 * (view.players - 1):
        return f"It scores {gain}, and the deck will not last until your next turn."
    return f"It scores {gain}, which is worth the risk of theft."


def _for_buy(view: View, move: Buy, end: View) -> str:
    assets = [card for card in move.cards if card.is_asset]
    then, own = after(view, move), view.owned_by(view.seat)
    if fitting := [card for card in assets if any(it.takes(card) for it in own)]:
        return f"Your Investments can take {short_dollars(worth(fitting))} of those Assets."
    for size, words in ((3, "a three"), (2, "a pair")):
        for card in assets:
            if held(view, card.kind) < size <= held(then, card.kind):
                return f"It gives you {words} in {card.kind.label}."
    if laid := [card for card in assets if _laid(end, card) > _laid(view, card)]:
        return f"You have a use for the {laid[0].label} this turn."
    return f"It builds up your {assets[0].kind.label}, and leaves less in the row for others."


def _for_discard(view: View, card: Card) -> str:
    if not view.deck_size:
        return "The round ends now, and Dallas cards in hand count nothing."
    if sum(not each.is_ewing for each in view.hand) == 1:
        return "It is the only card that you may discard."
    # Passing over a three is the real decision, so it is the one to explain.
    kept = [kind for kind in COMMODITIES if held(view, kind) >= (4 if card.kind == kind else 3)]
    at_risk = [kind for kind in kept if could_be_stolen(view, kind)]
    if at_risk and JR not in view.hand:
        return f"Keep your {at_risk[0].label} in hand for now: laid down, it could be stolen."
    if card.is_cash:
        return "Nobody can trade for Cash, so it is of little help to the others."
    if held(view, card.kind) == 1:
        return f"It is the only {card.kind.label} Asset in your hand."
    if held(view, card.kind) > 3:
        return f"You still hold a three in {card.kind.label} without it."
    if not any(it.owner != view.seat and it.takes(card) for it in view.investments):
        return "You can best spare it, and no opponent's Investment takes it."
    return "Your other cards give you the better chance of going out."


def _suits(view: View, ewing: Card) -> bool:
    """Whether it has an Investment to be laid on, or a pair in hand to build on."""
    in_reach = (it for it in view.investments if it.owner == view.seat or not it.protected)
    return ewing == JR or held(view, ewing.kind) > 1 or any(it.kind == ewing.kind for it in in_reach)


def _laid(view: View, card: Card) -> int:
    return sum(it.cards.count(card) for it in view.owned_by(view.seat))


def could_be_stolen(view: View, kind: Kind) -> bool:
    """Whether a card that steals this commodity is in another hand or the deck."""
    return any(card == JR or card.kind == kind for card in _unseen_ewing(view))


def _unseen_ewing(view: View) -> list[Card]:
    seen = Counter(view.hand) + Counter(card for it in view.investments for card in it.cards)
    return list((Counter(EWING_DECK) - seen).elements())


def held(view: View, kind: Kind) -> int:
    return sum(card.kind == kind and card.is_asset for card in view.hand)
