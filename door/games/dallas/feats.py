"""What was remarkable in a finished game of Dallas. `stories.py` has the words."""

from collections.abc import Collection, Iterator
from itertools import accumulate

from door.games.dallas.stories import CLOSE_FINISH, COMEBACK, ROBBED, THEFT
from door.store.feats import Feat
from engine.dallas.game import Game
from engine.dallas.view import WATCHER

_LEAST_THEFT = 3_000_000
_CLOSE = 500_000


def feats(
    game: Game, callers: Collection[int], bots: Collection[int], covered: Collection[int]
) -> Iterator[Feat]:
    """`callers` are the seats that they played to the end; `covered` the rounds, from 0, with a stand-in."""
    if game.winner is None:
        return
    yield from _theft(game, callers, bots, covered)
    if game.winner in callers:
        yield from _finish(game, game.winner)


def _theft(
    game: Game, callers: Collection[int], bots: Collection[int], covered: Collection[int]
) -> Iterator[Feat]:
    """The greatest by a caller or, failing that, the greatest from one."""
    found = []
    for number, round in enumerate(game.rounds):
        for played in () if number in covered else round.view(WATCHER).history:
            if not (stolen := played.stolen) or stolen.worth < _LEAST_THEFT:
                continue
            facts: dict[str, int | str] = {
                "worth": stolen.worth,
                "goods": stolen.kind.label,
                "round": number + 1,
            }
            weight = 30 + stolen.worth // 200_000
            if played.seat in callers:
                found.append(Feat(THEFT.key, played.seat, weight, facts, stolen.owner))
            elif played.seat in bots and stolen.owner in callers:
                found.append(Feat(ROBBED.key, played.seat, weight - 20, facts, stolen.owner))
    if found:
        yield max(found, key=lambda feat: (feat.kind == THEFT.key, feat.facts["worth"]))


def _finish(game: Game, winner: int) -> Iterator[Feat]:
    others = [seat for seat in range(game.players) if seat != winner]
    running = [[*accumulate(row[seat] for row in game.scores)] for seat in range(game.players)]
    behind, round, leader = max(
        (total - running[winner][at], at + 1, seat)
        for seat in others
        for at, total in enumerate(running[seat])
    )
    if behind >= game.target * 0.3:
        weight = min(40 + 40 * behind // game.target, 85)
        yield Feat(COMEBACK.key, winner, weight, {"behind": behind, "round": round}, leader)
    money, second = game.totals[winner], max(others, key=game.totals.__getitem__)
    if (margin := money - game.totals[second]) <= _CLOSE and len(game.rounds) > 1:
        facts = {"margin": margin, "money": money, "rounds": len(game.rounds)}
        yield Feat(CLOSE_FINISH.key, winner, 64 - margin // 50_000, facts, second)
