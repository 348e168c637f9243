"""Dallas's score tables: points for beating the bots, by their strength."""

from datetime import date
from typing import TYPE_CHECKING

from ansi import colours
from door.rankings.scoring import MONEY, Column, Contest, Plaque, Scoring, add_up
from door.store.careers import Career
from door.store.scores import Row
from door.store.standings import SoloTerms
from door.text import plural
from engine.dallas import ladder
from engine.money import dollars

if TYPE_CHECKING:
    from door.store.games import Game

TARGETS = (5_000_000, 10_000_000, 20_000_000)  # the last is the usual one
TITLES = {
    "tenderfoot": "Roustabout",
    "greenhorn": "Roughneck",
    "spender": "Motorman",
    "yardstick": "Derrickhand",
    "sooner": "Driller",
    "rustler": "Toolpusher",
    "gambler": "Landman",
    "miser": "Operator",
    "wildcatter": "Magnate",
    "tycoon": "Oil Baron",
}


def points(terms: SoloTerms, won: bool) -> int:
    """A shorter game's are in proportion. A loss costs one, if a win would have earned any."""
    whole = sum(ladder.RUNGS[bot].points for bot in terms.bots)
    prize = whole * (terms.target or TARGETS[-1]) // TARGETS[-1]
    return prize if won else -min(prize, 1)


def _daily_terms(day: date) -> SoloTerms:
    """From the ladder's foot on Monday to the highest rung that does not search on Sunday."""
    rungs = [rung for rung in ladder.LADDER if not rung.searches]
    bot = rungs[round(day.weekday() * (len(rungs) - 1) / 6)].bot
    return SoloTerms((bot, bot), 10_000_000)


def _plaque(career: Career) -> Plaque:
    facts = [
        ("Won and lost", f"{career.wins} - {career.games - career.wins}"),
        ("Wins in a row", f"{career.streak} (best {career.best_streak})"),
        ("Best game", "-" if career.best_money is None else dollars(career.best_money)),
    ]
    return Plaque("points", str(career.points), facts)


def _daily_facts(game: "Game", row: Row | None) -> list[str]:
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
            note="Points go by the opponents' rungs and the game's length. A loss costs 1.",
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
    daily_terms=_daily_terms,
    points=points,
    titles=TITLES,
    bot_names=ladder.names,
)
