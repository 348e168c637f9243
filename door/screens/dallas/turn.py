"""The player's turn: a key for the kind of move, then the cards for it."""

from collections.abc import Sequence
from functools import partial

from ansi.frame import WIDTH
from ansi.keys import ENTER
from door.screens.dallas import story, verbs
from door.screens.dallas.ledger import ask_with_ledger
from door.screens.dallas.narrowing import first_spots
from door.screens.dallas.picking import pick_move
from door.screens.dallas.piles import PLAYABLE
from door.screens.dallas.table import Table
from door.screens.dallas.verbs import Verb
from door.ui.dialogue import Dialogue
from door.ui.step import Choice, Step
from engine.dallas.moves import Add, Buy, Form, Move, Steal, Trade
from engine.dallas.view import View

HINT = Choice("H", "Hint", "hint")
TAKE_BACK = Choice("U", "Undo", "take back")

_PROMPT_WIDTH = WIDTH - 2


def can_take_back(view: View) -> bool:
    """Wheeling and drawing turn up a hidden card, so they stand."""
    return view.drawn and isinstance(view.history[-1].move, Form | Add | Buy | Trade | Steal)


def is_forced(view: View) -> bool:
    """Whether there is one thing to do, and nothing to undo."""
    return sum(map(len, verbs.open_verbs(view).values())) == 1 and not can_take_back(view)


async def choose_move(session: Dialogue, table: Table, receipt: str = "") -> Move | str:
    """The player's next move, or the result of HINT or TAKE_BACK. `receipt` replaces their last move's."""
    view = table.view
    offered = verbs.open_verbs(view)
    # A screen reader has heard all this from the table.
    receipt = receipt or ("" if session.is_plain else _receipt(table))
    only_way_on = len(offered) == 1 and not can_take_back(view)
    while True:
        if only_way_on:
            (moves,) = offered.values()
            answer = await pick_move(
                session, table, moves, "dallas#A turn", [HINT], partial(_why_not, view), receipt
            )
        else:
            verb = await ask_with_ledger(session, table, _verb_step(table, offered, receipt))
            if isinstance(verb, str):
                return verb
            answer = await pick_move(session, table, offered[verb], f"dallas#{verb.help}", [HINT])
        if answer is not None:
            return answer


def _verb_step(table: Table, offered: dict[Verb, Sequence[Move]], receipt: str) -> Step[Verb | str]:
    view = table.view
    *plays, last = offered
    marks = {spot: PLAYABLE for verb in plays for move in offered[verb] for spot in first_spots(move)}
    choices: list[Choice[Verb | str]] = [Choice(verb.key, verb.label, verb) for verb in offered]
    choices += [Choice(ENTER, "", last), Choice("D", "", last), *[TAKE_BACK] * can_take_back(view), HINT]
    if view.drawn:
        prompt, help = receipt or f"Your move. {last.key} ends your turn.", "dallas#A turn"
    else:
        prompt, help = "Your turn. Wheel if you like, then draw.", "dallas#Wheeling"
    return Step(table._replace(marks=marks), prompt, choices, help=help, why_not=partial(_why_not, view))


def _receipt(table: Table) -> str:
    """What the player's last key did, since some of it may have been done for them."""
    view = table.view
    if not view.drawn:
        return ""
    turn = story.turns(view)[-1]
    if can_take_back(view):
        return story.tell_turn(turn[-1:], view, table.names, (_PROMPT_WIDTH, 1))
    return story.tell_draw(turn)


def _why_not(view: View, key: str) -> str | None:
    if key == TAKE_BACK.key:
        return "Only this turn's forming, adding, buying, trading and stealing can be undone."
    if key.isdigit() and (can_take_back(view) or len(verbs.open_verbs(view)) > 1):
        return "First press a letter from the line below. Then you pick the cards."
    return verbs.why_not(key, view)
