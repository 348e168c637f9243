"""The plans that the tycoon weighs, each from the draw to the end of the turn."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from engine.dallas import legal
from engine.dallas.after import after
from engine.dallas.bots.judgement import discard, discards
from engine.dallas.bots.notebook import Notebook
from engine.dallas.bots.position import COMMODITIES, Position
from engine.dallas.bots.tactics import ALL_IN, CAREFUL, GOING_OUT, Stance, invest
from engine.dallas.bots.wildcatter import choose_stance
from engine.dallas.moves import Buy, Dealing, Discard, Move, Steal
from engine.dallas.view import View

DISCARDS = 4
VENTURES = 10  # starts to a turn by theft or purchase that are weighed in their own right
PURCHASES = 12  # of the hundreds that a long row can offer

_STANCES = (
    CAREFUL,
    CAREFUL._replace(plays_jr=False),
    CAREFUL._replace(buys=False),
    None,
    ALL_IN,
    *(CAREFUL._replace(bold=(kind,)) for kind in COMMODITIES),
)


class Option(NamedTuple):
    moves: list[Move]
    position: Position  # as the moves leave it


class _Opening(NamedTuple):
    moves: tuple[Dealing, ...]
    view: View  # as the moves leave it


def ways_to_finish(view: View, reach: int) -> list[Option]:
    """The wildcatter's plan comes first, and no two leave the same position.

    The rules of thumb miss some ways of going out, so they are also tried after each of the `reach`
    shortest starts to the turn.
    """
    now, *openings = islice(_openings(view), 1 + reach)
    usual = choose_stance(Notebook(view))
    options = [_finished(now, stance) for stance in (usual, *_STANCES)]
    options += _other_discards(view, CAREFUL if usual == GOING_OUT else usual)
    ventures = [it for it in openings if all(isinstance(move, Buy | Steal) for move in it.moves)]
    options += [_finished(opening, CAREFUL) for opening in ventures[:VENTURES]]
    options += _dashes([now, *openings])
    distinct: dict[str, Option] = {}
    for option in (options[0], *filter(_looks_sane, options[1:])):
        distinct.setdefault(signature(option.position, view.seat), option)
    return list(distinct.values())


def way_out(view: View, reach: int) -> Option | None:
    """The first way found to end the round this turn, whatever it scores."""
    return next(_dashes(islice(_openings(view), 1 + reach)), None)


def _dashes(openings: Iterable[_Opening]) -> Iterator[Option]:
    options = (_finished(opening, GOING_OUT) for opening in openings)
    return (option for option in options if option.position.over)


def _dealt(view: View, stance: Stance | None) -> Notebook:
    position = Notebook(view)
    if stance:
        invest(position, stance)
    return position


def _finished(opening: _Opening, stance: Stance | None) -> Option:
    position = _dealt(opening.view, stance)
    discard(position)
    return Option([*opening.moves, *position.moves], position)


def _other_discards(view: View, stance: Stance | None) -> Iterator[Option]:
    for _, card in sorted(set(discards(_dealt(view, stance))))[1 : 1 + DISCARDS]:
        position = _dealt(view, stance)
        position.end_turn(card)
        yield Option(position.moves, position)


def _openings(now: View) -> Iterator[_Opening]:
    """Breadth first from no move at all, and each position once."""
    queue, seen = [_Opening((), now)], set()
    yield queue[0]
    for start in queue:
        for move in _choices(start.view):
            view = after(start.view, move)
            position = view.hand, view.row, *sorted((it.owner, it.kind, it.worth) for it in view.investments)
            if position not in seen:
                seen.add(position)
                queue.append(_Opening((*start.moves, move), view))
                yield queue[-1]


def _choices(view: View) -> Sequence[Dealing]:
    """The moves that commit to something. Adding a Dallas card does not: it can always wait."""
    return [
        *legal.steals(view),
        *islice(legal.buys(view), PURCHASES),
        *(trade for trade in legal.trades(view) if trade.give != trade.take),
        *legal.forms(view),
        *(add for add in legal.adds(view) if add.card.is_ewing),
    ]


def _looks_sane(option: Option) -> bool:
    """Buying a card only to discard it can be sound, as it burns Cash, but it reads as a blunder."""
    last = option.moves[-1]
    if option.position.over or not isinstance(last, Discard):
        return True
    return not any(isinstance(move, Buy) and move.cards == (last.card,) for move in option.moves)


def signature(position: Position, seat: int) -> str:
    """Equal for positions that are as good as the same."""
    if position.over:
        return repr(position.scores())
    stakes = sorted((it.owner, it.kind, it.worth, it.open, it.protected, it.grows) for it in position.stakes)
    return repr((position.hands[seat].piles, position.hands[seat].ewing, position.row, stakes))
