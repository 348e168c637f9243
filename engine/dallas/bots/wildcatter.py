"""The wildcatter plays by rules of thumb. The tycoon plays its trial rounds out by the same rules.

Whatever lies unprotected gets stolen, so it holds its threes until it has a J.R. to protect one, or no
card is left that could steal it. Meanwhile it wheels for Ewing cards that suit its hand, buys to complete
threes, and steals when the loot is rich or will stay stolen. Each turn it looks for a way to lay down
everything at once and go out, and takes it unless that would lose the game or lose the round badly.
When the deck will not last until its next turn, it lays down all that it can.
"""

from engine.dallas.bots.judgement import discard, wheel
from engine.dallas.bots.notebook import Notebook
from engine.dallas.bots.position import COMMODITIES, JR, Position
from engine.dallas.bots.tactics import ALL_IN, CAREFUL, GOING_OUT, Stance, invest
from engine.dallas.moves import Move
from engine.dallas.view import View

BEARABLE_LOSS = 15  # staying in when behind lets an opponent go out instead, which is mostly worse


def plan(view: View) -> list[Move]:
    position = Notebook(view)
    if view.drawn:
        finish_turn(position)
    elif view.wheeled or not wheel(position):
        position.draw()
    return position.moves


def play_turn(position: Position) -> None:
    wheel(position)
    position.draw()
    finish_turn(position)


def finish_turn(position: Position) -> None:
    """Everything after the draw."""
    if stance := choose_stance(position):
        invest(position, stance)
    discard(position)


def choose_stance(
    position: Position, usual: Stance = CAREFUL, bearable_loss: float = BEARABLE_LOSS
) -> Stance | None:
    """None if the seat must keep every card, lest it go out at a loss."""
    if len(position.deck) <= 2 * (len(position.hands) - 1):
        usual = ALL_IN
    if not position.deck or not _might_go_out(position):
        return usual
    trial = _tried(position, GOING_OUT)
    if not trial.hand.is_spent():
        return usual
    if _pays(trial, bearable_loss):
        return GOING_OUT
    return None if _tried(position, usual).hand.is_spent() else usual


def _might_go_out(position: Position) -> bool:
    """A quick count that rules out most hopeless hands, and with them the cost of trying."""
    hand = position.hand
    in_reach, outlet = [False] * len(COMMODITIES), [False] * len(COMMODITIES)
    for stake in position.stakes:
        if stake.owner == position.seat:
            in_reach[stake.kind] = True
            outlet[stake.kind] |= stake.grows
        elif not stake.protected:
            in_reach[stake.kind] = True
            outlet[stake.kind] |= hand.ewing[JR] > 0
    stuck = 0  # cards with nowhere to go, less the row cards that they could be traded for
    for kind in COMMODITIES:
        held, wares = len(hand.piles[kind]), len(position.row[kind])
        if hand.ewing[kind] and not in_reach[kind] and held + wares < 3:
            return False
        if outlet[kind] or hand.ewing[kind]:
            stuck -= wares
        elif held % 3 == 2 and wares:
            stuck -= 1
        else:
            stuck += held % 3
    return stuck <= 1


def _tried(position: Position, stance: Stance) -> Position:
    trial = position.copy()
    invest(trial, stance)
    return trial


def _pays(position: Position, bearable_loss: float) -> bool:
    """Whether the mover should end the round as the table stands."""
    lacks = position.lacks()
    if min(lacks) <= 0:
        return lacks[position.seat] == min(lacks)
    scores = position.scores()
    own = scores.pop(position.seat)
    return own >= sum(scores) / len(scores) - bearable_loss
