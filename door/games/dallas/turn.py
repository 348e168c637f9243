"""The player's next move: a card and then what to do with it, or a kind of move and then its cards."""

from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from ansi.frame import WIDTH
from ansi.keys import ESC
from door.games.dallas import briefs, going_out, places, story, verbs
from door.games.dallas.asker import Asker
from door.games.dallas.looks import LOOKS, Spot, card_name, shortened, whose
from door.games.dallas.match import can_take_back
from door.games.dallas.narrowing import leads_with
from door.games.dallas.picking import BACK, Offer, ask_offer, in_screen_order, keys_for, pick_move
from door.games.dallas.piles import Marks
from door.games.dallas.verbs import Verb
from door.ui import theme
from door.ui.step import Choice, Step
from engine.dallas.cards import Card
from engine.dallas.legal import legal_moves
from engine.dallas.moves import Add, Connect, Draw, Form, Move, Steal, Swap
from engine.dallas.view import View

Moves = tuple[Move, ...]

_PROMPT_WIDTH = WIDTH - 2
_UNDO_KEY = "U"


class Wish(Enum):
    HINT = auto()
    TAKE_BACK = auto()


class Menu(NamedTuple):
    """What is on offer until a move is made."""

    prompt: str
    verbs: Mapping[Verb, Sequence[Move]]
    others: Sequence[Choice[Moves | Wish]]
    why_not: Callable[[str], str | None]


async def choose(asker: Asker, *, hints: bool, receipt: str = "") -> Moves | Wish:
    """What the player does next. `receipt` replaces the one for their last move. Raises Overtaken."""
    view = asker.view
    offered = verbs.open_verbs(view)
    if list(offered) == [verbs.DRAW]:
        return (Draw(),)
    others: list[Choice[Moves | Wish]] = []
    if adds := tuple(verbs.all_that_fits(view) if verbs.ADD in offered else ()):
        others.append(Choice(verbs.ADD_ALL_KEY, "Add all" * (len(adds) > 1), adds))
    others += [Choice(_UNDO_KEY, "Undo", Wish.TAKE_BACK)] * can_take_back(view)
    others += [Choice("H", "Hint", Wish.HINT)] * hints
    menu = Menu(receipt or _prompt(asker, offered), offered, others, partial(_why_not, view))
    while True:
        answer = await choose_from(asker, menu)
        if isinstance(answer, Wish) or await _means_it(asker, answer):
            return answer


async def choose_from(asker: Asker, menu: Menu) -> Moves | Wish:
    view = asker.view
    marks = Marks(keys_for(view, in_screen_order(view, [Spot("hand", card) for card in set(view.hand)])))
    card: Card | None = None
    while True:
        offered = _uses(menu, card) if card else menu.verbs
        answer = await ask_offer(asker, _offer(asker, menu, marks, card))
        if isinstance(answer, Spot):
            card = answer.what if isinstance(answer.what, Card) else None
        elif answer is None:
            card = None
        elif not isinstance(answer, Verb):
            return answer
        elif answer == verbs.DRAW:
            return (Draw(),)
        elif answer.final and (_is_settled(offered[answer], card) or _warning(asker, offered[answer][:1])):
            # A last card needs no picking when the warning will ask about it.
            return (offered[answer][0],)
        else:
            first = Spot("hand", card) if card and isinstance(offered[answer][0], Form) else None
            if move := await pick_move(asker, answer, offered[answer], first):
                return (move,)


def _is_settled(moves: Sequence[Move], card: Card | None) -> bool:
    """Whether the key of a final verb is itself the move: its card has been chosen, or it needs none."""
    return card is not None or not places.played_from_hand(moves[0])


def _uses(menu: Menu, card: Card) -> dict[Verb, Sequence[Move]]:
    uses = {verb: [move for move in moves if leads_with(move, card)] for verb, moves in menu.verbs.items()}
    return {verb: moves for verb, moves in uses.items() if moves}


def _offer(asker: Asker, menu: Menu, marks: Marks, card: Card | None) -> Offer[Verb | Moves | Wish | None]:
    view = asker.view
    offered = _uses(menu, card) if card else dict(menu.verbs)
    if card and verbs.DRAW in menu.verbs:
        offered[verbs.DRAW] = menu.verbs[verbs.DRAW]
    choices: list[Choice[Verb | Moves | Wish | None]] = [
        Choice(verb.key, verb.label, verb, final=verb.final and _is_settled(moves, card))
        for verb, moves in offered.items()
    ]
    help = "A turn" if view.drawn else "Wheeling"
    if card is None:
        return Offer(menu.prompt, marks, [*choices, *menu.others], help, menu.why_not)

    def why_not(key: str) -> str | None:
        if any(verb.key == key for verb in menu.verbs) and not (card.is_ewing and key == verbs.DISCARD.key):
            return f"Not with {card.label}. Pick another card, or press Esc."
        return menu.why_not(key)

    unlisted = [choice._replace(label="") for choice in menu.others]
    targets = {
        Spot("investment", move.number): verb.key
        for verb, moves in offered.items()
        for move in moves
        if isinstance(move, Add | Steal)
    }
    marks = marks._replace(pointed=Spot("hand", card), targets=targets)
    prompt = _tell_uses(asker, card, _uses(menu, card))
    return Offer(prompt, marks, [*choices, *unlisted, *BACK], help, why_not)


def _tell_uses(asker: Asker, card: Card, uses: Mapping[Verb, Sequence[Move]]) -> str:
    view = asker.view

    def use(verb: Verb, moves: Sequence[Move]) -> str:
        move = moves[0]
        if isinstance(move, Connect | Swap):
            return f"{'swap it for' if card.is_ewing else 'spend it on'} the top Ewing card"
        targets = {view.investment(each.number) for each in moves if isinstance(each, Add | Steal)}
        if len(targets) != 1 or not (target := targets.pop()):
            return verb.label.lower()
        name = f"{whose(view, shortened(asker.names), target.owner)} {LOOKS[target.kind].name}"
        return f"add to {name}" if isinstance(move, Add) else f"steal {name}"

    if uses:
        return f"{card.label}: {theme.listed([use(*each) for each in uses.items()], 'or')}?"
    if not view.drawn:
        return f"{card.label} must wait until you have drawn."
    return f"{card.label} has no use now." + " A Ewing card cannot be discarded." * card.is_ewing


def _prompt(asker: Asker, offered: Mapping[Verb, Sequence[Move]]) -> str:
    view = asker.view
    if not view.drawn:
        has_cash = any(isinstance(move, Connect) for move in offered[verbs.WHEEL])
        return f"Your turn. Draw, or first {'wheel for' if has_cash else 'swap'} a Ewing card."
    if asker.session.is_plain:  # which has told the last move with the table
        return "Your move: a card's key, or a letter."
    return _receipt(view, asker.names)


def _receipt(view: View, names: Sequence[str]) -> str:
    """What the player's last key did, since some of it may have been done for them."""
    turn = places.this_turn(view)
    if not can_take_back(view):
        return story.tell_draw(turn, card_name)
    last = list(takewhile(lambda played: isinstance(played.move, Add), reversed(turn)))[::-1] or turn[-1:]
    sentence = story.tell_turn(last, view, names)
    if len(last) == 1 and sentence.isascii() and len(sentence) <= _PROMPT_WIDTH:
        return sentence
    brief = briefs.summary(last, view, shortened(names), _PROMPT_WIDTH - len("You ."))
    return story.full_stop(f"You {brief}")


def _why_not(view: View, key: str) -> str | None:
    if key == _UNDO_KEY:
        return "Only this turn's forming, adding, buying, trading and stealing can be undone."
    return verbs.why_not(key, view)


def _warning(asker: Asker, moves: Sequence[Move]) -> str | None:
    """None too when there is nothing else that the player could do."""
    view = asker.view
    warning = going_out.warning(view, moves, asker.names)
    return warning if warning and (can_take_back(view) or len(legal_moves(view)) > 1) else None


async def _means_it(asker: Asker, moves: Moves) -> bool:
    warning = _warning(asker, moves)
    if warning is None:
        return True
    choices = [Choice("Y", "Yes, go out", True, final=True), Choice("N", "No", False), Choice(ESC, "", False)]
    return await asker.ask(lambda scene: Step(scene, warning, choices, help="dallas#Scoring", your_turn=True))
