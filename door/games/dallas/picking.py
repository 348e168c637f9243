"""Asks for a move's cards, a pick at a time. A pick with one choice is not asked, unless it is final."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from ansi.frame import WIDTH
from ansi.keys import BACKSPACE, DOWN, ENTER, ESC, LEFT, RIGHT, UP
from door.games.dallas import places
from door.games.dallas.asker import Asker
from door.games.dallas.looks import Spot, named, shortened, whose
from door.games.dallas.narrowing import FROM_ROW, Question, narrow, spots_of
from door.games.dallas.piles import Marks, in_order
from door.games.dallas.tableau import Tableau
from door.games.dallas.verbs import Verb
from door.ui.step import Choice, Step
from engine.dallas.cards import Card, worth
from engine.dallas.moves import Form, Move
from engine.dallas.view import View
from engine.money import short_dollars

T = TypeVar("T")

BACK = (Choice(ESC, "Back", None), Choice(BACKSPACE, "", None))

# For the row and Investments. Letters, so as not to run into a value; those that start a move come last.
_OTHER_KEYS = "CGJKMPRVZABEFSTWDX-=;,.'`!@#%&*+<>1234567890"
_ORDER = {"investment": 0, "alone": 1, "row": 2, "hand": 3}


class Offer(NamedTuple, Generic[T]):
    """A question that spots on the table answer, and perhaps other keys too."""

    prompt: str
    marks: Marks
    choices: Sequence[Choice[T]]
    help: str
    why_not: Callable[[str], str | None]
    listed: bool = False  # plain text lists the spots, as the scene does not say which are on offer
    final: bool = False


async def pick_move(
    asker: Asker, verb: Verb, moves: Sequence[Move], first: Spot | None = None
) -> Move | None:
    """None if the player backs out. `first` is a pick already made."""
    view, picked = asker.view, [first] if first else []
    asked: list[int] = []  # how many picks had been made at each question that was answered
    keys: dict[str, dict[Spot, str]] = {}  # a spot keeps its key for as long as its question lasts
    began: dict[str, int] = {}  # how many picks had been made when each question was first asked
    while isinstance(outcome := narrow(view, moves, picked, sure=not verb.final), Question):
        question, spots = outcome.words, in_screen_order(view, outcome.spots)
        if len(spots) == 1 and not verb.final:
            picked += spots
            continue
        if not keys.get(question, {}).keys() >= set(spots):
            keys[question] = keys_for(view, spots)
        so_far = picked[began.setdefault(question, len(picked)) :]
        prompt = _running_total(picked) if question == FROM_ROW else _worded(question, picked, so_far)
        marks = Marks({spot: keys[question][spot] for spot in spots}, tuple(picked))
        offer = Offer(
            prompt,
            marks,
            [*_richest(verb, moves, picked), *BACK],
            verb.help,
            _how_to_pick,
            listed=True,
            final=verb.final,
        )
        answer = await ask_offer(asker, offer)
        if isinstance(answer, Form):
            return answer
        if answer:
            asked.append(len(picked))
            picked.append(answer)
        elif asked:
            del picked[asked.pop() :]
        else:
            return None
    return outcome


def _richest(verb: Verb, moves: Sequence[Move], picked: Sequence[Spot]) -> list[Choice[Form]]:
    """Form's key again takes the three that are worth most, of those with the cards picked so far."""
    forms = [move for move in moves if isinstance(move, Form) and Counter(picked) <= Counter(spots_of(move))]
    return [Choice(verb.key, "Best three", max(forms, key=lambda form: worth(form.cards)))] if forms else []


def _how_to_pick(key: str) -> str:
    return "Pick by the yellow key, or with the arrows and Enter."


def keys_for(view: View, spots: Sequence[Spot]) -> dict[Spot, str]:
    in_hand = places.hand_keys(view)
    keys = {
        spot: in_hand[spot.what] for spot in spots if spot.place == "hand" and isinstance(spot.what, Card)
    }
    free = iter(
        sorted((key for key in _OTHER_KEYS if key not in keys.values()), key=[*in_hand.values()].count)
    )
    return {spot: keys.get(spot) or next(free) for spot in spots}


async def ask_offer(asker: Asker, offer: Offer[T]) -> Spot | T:
    """A spot is picked by its key, by a click, or by the arrows and Enter."""
    at: _Point | None = None
    while isinstance(answer := await asker.ask(partial(_step, offer, at)), _Point):
        at = answer
    return answer


class _Point(NamedTuple):
    spot: Spot


def _step(offer: Offer[T], at: _Point | None, scene: Tableau) -> Step[Spot | _Point | T]:
    keys, prompt = offer.marks.keys, offer.prompt
    spots, pointed = list(keys), at.spot if at else offer.marks.pointed
    choices: list[Choice[Spot | _Point | T]] = []
    for spot, key in keys.items():
        label = _label(spot, scene)
        in_scene = spot.place != "alone"
        choices.append(Choice(key, label * offer.listed, spot, in_scene, label, offer.final))
    if spots:
        before, after = (spots.index(pointed) - 1, spots.index(pointed) + 1) if pointed else (-1, 0)
        choices += [Choice(key, "", _Point(spots[before])) for key in (LEFT, UP)]
        choices += [Choice(key, "", _Point(spots[after % len(spots)])) for key in (RIGHT, DOWN)]
    if at:
        choices.append(Choice(ENTER, "", at.spot, final=offer.final))
        enter = f"Enter: {_label(at.spot, scene)}"
        prompt = f"{prompt} {enter}" if len(prompt) + len(enter) < WIDTH - 3 else enter
    scene = scene._replace(marks=offer.marks._replace(pointed=pointed))
    legend = ((_span(keys), "or arrows"),) if offer.listed else ()
    help = f"dallas#{offer.help}"
    return Step(
        scene, prompt, [*choices, *offer.choices], legend, help, offer.why_not, scene.areas, your_turn=True
    )


def in_screen_order(view: View, spots: Sequence[Spot]) -> list[Spot]:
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
    keys = sorted(
        (key for spot, key in offered.items() if spot.place != "alone"),
        key=(places.HAND_KEYS + _OTHER_KEYS).index,
    )
    digits = [key for key in keys if key in "123456789"]
    if len(digits) > 2 and "".join(digits) in places.HAND_KEYS:
        keys[: len(digits)] = [f"{digits[0]}-{digits[-1]}"]
    return " ".join(keys if len(keys) <= 10 else [*keys[:9], "..."])


def _label(spot: Spot, scene: Tableau) -> str:
    if isinstance(spot.what, Card):
        return spot.what.label
    investment = scene.view.investment(spot.what)
    if investment is None:
        return "Keep it apart"
    return f"{whose(scene.view, shortened(scene.names), investment.owner)} {named(investment)}"
