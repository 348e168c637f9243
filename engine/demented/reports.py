"""Demented Dealer in words and figures: a record's costliest cards, and how bots did on the same deals."""

from collections.abc import Collection, Sequence
from functools import cache
from statistics import fmean
from typing import NamedTuple

from engine.demented import review
from engine.demented.rules import Game
from engine.demented.solver import solve
from engine.money import dollars
from engine.records import Place, to_record
from engine.reports import Progress, Report, Trial
from engine.simulation import mean_interval, play_demented


class Tally(NamedTuple):
    """Of one bot's game."""

    melds: list[int]  # by round
    money: int


def costliest(game: Game, seat: int, stood_in: Collection[Place], progress: Progress) -> list[Report]:
    return list(map(_turn, review.costliest(game, cache(solve))))


def _turn(slip: review.Misplacement) -> Report:
    view = slip.view
    why = (
        f"Box {slip.better} expects {slip.better_melds:.3f} melds, and box {slip.box} only {slip.melds:.3f}."
    )
    figures: dict[str, object] = {
        "round": view.number,
        "turn": slip.turn,
        "move": slip.turn,
        "view": {"blue": view.blue, "green": view.green, "red": view.red},
        "played": [slip.box],
        "better": [slip.better],
        "why": why,
        "melds": slip.melds,
        "better_melds": slip.better_melds,
        "cost": round(slip.cost, 2),
    }
    boxes = [f"[{card or '':>2}]" for card in view.green]
    lines = [
        f"Round {view.number}, card {slip.turn}: it gave up {dollars(round(slip.cost))} on average",
        *(
            f"  {view.blue[2 * y]:>2} {''.join(boxes[3 * y : 3 * y + 3])} {view.blue[2 * y + 1]}"
            for y in range(3)
        ),
        f"  played  {view.red} in box {slip.box}",
        f"  why     {why}",
    ]
    return Report(figures, lines)


def trial(bots: Sequence[str], seed: str) -> Trial:
    """Each bot plays the same cards, in a game of its own."""
    games = [play_demented(bot, seed) for bot in bots]
    records = {f"-{seat}-{bots[seat]}": to_record(game) for seat, game in enumerate(games)}
    return Trial(
        records, [Tally([len(round.melds) for round in game.rounds], game.totals[0]) for game in games]
    )


def summary(bots: Sequence[str], trials: Sequence[Sequence[Tally]]) -> Report:
    by_bot = list(zip(*trials, strict=True))
    rounds = [[melds for tally in tallies for melds in tally.melds] for tallies in by_bot]
    means, intervals = list(map(fmean, rounds)), list(map(mean_interval, rounds))
    money = [round(fmean(tally.money for tally in tallies)) for tallies in by_bot]
    lines = ["bot      melds a round  95% interval      money a game"]
    for bot, mean, (low, high), won in zip(bots, means, intervals, money, strict=True):
        lines.append(f"{bot:7}  {mean:13.4f}  {low:.4f} to {high:.4f}  {dollars(won):>12}")
    return Report({"melds": means, "intervals": intervals, "money": money}, lines)
