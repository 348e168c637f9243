"""A turn at a Dallas table, solo or shared.

The player picks a card and then what to do with it, or a kind of move and then its cards. A finger may also
start from a card in the row or an Investment. A pick with one choice is not asked for, unless it is final.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto
from functools import partial
from itertools import takewhile
from typing import Generic, NamedTuple, TypeVar

from ansi.frame import WIDTH
from ansi.keys import BACKSPACE, DOWN, ENTER, ESC, LEFT, RIGHT, UP
from door.games.dallas import places, story, verbs
from door.games.dallas.ledger import show_ledger
from door.games.dallas.looks import LOOKS, Spot, card_name, named, shortened, whose
from door.games.dallas.match import can_take_back
from door.games.dallas.piles import Marks, in_order
from door.games.dallas.tableau import Tableau
from door.games.dallas.verbs import FROM_ROW, JOIN_OR_NOT, Question, Verb, involving, narrow, spots_of
from door.matches.match import Overtaken
from door.play.side_keys import SideKey, ask_with_side_keys, with_side_keys
from door.play.table_text import ClockText
from door.play.visit import Action
from door.text import listed
from door.ui.dialogue import Dialogue
from door.ui.step import Choice, Step
from engine.dallas.cards import Card, worth
from engine.dallas.legal import legal_moves
from engine.dallas.moves import Add, Buy, Connect, Draw, Form, Move, Steal, Swap
from engine.dallas.view import View
from engine.money import short_dollars

T = TypeVar("T")

Moves = tuple[Move, ...]

_PROMPT_WIDTH = WIDTH - 2
_UNDO_KEY = "U"
_BACK = (Choice(ESC, "Back", None), Choice(BACKSPACE, "", None))
# For the row and Investments. Letters, so as not to run into a value; those that start a move come last.
_OTHER_KEYS = "CGJKMPRVZABEFSTWDX-=;,.'`!@#%&*+<>1234567890"
_ORDER = {"investment": 0, "alone": 1, "row": 2, "hand": 3}


class Asker:
    """For questions about the position as it is now. Chat and the clock repaint, and lose nothing."""

    def __init__(
        self,
        session: Dialogue,
        scene: Callable[[], Tableau],
        sides: Callable[[], Sequence[Choice[Action]]] = tuple,
        clock: Callable[[], ClockText] = lambda: ("", None),
    ) -> None:
        self.session = session
        first = scene()
        self.view, self.names = first.view, first.names
        self._scene = scene
        self._sides = sides
        self._clock = clock

    async def ask(self, make: Callable[[Tableau], Step[T]]) -> T:
        """`make` gives the step for the scene as it stands. Raises Overtaken."""
        made: tuple[object, Step[T | SideKey]] | None = None
        ledger: Choice[Action] = Choice(
            "L", "Ledger", lambda: show_ledger(self.session, self._scene()), corner=True
        )

        def live() -> "Step[T | SideKey]":
            nonlocal made
            scene = self._scene()
            if scene.view != self.view:
                raise Overtaken
            sides = self._sides()
            shown = scene, [side.label for side in sides]
            if made is None or made[0] != shown:
                made = shown, _fitting_side_keys(make(scene), [ledger, *sides])
            clock, stale_in = self._clock()
            return made[1]._replace(clock=clock, stale_in=stale_in) if clock else made[1]

        return await ask_with_side_keys(self.session, live)


def _fitting_side_keys(step: Step[T], sides: Sequence[Choice[Action]]) -> Step[T | SideKey]:
    """They move up to the line above the hand when the line of keys is full."""
    keys = [(each.key, each.label) for each in step.choices if each.label and not each.in_scene]
    keys += [*step.legend, *((side.key, side.label) for side in sides if side.label)]
    width = sum(len(key) + len(label) + 2 for key, label in keys)
    scene, full = step.scene, False
    if width >= WIDTH and isinstance(scene, Tableau):
        listing = "  ".join(f"{side.key} {side.label}" for side in sides if side.label)
        scene, full = scene._replace(over_hand=listing), True
    return with_side_keys(step._replace(scene=scene), sides, in_scene=full)


class _Offer(NamedTuple, Generic[T]):
    """A question that spots on the table answer, and perhaps other keys too."""

    prompt: str
    marks: Marks
    choices: Sequence[Choice[T]]
    help: str
    why_not: Callable[[str], str | None]
    listed: bool = False  # plain text lists the spots, as the scene does not say which are on offer
    final: bool = False


class Command(Enum):
    HINT = auto()
    TAKE_BACK = auto()


class Menu(NamedTuple):
    """What is on offer until a move is made."""

    prompt: str
    verbs: Mapping[Verb, Sequence[Move]]
    others: Sequence[Choice[Moves | Command]]
    why_not: Callable[[str], str | None]


async def choose(asker: Asker, *, hints: bool, receipt: str = "") -> Moves | Command:
    """What the player does next. `receipt` replaces the one for their last move. Raises Overtaken."""
    view = asker.view
    offered = verbs.open_verbs(view)
    if list(offered) == [verbs.DRAW]:
        return (Draw(),)
    others: list[Choice[Moves | Command]] = []
    if adds := tuple(verbs.all_that_fits(view) if verbs.ADD in offered else ()):
        others.append(Choice(verbs.ADD_ALL_KEY, "Add all" if len(adds) > 1 else "", adds))
    if can_take_back(view):
        others.append(Choice(_UNDO_KEY, "Undo", Command.TAKE_BACK))
    if hints:
        others.append(Choice("H", "Hint", Command.HINT, corner=True))
    menu = Menu(receipt or _prompt(asker, offered), offered, others, partial(_why_not, view))
    while True:
        answer = await choose_from(asker, menu)
        if isinstance(answer, Command) or await _means_it(asker, answer):
            return answer


class _Aim(NamedTuple):
    """A touch on a target of the spot that is pointed at."""

    verb: Verb
    target: Spot


async def choose_from(asker: Asker, menu: Menu) -> Moves | Command:
    view = asker.view
    marks = Marks(_keys_for(view, _in_screen_order(view, [Spot("hand", card) for card in set(view.hand)])))
    pointed: Spot | None = None
    while True:
        answer = await _ask_offer(asker, _offer(asker, menu, marks._replace(pointed=pointed)))
        if answer is None or isinstance(answer, Spot):
            pointed = None if asker.session.by_touch and answer == pointed else answer
            continue
        if not isinstance(answer, Verb | _Aim):
            return answer
        spots = [pointed] if pointed else []
        verb, spots = (answer.verb, [*spots, answer.target]) if isinstance(answer, _Aim) else (answer, spots)
        if verb == verbs.DRAW:
            return (Draw(),)
        moves = _uses(view, menu, spots)[verb]
        if verb.final and (_is_settled(moves, pointed) or _warning(asker, moves[:1])):
            # A last card needs no picking when the warning will ask about it.
            return (moves[0],)
        if move := await _pick_move(asker, verb, moves, spots):
            return (move,)


def _is_settled(moves: Sequence[Move], pointed: Spot | None) -> bool:
    """Whether the key of a final verb is itself the move: its card has been chosen, or it needs none."""
    return pointed is not None or not places.played_from_hand(moves[0])


def _uses(view: View, menu: Menu, spots: Sequence[Spot]) -> dict[Verb, Sequence[Move]]:
    """The moves that take in all of these spots."""
    uses = dict(menu.verbs)
    for spot in spots:
        uses = {verb: kept for verb, moves in uses.items() if (kept := involving(view, moves, spot))}
    return uses


_Answer = Verb | _Aim | Spot | Moves | Command | None


def _offer(asker: Asker, menu: Menu, marks: Marks) -> _Offer[_Answer]:
    view, pointed = asker.view, marks.pointed
    uses = _uses(view, menu, [pointed] if pointed else [])
    offered = uses | ({verbs.DRAW: menu.verbs[verbs.DRAW]} if verbs.DRAW in menu.verbs else {})
    likeliest = next((verb for verb in uses if not verb.final), None) if pointed else verbs.DRAW
    choices: list[Choice[_Answer]] = [
        Choice(
            verb.key,
            verb.label,
            verb,
            final=verb.final and _is_settled(moves, pointed),
            main=verb == likeliest or [verb] == list(uses),
        )
        for verb, moves in offered.items()
    ]
    if asker.session.by_touch:
        marks, touches = _touches(asker, menu, marks)
        choices += touches
    help = "A turn" if view.drawn else "Wheeling"
    if pointed is None:
        return _Offer(menu.prompt, marks, [*choices, *menu.others], help, menu.why_not)
    choices += [*(choice._replace(label="") for choice in menu.others), *_BACK]
    if not (isinstance(card := pointed.what, Card) and pointed.place == "hand"):
        deeds = listed([verb.label.lower() for verb in uses], "or")
        name = _label(pointed, view, asker.names)
        return _Offer(f"{name[0].upper()}{name[1:]}: {deeds}?", marks, choices, help, menu.why_not)

    def why_not(key: str) -> str | None:
        if any(verb.key == key for verb in menu.verbs) and not (card.is_ewing and key == verbs.DISCARD.key):
            return f"Not with {card.label}. Pick another card, or press Esc."
        return menu.why_not(key)

    return _Offer(_tell_uses(asker, card, uses), marks, choices, help, why_not)


def _touches(asker: Asker, menu: Menu, marks: Marks) -> tuple[Marks, list[Choice[_Answer]]]:
    """For a finger: the pointed spot's targets, and whatever else on the table has a use."""
    view, pointed = asker.view, marks.pointed
    on_table = [Spot("row", card) for card in dict.fromkeys(view.row)]
    on_table += [Spot("investment", each.number) for each in view.investments]
    results: dict[Spot, _Aim | Spot] = {spot: spot for spot in on_table if _uses(view, menu, [spot])}
    if pointed:
        for spot in list(results if pointed.place == "hand" else marks.keys):
            if verb := next(iter(_uses(view, menu, [pointed, spot])), None):
                results[spot] = _Aim(verb, spot)
    keys = {spot: f"{spot.place} {spot.what}" for spot in results}
    targets = {spot: key for spot, key in keys.items() if isinstance(results[spot], _Aim)}
    choices: list[Choice[_Answer]] = [
        Choice(key, "", results[spot], True, _label(spot, view, asker.names)) for spot, key in keys.items()
    ]
    # The targets take the place of those cards' own keys.
    rest = {spot: key for spot, key in marks.keys.items() if spot not in targets}
    return marks._replace(keys=rest, targets=targets, usable=keys), choices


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
        return f"{card.label}: {listed([use(*each) for each in uses.items()], 'or')}?"
    if not view.drawn:
        return f"{card.label} must wait until you have drawn."
    useless = f"{card.label} has no use now."
    return f"{useless} A Ewing card cannot be discarded." if card.is_ewing else useless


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
    brief = story.summary(last, view, shortened(names), _PROMPT_WIDTH - len("You ."))
    return story.full_stop(f"You {brief}")


def _why_not(view: View, key: str) -> str | None:
    if key == _UNDO_KEY:
        return "Only this turn's forming, adding, buying, trading and stealing can be undone."
    return verbs.why_not(key, view)


def _warning(asker: Asker, moves: Sequence[Move]) -> str | None:
    """None too when there is nothing else that the player could do."""
    view = asker.view
    warning = verbs.going_out_warning(view, moves, asker.names)
    return warning if warning and (can_take_back(view) or len(legal_moves(view)) > 1) else None


async def _means_it(asker: Asker, moves: Moves) -> bool:
    warning = _warning(asker, moves)
    if warning is None:
        return True
    choices = [Choice("Y", "Yes, go out", True, final=True), Choice("N", "No", False), Choice(ESC, "", False)]
    return await asker.ask(lambda scene: Step(scene, warning, choices, help="dallas#Scoring", your_turn=True))


async def _pick_move(asker: Asker, verb: Verb, moves: Sequence[Move], given: Sequence[Spot]) -> Move | None:
    """None if the player backs out. Each of the moves takes in the `given` spots."""
    view, picked = asker.view, list(given) if isinstance(moves[0], Form) else []
    wares = [spot for spot in given if spot.place == "row"] if isinstance(moves[0], Buy) else []
    asked: list[int] = []  # how many picks had been made at each question that was answered
    keys: dict[str, dict[Spot, str]] = {}  # a spot keeps its key for as long as its question lasts
    began: dict[str, int] = {}  # how many picks had been made when each question was first asked
    while isinstance(outcome := narrow(view, moves, picked, sure=not verb.final), Question):
        question, spots = outcome.words, _in_screen_order(view, outcome.spots)
        if len(spots) == 1 and not verb.final:
            picked += spots if picked else [*spots, *wares]
            continue
        if not keys.get(question, {}).keys() >= set(spots):
            keys[question] = _keys_to_join(spots) if question == JOIN_OR_NOT else _keys_for(view, spots)
        so_far = picked[began.setdefault(question, len(picked)) :]
        prompt = _running_total(picked) if question == FROM_ROW else _worded(question, picked, so_far)
        marks = Marks({spot: keys[question][spot] for spot in spots}, tuple(picked))
        offer = _Offer(
            prompt,
            marks,
            [*_richest(verb, moves, picked), *_BACK],
            verb.help,
            _how_to_pick,
            listed=True,
            final=verb.final,
        )
        answer = await _ask_offer(asker, offer)
        if isinstance(answer, Form):
            return answer
        if answer:
            asked.append(len(picked))
            picked += [answer] if picked else [answer, *wares]
        elif asked:
            del picked[asked.pop() :]
        else:
            return None
    return outcome


def _richest(verb: Verb, moves: Sequence[Move], picked: Sequence[Spot]) -> list[Choice[Form]]:
    """Form's key again takes the three that are worth most, of those with the cards picked so far."""
    forms = [move for move in moves if isinstance(move, Form) and Counter(picked) <= Counter(spots_of(move))]
    return (
        [Choice(verb.key, "Best three", max(forms, key=lambda form: worth(form.cards)), main=True)]
        if forms
        else []
    )


def _how_to_pick(key: str) -> str:
    return "Pick by the yellow key, or with the arrows and Enter."


def _keys_for(view: View, spots: Sequence[Spot]) -> dict[Spot, str]:
    in_hand = places.hand_keys(view)
    keys = {
        spot: in_hand[spot.what] for spot in spots if spot.place == "hand" and isinstance(spot.what, Card)
    }
    free = iter(
        sorted((key for key in _OTHER_KEYS if key not in keys.values()), key=[*in_hand.values()].count)
    )
    return {spot: keys.get(spot) or next(free) for spot in spots}


def _keys_to_join(spots: Sequence[Spot]) -> dict[Spot, str]:
    """J joins it to the first, and K keeps it apart."""
    homes = iter("J" + _OTHER_KEYS.replace("JK", ""))
    return {spot: "K" if spot.place == "alone" else next(homes) for spot in spots}


async def _ask_offer(asker: Asker, offer: _Offer[T]) -> Spot | T:
    """A spot is picked by its key, by a click, or by the arrows and Enter."""
    at: _Point | None = None
    while isinstance(answer := await asker.ask(partial(_step, offer, at)), _Point):
        at = answer
    return answer


class _Point(NamedTuple):
    spot: Spot


def _step(offer: _Offer[T], at: _Point | None, scene: Tableau) -> Step[Spot | _Point | T]:
    keys, prompt = offer.marks.keys, offer.prompt
    spots, pointed = list(keys), at.spot if at else offer.marks.pointed
    choices: list[Choice[Spot | _Point | T]] = []
    joining = Spot("alone") in keys  # whose choices are all on the line of keys
    for spot, key in keys.items():
        label = _label(spot, scene.view, scene.names)
        if joining and spot.place != "alone":
            label = f"Join {label}" if len(keys) == 2 else f"Join {label.split()[-1]}"
        choices.append(Choice(key, label if offer.listed else "", spot, not joining, label, offer.final))
    if spots:
        before, after = (
            (spots.index(pointed) - 1, spots.index(pointed) + 1) if pointed and pointed in keys else (-1, 0)
        )
        choices += [Choice(key, "", _Point(spots[before])) for key in (LEFT, UP)]
        choices += [Choice(key, "", _Point(spots[after % len(spots)])) for key in (RIGHT, DOWN)]
    if at:
        choices.append(Choice(ENTER, "", at.spot, final=offer.final))
        enter = f"Enter: {_label(at.spot, scene.view, scene.names)}"
        prompt = f"{prompt} {enter}" if len(prompt) + len(enter) < WIDTH - 3 else enter
    scene = scene._replace(marks=offer.marks._replace(pointed=pointed))
    legend = ((_span(keys), "or arrows"),) if offer.listed and not joining else ()
    help = f"dallas#{offer.help}"
    return Step(scene, prompt, [*choices, *offer.choices], legend, help, offer.why_not, your_turn=True)


def _in_screen_order(view: View, spots: Sequence[Spot]) -> list[Spot]:
    hand, row = in_order("hand", places.hand_places(view)), in_order("row", places.row_places(view))

    def place(spot: Spot) -> tuple[int, int]:
        cards = hand if spot.place == "hand" else row
        return _ORDER[spot.place], cards.index(spot.what) if isinstance(spot.what, Card) else spot.what

    return sorted(spots, key=place)


def _running_total(picked: Sequence[Spot]) -> str:
    cash, *wares = (spot.what for spot in picked if isinstance(spot.what, Card))
    so_far = worth(wares)
    price, to_go = short_dollars(cash.value), short_dollars(cash.value - so_far)
    return f"{FROM_ROW}: {short_dollars(so_far)} of {price} so far, {to_go} to go."


def _worded(question: str, picked: Sequence[Spot], so_far: Sequence[Spot]) -> str:
    """A question names the card before it, which may have been picked for the player."""
    if cards := [spot.what.label for spot in so_far if isinstance(spot.what, Card)]:
        return f"{question} Picked: {', '.join(cards)}."  # a stack of equal cards has no tick until its last
    if picked and isinstance(card := picked[0].what, Card):
        return question.replace("{}", card.label)
    return question


def _span(offered: Mapping[Spot, str]) -> str:
    """As in "1-4", or "1 3 C G"."""
    keys = sorted(offered.values(), key=(places.HAND_KEYS + _OTHER_KEYS).index)
    digits = [key for key in keys if key in "123456789"]
    if len(digits) > 2 and "".join(digits) in places.HAND_KEYS:
        keys[: len(digits)] = [f"{digits[0]}-{digits[-1]}"]
    return " ".join(keys if len(keys) <= 10 else [*keys[:9], "..."])


def _label(spot: Spot, view: View, names: Sequence[str]) -> str:
    if isinstance(spot.what, Card):
        return spot.what.label
    investment = view.investment(spot.what)
    if investment is None:
        return "Keep it apart"
    return f"{whose(view, shortened(names), investment.owner)} {named(investment)}"
