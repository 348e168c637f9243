"""The wildcatter plays by rules of thumb. The tycoon plays its trial rounds out by the same rules.

Whatever lies unprotected gets stolen, so it holds its threes until it has a J.R. to protect one, or no
card is left that could steal it. Meanwhile it wheels for Ewing cards that suit its hand, buys to complete
threes, and steals when the loot is rich or will stay stolen. Each turn it looks for a way to lay down
everything at once and go out, and takes it unless that would lose the game or lose the round badly.
When the deck will not last until its next turn, it lays down all that it can.
"""

from engine.dallas.bots.judgement import discard, wheel
from engine.dallas.bots.notebook import Notebook
from engine.dallas.bots.table import COMMODITIES, JR, Table
from engine.dallas.bots.tactics import ALL_IN, CAREFUL, GOING_OUT, Stance, invest
from engine.dallas.moves import Move
from engine.dallas.view import View

BEARABLE_LOSS = 15  # staying in when behind lets an opponent go out instead, which is mostly worse


def plan(view: View) -> list[Move]:
    table = Notebook(view)
    if view.drawn:
        finish_turn(table)
    elif view.wheeled or not wheel(table):
        table.draw()
    return table.moves


def play_turn(table: Table) -> None:
    wheel(table)
    table.draw()
    finish_turn(table)


def finish_turn(table: Table) -> None:
    """Everything after the draw."""
    if stance := choose_stance(table):
        invest(table, stance)
    discard(table)


def choose_stance(table: Table) -> Stance | None:
    """None if the seat must keep every card, lest it go out at a loss."""
    usual = ALL_IN if len(table.deck) <= 2 * (len(table.hands) - 1) else CAREFUL
    if not table.deck or not _might_go_out(table):
        return usual
    trial = _tried(table, GOING_OUT)
    if not trial.hand.is_spent():
        return usual
    if _pays(trial):
        return GOING_OUT
    return None if _tried(table, usual).hand.is_spent() else usual


def _might_go_out(table: Table) -> bool:
    """A quick count that rules out most hopeless hands, and with them the cost of trying."""
    hand = table.hand
    in_reach, outlet = [False] * len(COMMODITIES), [False] * len(COMMODITIES)
    for stake in table.stakes:
        if stake.owner == table.seat:
            in_reach[stake.kind] = True
            outlet[stake.kind] |= stake.grows
        elif not stake.protected:
            in_reach[stake.kind] = True
            outlet[stake.kind] |= hand.ewing[JR] > 0
    stuck = 0  # cards with nowhere to go, less the row cards that they could be traded for
    for kind in COMMODITIES:
        held, wares = len(hand.piles[kind]), len(table.row[kind])
        if hand.ewing[kind] and not in_reach[kind] and held + wares < 3:
            return False
        if outlet[kind] or hand.ewing[kind]:
            stuck -= wares
        elif held % 3 == 2 and wares:
            stuck -= 1
        else:
            stuck += held % 3
    return stuck <= 1


def _tried(table: Table, stance: Stance) -> Table:
    trial = table.copy()
    invest(trial, stance)
    return trial


def _pays(table: Table) -> bool:
    """Whether the mover should end the round as the table stands."""
    lacks = table.lacks()
    if min(lacks) <= 0:
        return lacks[table.seat] == min(lacks)
    scores = table.scores()
    own = scores.pop(table.seat)
    return own >= sum(scores) / len(scores) - BEARABLE_LOSS
