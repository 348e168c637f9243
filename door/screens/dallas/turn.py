"""The player's turn: a key for the kind of move, then the cards for it."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from ansi.keys import ENTER
from door.screens.dallas import story
from door.screens.dallas.ledger import show_ledger
from door.screens.dallas.picking import first_spots, pick_move
from door.screens.dallas.piles import PLAYABLE
from door.screens.dallas.table import Table
from door.screens.dialogue import Dialogue
from door.screens.step import Choice, Step
from engine.dallas import legal
from engine.dallas.cards import Card
from engine.dallas.moves import Add, Buy, Draw, End, Form, Move, Steal, Trade
from engine.dallas.view import View

HINT = Choice("H", "Hint", "hint")
TAKE_BACK = Choice("U", "Undo", "take back")
_LEDGER = Choice("L", "Ledger", "ledger")


class Verb(NamedTuple):
    key: str
    label: str
    moves: Callable[[View], Iterable[Move]]
    help: str
    why_not: str


_WHEEL = Verb("W", "Wheel", legal.wheels, "Wheeling", "You can only wheel before you draw.")
_DRAW = Verb("D", "Draw", lambda view: [Draw()], "Wheeling", "")
_DISCARD = Verb("D", "Discard", legal.endings, "A turn", "")
_END = Verb("E", "End turn", legal.endings, "A turn", "")
_DEALS = (
    Verb(
        "F",
        "Form",
        legal.forms,
        "Investments",
        "To form, you need three Assets of one commodity in your hand.",
    ),
    Verb(
        "A",
        "Add",
        legal.adds,
        "Investments",
        "Nothing fits: an Investment needs its Ewing card before it can grow.",
    ),
    Verb(
        "B",
        "Buy",
        legal.buys,
        "Buying and trading",
        "To buy, row cards must add up to exactly one of your Cash cards.",
    ),
    Verb(
        "T",
        "Trade",
        legal.trades,
        "Buying and trading",
        "To trade, a row Asset of equal value must form or grow an Investment at once.",
    ),
    Verb(
        "S",
        "Steal",
        legal.steals,
        "Stealing",
        "To steal, you need J.R. or a matching Ewing card, and an unprotected target.",
    ),
)


def can_take_back(view: View) -> bool:
    """Wheeling and drawing turn up a hidden card, so they stand."""
    return view.drawn and isinstance(view.history[-1].move, Form | Add | Buy | Trade | Steal)


def is_forced(view: View) -> bool:
    """Whether there is one thing to do, and nothing to undo."""
    return sum(map(len, _open_verbs(view).values())) == 1 and not can_take_back(view)


def verb_for(move: Move, view: View) -> Verb:
    return next(verb for verb in _open_verbs(view) if move in verb.moves(view))


def _open_verbs(view: View) -> dict[Verb, list[Move]]:
    """Each kind of move that can be made, with enough of its moves to show which cards can play."""
    last = _END if legal.endings(view) == [End()] else _DISCARD
    verbs = (*_DEALS, last) if view.drawn else (_WHEEL, _DRAW)
    return {verb: moves for verb in verbs if (moves := _sample(verb, view))}


def _sample(verb: Verb, view: View) -> list[Move]:
    if verb.moves is not legal.buys:
        return list(verb.moves(view))
    # Purchases can run to thousands, and one for each Cash card will do.
    cash = [card for card in dict.fromkeys(view.hand) if card.is_cash]
    return [Buy(card, wares) for card in cash if (wares := next(legal.purchases(view.row, card.value), None))]


async def choose_move(talk: Dialogue, table: Table, extras: Sequence[Choice[str]]) -> Move | str:
    """The player's next move, or the result of one of the extras."""
    view = table.view
    verbs = _open_verbs(view)
    first_moves, *other_verbs = verbs.values()
    if not other_verbs and len(first_moves) == 1 and TAKE_BACK not in extras:
        return first_moves[0]

    extras = [*extras, _LEDGER]
    answer: Verb | Move | str | None
    while True:
        if not other_verbs and len(first_moves) > 1:
            answer = await pick_move(talk, table, first_moves, "dallas#A turn", extras, _news(view))
        else:
            answer = await talk.ask(_verb_step(table, verbs, extras))
        if isinstance(answer, Verb):
            answer = await pick_move(talk, table, list(answer.moves(view)), f"dallas#{answer.help}")
        if answer == _LEDGER.result:
            await show_ledger(talk, table)
        elif answer is not None:
            return answer


def _verb_step(
    table: Table, verbs: dict[Verb, list[Move]], extras: Sequence[Choice[str]]
) -> Step[Verb | str]:
    view = table.view
    *plays, last = verbs
    marks = {spot: PLAYABLE for verb in plays for move in verbs[verb] for spot in first_spots(move)}
    choices: list[Choice[Verb | str]] = [Choice(verb.key, verb.label, verb) for verb in verbs]
    choices += [Choice(ENTER, "", last), Choice("D", "", last), *extras]
    if view.drawn:
        prompt = _news(view) or (
            "Deal on, or discard to end your turn." if plays else "Nothing more to deal."
        )
    else:
        prompt = "Your turn. Wheel for a Ewing card if you like, then draw."
    help = "dallas#A turn" if view.drawn else "dallas#Wheeling"
    return Step(
        table._replace(marks=marks), prompt, choices, help=help, why_not=lambda key: _why_not(key, view)
    )


def _news(view: View) -> str:
    """What has just come into the hand."""
    if not isinstance(view.history[-1].move, Draw):
        return ""
    got: list[Card] = [card for played in story.turns(view)[-1] for card in played.got]
    return f"You got {', '.join(card.label for card in got)}. "


def _why_not(key: str, view: View) -> str | None:
    if key == TAKE_BACK.key:
        return "Only this turn's forming, adding, buying, trading and stealing can be undone."
    if key.isdigit():
        return "First press a letter from the line below. Then you pick the cards."
    verb = next((verb for verb in (_WHEEL, *_DEALS) if verb.key == key), None)
    if verb is None:
        return None
    if not view.drawn:
        return "Draw your two cards first: press D."
    if verb.key == "A" and not view.owned_by(view.seat):
        return "You have no Investment to add to. Form one from three Assets."
    return verb.why_not
