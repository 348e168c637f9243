"""The coach's figures, in a player's words: hints, a round's verdict, and the worst placement."""

from collections.abc import Mapping, Sequence

from door.games.demented.boxes import Note
from door.games.demented.field import Caption, Field
from door.games.demented.grades import GRADES, grade
from door.ui import theme
from engine.demented.coach import Review, Slip
from engine.demented.rules import BOXES, PAIRS, STAKES, Game, Round, View, open_pairs
from engine.money import dollars, short_dollars

_WORTH_A_WORD = GRADES[1].below  # a smaller slip would not cost a round its A
_SOUND = GRADES[2].below


def best_boxes(worths: Mapping[str, float]) -> list[str]:
    best = max(worths.values())
    return [box for box, worth in worths.items() if worth == best]


def hint_notes(worths: Mapping[str, float], stake: int) -> dict[str, Note]:
    best = best_boxes(worths)
    return {
        box: Note("best" if box in best else "", _about(w * stake), box in best) for box, w in worths.items()
    }


def hint_prompt(worths: Mapping[str, float], view: View) -> str:
    best = best_boxes(worths)
    boxes = "any box" if len(best) == len(worths) > 1 else f"box {theme.listed(best, 'or')}"
    return (
        f"Best for the {view.red}: {boxes}. The round then averages {_about(worths[best[0]] * view.stake)}."
    )


def _about(amount: float) -> str:
    return short_dollars(round(float(f"{amount:.3g}")))


def verdict(view: View, review: Review) -> Caption:
    melds, mark = len(view.melds), grade(review.given_up, 1)
    made = f"{theme.plural(melds, 'meld')}, {dollars(view.winnings[-1])}" if melds else "no meld"
    lines = [f"*Round {view.number}: {made}.*", f"Grade *{mark}*."]
    return Caption((*lines, luck_or_skill(melds, review.perfect_melds, review.given_up)), mark.letter)


def luck_or_skill(melds: int, perfect: int, given_up: float) -> str:
    """`perfect` is what the coach made of the same cards, without seeing ahead."""
    sound = given_up < _SOUND
    if melds > perfect:
        return f"Luck: the best play makes {perfect or 'none'} of these cards."
    if melds < perfect:
        cause = "Hard luck: a close call cost you" if sound else "Not bad luck: your placing cost you"
        return f"{cause} {theme.plural(perfect - melds, 'meld')}."
    if not melds:
        return f"{'Bad luck' if sound else 'No harm done'}: the best play makes none either."
    if sound:
        return "Skill: you made all that the best play makes."
    return "Luck: you slipped, but best play makes no more."


def game_in_a_sentence(won: int, perfect: int) -> str:
    if won > perfect:
        return f"Luck was with you: the best play makes only {dollars(perfect)} of these cards."
    if won < perfect:
        return f"Better placing was worth {dollars(perfect - won)} more with these cards."
    if not won:
        return "The cards were against you: the best play wins nothing with them either."
    return "You won all that the best play wins with these cards: the rest was luck."


def worst(reviews: Sequence[Review], first: int = 1) -> tuple[int, Slip] | None:
    """The costliest placement in these rounds, with its round's number, unless it is too small to mention."""
    slips = [(number, r.costliest) for number, r in enumerate(reviews, first) if r.costliest]
    found = max(slips, key=lambda each: each[1].cost, default=None)
    return found if found and found[1].cost >= _WORTH_A_WORD else None


def replayed(field: Field, rounds: Sequence[Round], number: int, slip: Slip) -> Field:
    """The field as it was before a slip, with the box chosen and the better one marked."""
    game, played = Game(), rounds[number - 1]
    game.rounds = [*rounds[: number - 1], Round(played.deal)]
    for move in played.moves[: slip.turn - 1]:
        game.play(move)
    view = game.view()
    notes = {slip.box: Note("", "yours"), slip.better: Note("", "BETTER", lit=True)}
    lines = [
        f"*You put this {slip.card} in box {slip.box}.*",
        f"Box {slip.better} {_why(view, slip)}.",
        f"On average that is worth *{_about(slip.cost * STAKES[number - 1])}* more.",
    ]
    return Field(view, field.title, field.style, notes, caption=Caption(tuple(lines), card=slip.card))


def _why(view: View, slip: Slip) -> str:
    def through(box: str) -> list[int]:
        return [i for i in open_pairs(view.blue, view.green) if BOXES.index(box) in PAIRS[i]]

    helped = [i for i in through(slip.better) if view.blue[i] == slip.card]
    if any(view.green[box] for i in helped for box in PAIRS[i]):
        return "makes a meld"
    if helped:
        return f"starts a meld with the blue {slip.card}"
    return "spoils less" if through(slip.better) else "spoils nothing: no meld can use it"
