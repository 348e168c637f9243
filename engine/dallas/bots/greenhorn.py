"""The greenhorn knows the rules and makes a beginner's mistakes.

It lays down whatever it can as soon as it can, safe or not, and goes out without looking at the score.
It often forgets to wheel, and wheels without asking whether a new Ewing card would help. On some turns
it never looks at the row, and on some it misses a theft. It discards its loneliest card, blind to what
the others collect.
"""

from random import Random

from engine.dallas.bots.notebook import Notebook
from engine.dallas.bots.table import CASH, COMMODITIES, Table
from engine.dallas.bots.tactics import ALL_IN, Stance, invest
from engine.dallas.moves import Move
from engine.dallas.view import View

FORGETS_WHEEL = 0.4
OVERLOOKS_ROW = 0.4
OVERLOOKS_THEFT = 0.3


def plan(view: View, rng: Random) -> list[Move]:
    table = Notebook(view)
    if view.drawn:
        shops, steals = rng.random() >= OVERLOOKS_ROW, rng.random() >= OVERLOOKS_THEFT
        _finish_turn(table, ALL_IN._replace(steals=steals, trades=shops, buys=shops))
    elif view.wheeled or rng.random() < FORGETS_WHEEL or not _wheel(table):
        table.draw()
    return table.moves


def play_turn(table: Table) -> None:
    """A turn with no lapses: how the tycoon imagines any opponent who holds nothing back."""
    _wheel(table)
    table.draw()
    _finish_turn(table, ALL_IN)


def _wheel(table: Table) -> bool:
    hand = table.hand
    if not table.ewing_deck:
        return False
    if hand.piles[CASH]:
        table.connect(hand.piles[CASH][0])
        return True
    for kind in COMMODITIES:
        idle = hand.ewing[kind] and len(hand.piles[kind]) < 2
        if idle and not any(stake.kind == kind and not stake.protected for stake in table.stakes):
            table.swap(kind)
            return True
    return False


def _finish_turn(table: Table, stance: Stance) -> None:
    invest(table, stance)
    ranked = [(kind == CASH, len(pile), pile[0], kind) for kind, pile in enumerate(table.hand.piles) if pile]
    if ranked:
        *_, value, kind = min(ranked)
        table.end_turn((kind, value))
    else:
        table.end_turn(None)
