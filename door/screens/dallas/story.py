"""Moves, in words."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple, assert_never

from door.screens.dallas.looks import describe
from door.ui.theme import listed, wrap
from engine.dallas.cards import JR, Card
from engine.dallas.moves import Add, Buy, Connect, Discard, Draw, End, Form, Move, Quit, Steal, Swap, Trade
from engine.dallas.view import Investment, Played, View
from engine.money import short_dollars

_GREW = "grew"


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
    phrases: list[_Phrase] = []
    for phrase in (phrase for played in turn for phrase in _phrases(played, view, names)):
        if phrase.words.startswith(_GREW) and phrase.investment:
            # The last growth gives the new worth.
            number = phrase.investment.number
            phrases = [p for p in phrases if not (p.words.startswith(_GREW) and _number(p) == number)]
        phrases.append(phrase)
    whole = len(phrases)
    while True:
        sentence = full_stop(f"{names[turn[0].seat]} {listed(_spoken(phrases)) or 'drew'}")
        sentence += " (L: more)" * (len(phrases) < whole)
        if fit is None or len(phrases) <= 1 or len(wrap(sentence, fit[0])) <= fit[1]:
            return sentence
        phrases.remove(min(phrases, key=lambda phrase: phrase.weight))


def tell_draw(turn: Sequence[Played]) -> str:
    """What the viewer's own wheel and draw brought."""
    *wheel, draw = (played.got for played in turn if played.got)
    return f"You {f'got {wheel[0][0].label}, and ' if wheel else ''}drew {labels(draw)}."


def tell_lately(view: View, names: Sequence[str]) -> list[str]:
    """For plain text: the last time round the table, with the viewer's own moves one by one."""
    told = []
    for number, turn in list(enumerate(turns(view), 1))[-view.players - 1 :]:
        if turn[0].seat != view.seat:
            told.append(f"Turn {number}: {tell_turn(turn, view, names)}")
            continue
        for i, played in enumerate(turn):
            if isinstance(played.move, Draw):
                told.append(f"Turn {number}: {tell_draw(turn[: i + 1])}")
            elif not played.got:
                told.append(tell_turn([played], view, names))
    return told


def full_stop(words: str) -> str:
    """J.R. brings its own."""
    return words.removesuffix(".") + "."


def _number(phrase: _Phrase) -> int | None:
    return phrase.investment.number if phrase.investment else None


def _spoken(phrases: Sequence[_Phrase]) -> list[str]:
    """An Investment is named once, and then is "it"."""
    words, last = [], None
    for _, text, investment in phrases:
        if investment:
            text = text.replace("{}", "it" if investment.number == last else investment.kind.label)
        words.append(text)
        last = investment and investment.number
    return words


def _phrases(played: Played, view: View, names: Sequence[str]) -> list[_Phrase]:
    match move := played.move:
        case Connect():
            return [_Phrase(2, "wheeled for a Ewing card")]
        case Swap():
            return [_Phrase(1, "swapped a Ewing card")]
        case Form() | Add():
            return _investing(move, played)
        case Buy(_, cards):
            return [_Phrase(3, f"bought {_purchase(cards)}")]
        case Trade(give, take, use):
            return [_Phrase(1, f"traded {give.label} for {take.label}"), *_investing(use, played)]
        case Steal(card):
            assert played.stolen
            loot = played.stolen
            whose = "your" if loot.owner == view.seat else f"{names[loot.owner]}'s"
            words = f"stole {whose} {loot.kind.label} ({short_dollars(loot.worth)})"
            return [_Phrase(6, words + " with J.R." * (card == JR), played.laid_on)]
        case Discard(card):
            return [_Phrase(1, f"discarded {card.label}")]
        case End():
            return [_Phrase(0, "had nothing to discard")]
        case Draw() | Quit():
            return []
        case _:
            assert_never(move)


def _investing(move: Form | Add, played: Played) -> list[_Phrase]:
    assert played.laid_on
    investment, worth = played.laid_on, short_dollars(played.laid_on.worth)
    if isinstance(move, Form):
        return [_Phrase(5, f"formed {{}} ({worth})", investment)]
    if move.card == JR or (move.card.is_ewing and investment.cards.count(move.card) == 1):
        return [_Phrase(4, "protected {}" if move.card == JR else "opened {}", investment)]
    return [_Phrase(4, f"{_GREW} {{}} to {worth}", investment)]


def _purchase(cards: Sequence[Card]) -> str:
    if len(cards) <= 2:
        return labels(cards)
    kinds = Counter(card.kind.label for card in cards)
    return (
        listed([f"{count} {kind}" for kind, count in kinds.items()])
        if len(kinds) < 4
        else f"{len(cards)} cards"
    )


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
            return f"[X] Swap {card.label if card else 'a Ewing card'} for the top Ewing card."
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
            joining = f", joining your {on(into)}" if into else ""
            return full_stop(f"[S]teal {on(number)} with {card.label}{joining}")
        case Discard(card):
            return f"[D]iscard {card.label}."
        case End() | Quit():
            return "[E]nd your turn."
        case _:
            assert_never(move)
