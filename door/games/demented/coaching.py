"""The coach's figures, in a player's words: hints, a round's verdict, and the worst placement."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from door.games.demented.boxes import Note
from door.games.demented.field import Caption, Field
from door.games.demented.grades import GRADES, grade
from door.text import listed, plural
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
    boxes = "any box" if len(best) == len(worths) > 1 else f"box {listed(best, 'or')}"
    return (
        f"Best for the {view.red}: {boxes}. The round then averages {_about(worths[best[0]] * view.stake)}."
    )


def _about(amount: float) -> str:
    return short_dollars(round(float(f"{amount:.3g}")))


def verdict(view: View, review: Review) -> Caption:
    melds, mark = len(view.melds), grade(review.given_up, 1)
    made = f"{plural(melds, 'meld')}, {dollars(view.winnings[-1])}" if melds else "no meld"
    lines = [f"*Round {view.number}: {made}.*", f"Grade *{mark}*."]
    return Caption((*lines, luck_or_skill(melds, review.perfect_melds, review.given_up)), mark.letter)


def luck_or_skill(melds: int, perfect: int, given_up: float) -> str:
    """`perfect` is what the coach made of the same cards, without seeing ahead."""
    sound = given_up < _SOUND
    if melds > perfect:
        return f"Luck: the best play makes {perfect or 'none'} of these cards."
    if melds < perfect:
        cause = "Hard luck: a close call cost you" if sound else "Not bad luck: your placing cost you"
        return f"{cause} {plural(perfect - melds, 'meld')}."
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
    """The placement that cost most dollars, with its round's number, unless all are too small to mention."""
    slips = [(number, r.costliest) for number, r in enumerate(reviews, first) if r.costliest]
    if not any(slip.cost >= _WORTH_A_WORD for _, slip in slips):
        return None
    return max(slips, key=lambda each: each[1].cost * STAKES[each[0] - 1])


def replayed(field: Field, rounds: Sequence[Round], number: int, slip: Slip) -> Field:
    """The field as it was before a slip, with the box chosen and the better one marked."""
    game, played = Game(), rounds[number - 1]
    game.rounds = [*rounds[: number - 1], Round(played.deal)]
    for move in played.moves[: slip.turn - 1]:
        game.play(move)
    view = game.view()
    notes = {slip.box: Note("", "yours"), slip.better: Note("", "BETTER", lit=True)}
    yours, better = reasons(view, slip)
    lines = [
        f"*Your box {slip.box}* {yours}.",
        f"*Box {slip.better}* {better}.",
        f"On average that wins *{_about(slip.cost * STAKES[number - 1])}* more.",
    ]
    return Field(view, field.title, field.style, notes, caption=Caption(tuple(lines), card=slip.card))


class _Effect(NamedTuple):
    """Of a card in a box. Each meld is known by its blue card."""

    made: list[str]
    started: list[str]
    spoiled: list[str]
    half_made: int  # of those spoiled
    spare: int  # the empty boxes that no meld then needs
    ranks: int  # that a meld then waits for


def reasons(view: View, slip: Slip) -> tuple[str, str]:
    """What the card does in the box chosen and in the better one, and why, if that is not plain."""
    yours, better = _effect(view, slip.card, slip.box), _effect(view, slip.card, slip.better)
    gains = len(better.made) + len(better.started) > len(yours.made) + len(yours.started)
    saves = len(better.spoiled) < len(yours.spoiled) or better.half_made < yours.half_made
    if len(better.made) > len(yours.made) or gains or saves:
        why = ""
    elif better.spare > yours.spare:
        why = ", and leaves more room for misses"
    elif better.ranks > yours.ranks:
        why = ", and more ranks can still win"
    else:
        why = ", and leaves likelier melds"
    return _in_words(yours), _in_words(better) + why


def _effect(view: View, card: str, box: str) -> _Effect:
    at = BOXES.index(box)
    green = [card if i == at else each for i, each in enumerate(view.green)]
    through = [i for i in open_pairs(view.blue, view.green) if at in PAIRS[i]]
    begun = [i for i in through if any(view.green[each] for each in PAIRS[i])]
    hit = [i for i in through if view.blue[i] == card]
    waiting = [i for i in open_pairs(view.blue, green) if not all(green[each] for each in PAIRS[i])]
    needed = {each for i in waiting for each in PAIRS[i]}
    return _Effect(
        made=[card for i in hit if i in begun],
        started=[card for i in hit if i not in begun],
        spoiled=[view.blue[i] for i in through if i not in hit],
        half_made=sum(i not in hit for i in begun),
        spare=sum(each is None and i not in needed for i, each in enumerate(green)),
        ranks=len({view.blue[i] for i in waiting}),
    )


def _in_words(effect: _Effect) -> str:
    def melds(ranks: list[str]) -> str:
        return f"the {ranks[0]} meld" if len(ranks) == 1 else "two melds"

    spoiled = melds(effect.spoiled) if effect.spoiled else "nothing"
    if effect.half_made:
        spoiled = (
            f"the half-made {effect.spoiled[0]} meld"
            if len(effect.spoiled) == 1
            else f"two melds ({effect.half_made} half made)"
        )
    deeds = [
        f"{verb} {melds(ranks)}"
        for verb, ranks in (("makes", effect.made), ("starts", effect.started))
        if ranks
    ]
    return listed([*deeds, f"spoils {spoiled}"] if effect.spoiled or not deeds else deeds)
