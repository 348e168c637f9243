"""Moves, in words."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple, assert_never

from door.screens.dallas.looks import describe
from door.screens.theme import listed, wrap
from engine.dallas.cards import JR, Card
from engine.dallas.moves import Add, Buy, Connect, Discard, Draw, End, Form, Move, Quit, Steal, Swap, Trade
from engine.dallas.view import Investment, Played, View
from engine.money import short_dollars


class _Phrase(NamedTuple):
    weight: int  # the lightest are left out first when a turn will not fit
    words: str  # with {} for the Investment
    investment: Investment | None = None


def labels(cards: Sequence[Card]) -> str:
    return listed([card.label for card in cards])


def turns(view: View) -> list[list[Played]]:
    return [list(moves) for _, moves in groupby(view.history, lambda played: played.seat)]


def latest_turns(view: View) -> list[list[Played]]:
    """Each opponent's last turn, oldest first."""
    return [turn for turn in turns(view) if turn[0].seat != view.seat][1 - view.players :]


def tell_turn(
    turn: Sequence[Played], view: View, names: Sequence[str], fit: tuple[int, int] | None = None
) -> str:
    """One sentence, shortened if need be to `fit` so many columns and lines."""
    phrases = [
        phrase
        for played, following in zip(turn, [*turn[1:], None], strict=True)
        for phrase in _phrases(played, following, view, names)
    ]
    whole = len(phrases)
    while True:
        words = _spoken(phrases) + ["more"] * (len(phrases) < whole)
        sentence = f"{names[turn[0].seat]} {listed(words) or 'drew'}."
        if fit is None or len(phrases) <= 1 or len(wrap(sentence, fit[0])) <= fit[1]:
            return sentence
        phrases.remove(min(phrases, key=lambda phrase: phrase.weight))


def _spoken(phrases: Sequence[_Phrase]) -> list[str]:
    """An Investment is named once, and then is "it"."""
    words, last = [], None
    for _, text, investment in phrases:
        if investment:
            text = text.replace("{}", "it" if investment.number == last else investment.kind.label)
        words.append(text)
        last = investment and investment.number
    return words


def _phrases(played: Played, following: Played | None, view: View, names: Sequence[str]) -> list[_Phrase]:
    match move := played.move:
        case Connect():
            return [_Phrase(2, "bought a Ewing card")]
        case Swap():
            return [_Phrase(1, "swapped a Ewing card")]
        case Form() | Add():
            return _investing(move, played, following)
        case Buy(_, cards):
            return [_Phrase(2, f"bought {labels(cards)}")]
        case Trade(give, take, use):
            return [_Phrase(1, f"traded {give.label} for {take.label}"), *_investing(use, played, following)]
        case Steal(card):
            assert played.stolen
            loot = played.stolen
            whose = "your" if loot.owner == view.seat else f"{names[loot.owner]}'s"
            words = f"stole {whose} {loot.kind.label} ({short_dollars(loot.worth)})"
            return [_Phrase(6, words + " with J.R." * (card == JR), played.laid_on)]
        case Discard(card):
            return [_Phrase(3, f"discarded {card.label}")]
        case End():
            return [_Phrase(0, "had nothing to discard")]
        case Draw() | Quit():
            return []
        case _:
            assert_never(move)


def _investing(move: Form | Add, played: Played, following: Played | None) -> list[_Phrase]:
    assert played.laid_on
    investment, worth = played.laid_on, short_dollars(played.laid_on.worth)
    if isinstance(move, Form):
        return [_Phrase(5, f"formed {{}} ({worth})", investment)]
    if move.card.is_ewing:
        return [_Phrase(4, "protected {}" if move.card == JR else "opened {}", investment)]
    then = following.move if following else None
    if isinstance(then, Add) and then.number == move.number and not then.card.is_ewing:
        return []  # the last of the run gives the new worth
    return [_Phrase(4, f"grew {{}} to {worth}", investment)]


def suggest(move: Move, view: View) -> str:
    """A move as advice, with the key that starts it."""

    def on(number: int) -> str:
        investment = view.investment(number)
        assert investment
        return describe(investment)

    match move:
        case Connect(cash):
            return f"[W]heel: spend {cash.label} on a Ewing card."
        case Swap(card):
            return f"[W]heel: swap {card.label if card else 'a Ewing card'} for the top Ewing card."
        case Draw():
            return "[D]raw, without wheeling."
        case Form(cards):
            return f"[F]orm an Investment from {labels(cards)}."
        case Add(card, number):
            return f"[A]dd {card.label} to your {on(number)}."
        case Buy(cash, cards):
            return f"[B]uy {labels(cards)} with {cash.label}."
        case Trade(give, take, use):
            purpose = f"add it to {on(use.number)}" if isinstance(use, Add) else f"form {take.kind.label}"
            return f"[T]rade {give.label} for {take.label}, and {purpose}."
        case Steal(card, number, into):
            return f"[S]teal {on(number)} with {card.label}" + (
                f", joining your {on(into)}." if into else "."
            )
        case Discard(card):
            return f"[D]iscard {card.label}."
        case End() | Quit():
            return "[E]nd your turn."
        case _:
            assert_never(move)
