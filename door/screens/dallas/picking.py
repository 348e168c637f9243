"""Asks for a move's cards, a pick at a time. A pick with one choice is not asked."""

from collections.abc import Callable, Sequence

from ansi.frame import WIDTH
from ansi.keys import BACKSPACE, DOWN, ENTER, ESC, LEFT, RIGHT, UP
from door.screens.dallas.ledger import ask_with_ledger
from door.screens.dallas.looks import Spot, describe
from door.screens.dallas.narrowing import FROM_ROW, Question, narrow
from door.screens.dallas.piles import CURSOR
from door.screens.dallas.table import Table
from door.ui.dialogue import Dialogue
from door.ui.step import Choice, Step
from engine.dallas.cards import Card, worth
from engine.dallas.moves import Move
from engine.money import short_dollars

# Enough for every different card in a hand. Letters that start a move come last, and H, L, Q and U never.
_KEYS = "1234567890CGIJKMNOPRVYZEXWTSFBAD"
_ORDER = {"alone": 0, "investment": 1, "row": 2, "hand": 3}


async def pick_move(
    session: Dialogue,
    table: Table,
    moves: Sequence[Move],
    help: str,
    extras: Sequence[Choice[str]] = (),
    why_not: Callable[[str], str | None] = lambda key: None,
    receipt: str | None = None,
) -> Move | str | None:
    """The move picked, the result of an extra, or None if the player backed out.

    With a `receipt` for the move before, this is the only way on, and there is nothing to back out to.
    """
    picked: list[Spot] = []
    asked: list[int] = []  # how many picks had been made at each question that was answered
    keys: dict[str, dict[Spot, str]] = {}  # a spot keeps its key for as long as its question lasts
    while True:
        outcome = narrow(table.view, moves, picked)
        if not isinstance(outcome, Question):
            return outcome
        question, spots = outcome.words, sorted(outcome.spots, key=_screen_order)
        if len(spots) == 1:
            picked += spots
            continue
        if not keys.get(question, {}).keys() >= set(spots):
            keys[question] = dict(zip(spots, _KEYS, strict=False))
        prompt = _running_total(picked) if question == FROM_ROW else _worded(question, picked, receipt)
        offer = {spot: keys[question][spot] for spot in spots}
        back = [Choice(ESC, "Back", ESC), Choice(BACKSPACE, "", ESC)] * (receipt is None)
        step = Step(table, prompt, [*back, *extras], help=help, why_not=why_not)
        answer = await _ask(session, table._replace(picked=tuple(picked)), step, offer)
        if isinstance(answer, Spot):
            asked.append(len(picked))
            picked.append(answer)
        elif answer != ESC:
            return answer
        elif asked:
            del picked[asked.pop() :]
        else:
            return None


def _screen_order(spot: Spot) -> tuple[int, Card | int]:
    return _ORDER[spot.place], spot.what


def _running_total(picked: Sequence[Spot]) -> str:
    cash, *wares = (spot.what for spot in picked if isinstance(spot.what, Card))
    so_far = worth(wares)
    price, to_go = short_dollars(cash.value), short_dollars(cash.value - so_far)
    return f"{FROM_ROW}: {short_dollars(so_far)} of {price} so far, {to_go} to go."


def _worded(question: str, picked: Sequence[Spot], receipt: str | None) -> str:
    """A question names the card before it, which may have been picked for the player."""
    if picked and isinstance(card := picked[0].what, Card):
        question = question.replace("{}", card.label)
    return f"{receipt} {question}" if receipt and len(receipt) + len(question) < WIDTH - 2 else question


async def _ask(session: Dialogue, table: Table, plain: Step[str], offer: dict[Spot, str]) -> Spot | str:
    """One pick, by its key or by arrows and Enter. `plain` is the step without the spots."""
    spots = list(offer)
    direct = [Choice(key, _label(spot, table), spot, spot.place != "alone") for spot, key in offer.items()]
    legend = ((_span([choice.key for choice in direct if choice.in_scene]), "or arrows"),)

    def why_not(key: str) -> str:
        return (
            plain.why_not and plain.why_not(key)
        ) or "Pick by the yellow key, or with the arrows and Enter."

    at: int | None = None
    while True:
        before, after = (-1, 0) if at is None else (at - 1, at + 1)
        moving: list[Choice[Spot | str | int]] = [
            *(Choice(key, "", before % len(spots)) for key in (LEFT, UP)),
            *(Choice(key, "", after % len(spots)) for key in (RIGHT, DOWN)),
            Choice(ENTER, "", 0 if at is None else spots[at]),
        ]
        marks, prompt = offer, plain.prompt
        if at is not None:
            pointed = f" Enter: {_label(spots[at], table)}"
            fits = len(prompt) + len(pointed) < WIDTH - 2
            marks, prompt = (
                offer | {spots[at]: CURSOR},
                (prompt if fits else prompt.rpartition(". ")[2]) + pointed,
            )
        step = Step(
            table._replace(marks=marks),
            prompt,
            [*direct, *moving, *plain.choices],
            legend,
            plain.help,
            why_not,
        )
        answer = await ask_with_ledger(session, table, step)
        if not isinstance(answer, int):
            return answer
        at = answer


def _span(keys: list[str]) -> str:
    """As in "1-4", or "1-9 0 C G"."""
    digits = [key for key in keys if key in "123456789"]
    run = [f"{digits[0]}-{digits[-1]}"] if len(digits) > 2 and "".join(digits) in _KEYS else digits
    others = keys[len(digits) :]
    return " ".join(run + (others if len(others) <= 4 else [*others[:3], "..."]))


def _label(spot: Spot, table: Table) -> str:
    if isinstance(spot.what, Card):
        return spot.what.label
    investment = table.view.investment(spot.what)
    if investment is None:
        return "Keep it apart"
    whose = "your" if investment.owner == table.view.seat else f"{table.names[investment.owner]}'s"
    return f"{whose} {describe(investment)}"
