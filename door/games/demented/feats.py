"""What was remarkable in a finished game of Demented Dealer. `stories.py` has the words."""

from collections.abc import Iterator

from door.games.demented.stories import MILLION, MILLIONS, NEAR_MISS
from door.store.feats import Feat
from engine.demented.rules import BOXES, PAIRS, STAKES, Game

_SPOKEN = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}


def feats(game: Game, seat: int) -> Iterator[Feat]:
    if game.quit or not game.over:
        return
    last, money = game.rounds[-1], game.totals[0]
    blue, box = last.deal.blue, BOXES.index(last.moves[-1])
    if len(last.melds) > 1:
        yield Feat(MILLIONS.key, seat, 18 + 20 * len(last.melds), {"melds": len(last.melds), "money": money})
    elif last.melds:
        facts: dict[str, int | str] = {"rank": _spoken(blue[last.melds[0]]), "money": money}
        yield Feat(MILLION.key, seat, 26 + 8 * money // STAKES[-1], facts)
    else:
        # The blue cards whose other green box already matched.
        wanted = [
            blue[at]
            for at, pair in enumerate(PAIRS)
            if box in pair and last.green[sum(pair) - box] == blue[at]
        ]
        if len(wanted) == 1:
            facts = {"wanted": _spoken(wanted[0]), "came": _spoken(last.deal.cards[-1])}
            yield Feat(NEAR_MISS.key, seat, 34, facts)


def _spoken(rank: str) -> str:
    return _SPOKEN.get(rank, rank)
