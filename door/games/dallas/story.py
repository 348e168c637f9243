"""Moves in whole sentences: for plain text, the ledger and the prompt."""

from collections.abc import Callable, Sequence
from itertools import groupby
from operator import attrgetter
from typing import assert_never

from door.games.dallas.looks import who, whose
from door.ui.parts import Event
from door.ui.theme import listed
from engine.dallas.cards import JR, Card
from engine.dallas.moves import Add, Buy, Connect, Discard, Draw, End, Form, Quit, Steal, Swap, Trade
from engine.dallas.view import Played, View
from engine.money import short_dollars

Turn = Sequence[Played]


def labels(cards: Sequence[Card]) -> str:
    return listed([card.label for card in cards])


def by_commodity(cards: Sequence[Card]) -> str:
    """As in "Oil $200K $500K; Cash $1M; J.R."."""
    dallas = sorted(card for card in cards if not card.is_ewing)
    groups = [
        " ".join([kind.label, *(short_dollars(card.value) for card in alike)])
        for kind, alike in groupby(dallas, lambda card: card.kind)
    ]
    return "; ".join(groups + [card.label for card in cards if card.is_ewing]) or "nothing"


def full_stop(words: str) -> str:
    """J.R. brings its own."""
    return words.removesuffix(".") + "."


def turns(view: View) -> list[Turn]:
    return [list(moves) for _, moves in groupby(view.history, lambda played: played.seat)]


def robs(turn: Turn, seat: int) -> bool:
    return any(played.stolen and played.stolen.owner == seat for played in turn)


def tell_turn(turn: Turn, view: View, names: Sequence[str]) -> str:
    return f"{who(view, names, turn[0].seat)} {tell_moves(turn, view, names)}"


def tell_moves(turn: Turn, view: View, names: Sequence[str]) -> str:
    return full_stop(
        listed([phrase for played in turn for phrase in _phrases(played, view, names)]) or "drew"
    )


def tell_draw(turn: Turn, name: Callable[[Card], str] = attrgetter("label")) -> str:
    """What the viewer's own wheel and draw brought."""
    *wheel, draw = (listed([*map(name, played.got)]) for played in turn if played.got)
    return f"You {f'got {wheel[0]}, and ' if wheel else ''}drew {draw}."


def lately(view: View, names: Sequence[str]) -> list[Event]:
    """The last time round the table, and the viewer's own moves one by one.

    Plain text leaves out a paragraph that it has just told, so no two of these are alike.
    """
    events = []
    for number, turn in list(enumerate(turns(view), 1))[-view.players - 1 :]:
        if turn[0].seat != view.seat:
            words = f"Turn {number}: {tell_turn(turn, view, names)}"
            events.append(Event(words, "bad" if robs(turn, view.seat) else "plain"))
            continue
        for i, played in enumerate(turn):
            if isinstance(played.move, Draw):
                events.append(Event(f"Turn {number}: {tell_draw(turn[: i + 1])}"))
            elif not played.got:
                events.append(Event(f"Turn {number}, move {i + 1}: {tell_turn([played], view, names)}"))
    return events


def _phrases(played: Played, view: View, names: Sequence[str]) -> list[str]:
    match move := played.move:
        case Connect(cash):
            return [f"spent {cash.label} on a Ewing card"]
        case Swap():
            return ["swapped a Ewing card"]
        case Form() | Add():
            return [_investing(move, played)]
        case Buy(_, cards):
            return [f"bought {labels(cards)}"]
        case Trade(give, take, use):
            return [f"traded {give.label} for {take.label}", _investing(use, played)]
        case Steal(card):
            assert played.stolen
            loot = played.stolen
            words = f"stole {whose(view, names, loot.owner)} {loot.kind.label} ({short_dollars(loot.worth)})"
            return [f"{words} with J.R." if card == JR else words]
        case Discard(card):
            return [f"discarded {card.label}"]
        case End():
            return ["had nothing to discard"]
        case Quit():
            return ["ended the game"]
        case Draw():
            return []
        case _:
            assert_never(move)


def _investing(move: Form | Add, played: Played) -> str:
    assert played.laid_on
    name, worth = played.laid_on.kind.label, short_dollars(played.laid_on.worth)
    if isinstance(move, Form):
        return f"formed {name} ({worth})"
    if move.card == JR:
        return f"protected {name} ({worth})"
    if move.card.is_ewing and played.laid_on.cards.count(move.card) == 1:
        return f"opened {name} ({worth}) to more cards"
    return f"grew {name} to {worth}"
