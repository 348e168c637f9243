"""Dallas's score tables: points for beating the bots, by their strength."""

from collections.abc import Sequence

from ansi import colours
from door.rankings.scoring import MONEY, Column, Contest, Plaque, Scoring, add_up
from door.store.careers import Career
from door.store.games import Game
from door.store.scores import Row
from door.ui.theme import plural
from engine.dallas import ladder
from engine.money import dollars


def _points(bots: Sequence[str], won: bool) -> int:
    return sum(ladder.RUNGS[bot].points for bot in bots) if won else -1


def _plaque(career: Career) -> Plaque:
    facts = [
        ("Points", str(career.points)),
        ("Won and lost", f"{career.wins} - {career.games - career.wins}"),
        ("Wins in a row", f"{career.streak} (best {career.best_streak})"),
        ("Best game", "-" if career.best_money is None else dollars(career.best_money)),
    ]
    return Plaque("points", str(career.points), facts)


def _daily_facts(game: Game, row: Row | None) -> list[str]:
    return [f"{'Won' if game.won else 'Lost'} in {plural(game.round, 'round')}", dollars(game.score)]


SCORING = Scoring(
    key="dallas",
    title="Dallas",
    hue=colours.RED,
    contests=(
        Contest(
            key="points",
            title="Dallas",
            tab="Dallas",
            note="A win earns points for each opponent, by strength. A loss costs 1.",
            bulletin="dd-dallas",
            columns=(
                Column("Points", "points", lambda row: str(row.points)),
                Column("Won", "wins", lambda row: str(row.wins)),
                Column("Lost", "losses", lambda row: str(row.losses)),
            ),
            rank=lambda result: (result.points, 0),
            add=add_up,
            feat=lambda row: plural(row.points, "point"),
            honoured=lambda row: row.points > 0,
        ),
    ),
    daily=Contest(
        key="daily-dallas",
        title="Daily Dallas",
        tab="Daily Dallas",
        note="Today's cards: winners first, then money.",
        bulletin="dd-daily",
        columns=(Column("Result", "wins", lambda row: "won" if row.wins else "lost"), MONEY),
        spans=("day",),
        rank=lambda result: (int(result.won), result.money),
        honoured=lambda row: row.wins > 0,
    ),
    plaque=_plaque,
    daily_facts=_daily_facts,
    points=_points,
    bot_names=ladder.names,
)
