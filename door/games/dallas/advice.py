"""A hint's move, in words."""

from typing import assert_never

from door.games.dallas.looks import named
from door.games.dallas.story import full_stop, labels
from engine.dallas.moves import Add, Buy, Connect, Discard, Draw, End, Form, Move, Quit, Steal, Swap, Trade
from engine.dallas.view import View


def suggest(move: Move, view: View) -> str:
    """A move as advice."""

    def on(number: int) -> str:
        investment = view.investment(number)
        assert investment
        return named(investment)

    match move:
        case Connect(cash):
            return f"Wheel: spend {cash.label} on a Ewing card."
        case Swap(card):
            return f"Wheel: swap {card.label if card else 'a Ewing card'} for the top Ewing card."
        case Draw():
            return "Draw, without wheeling."
        case Form(cards):
            return f"Form an Investment from {labels(cards)}."
        case Add(card, number):
            return f"Add {card.label} to your {on(number)}."
        case Buy(cash, cards):
            return f"Buy {labels(cards)} with {cash.label}."
        case Trade(give, take, use):
            purpose = f"add it to {on(use.number)}" if isinstance(use, Add) else f"form {take.kind.label}"
            return f"Trade {give.label} for {take.label}, and {purpose}."
        case Steal(card, number, into):
            joining = f", joining your {on(into)}" if into else ""
            return full_stop(f"Steal {on(number)} with {card.label}{joining}")
        case Discard(card):
            return f"Discard {card.label}."
        case End() | Quit():
            return "End your turn."
        case _:
            assert_never(move)
