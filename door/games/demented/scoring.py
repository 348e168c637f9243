"""Demented Dealer's score tables: the best game's money, and how well it was played."""

from typing import TYPE_CHECKING

from ansi import colours
from door.games.demented.grades import grade
from door.rankings.scoring import GAMES, MONEY, Column, Contest, Plaque, Scoring
from door.store.careers import Career
from door.store.scores import Row
from door.store.standings import Booking, Standing
from door.text import plural
from engine.money import dollars, short_dollars

if TYPE_CHECKING:
    from door.store.games import Game

_UNMEASURED = -(10**9)  # below any accuracy
_WEEK_POINTS = {"A+": 5, "A": 5, "B": 4, "C": 3, "D": 2, "F": 1}


def headline_dollars(amount: int) -> str:
    """Short enough for large lettering: $611K, $2.9M."""
    return short_dollars(amount if amount < 1_000_000 else amount - amount % 100_000)


def _accuracy(result: Booking) -> int:
    """A game's inaccuracy is the expected melds that it gave up, and is measured if all its rounds were."""
    return _UNMEASURED if result.inaccuracy is None else -round(result.inaccuracy * 1000)


def _most_accurate(old: Standing, new: Standing) -> Standing:
    """Only the games at the best figure count, since their number breaks a tie."""
    if new.score == old.score:
        return old._replace(tiebreak=old.games + new.games, games=old.games + new.games)
    return new if new.score > old.score else old


def _plaque(career: Career) -> Plaque:
    facts = [
        ("Best grade", "-" if career.inaccuracy is None else str(grade(career.inaccuracy))),
        ("Ranked games", str(career.games)),
    ]
    return Plaque("best game", headline_dollars(career.best_money or 0), facts)


def _daily_facts(game: "Game", row: Row | None) -> list[str]:
    """Totals only: which rounds paid would tell a reader where to take care."""
    facts = [dollars(game.score), plural(game.tally or 0, "meld")]
    if row and row.inaccuracy is not None:
        facts.append(f"grade {grade(row.inaccuracy)}")
    return facts


_MELDS_LOST = Column(
    "Melds lost",
    "inaccuracy",
    lambda row: "-" if row.inaccuracy is None else f"{row.inaccuracy:.3f}",
    json_name="given_up_melds",
    badge=lambda row: "" if row.inaccuracy is None else f"{grade(row.inaccuracy).letter:<2} ",
)

SCORING = Scoring(
    key="demented",
    title="Demented Dealer",
    hue=colours.MAGENTA,
    contests=(
        Contest(
            key="money",
            title="Demented Dealer",
            tab="Demented",
            note="Each player's best game.",
            bulletin="dd-demented",
            columns=(MONEY._replace(heading="Best game"), GAMES),
        ),
        Contest(
            key="accuracy",
            title="Demented Dealer accuracy",
            tab="Grades",
            note="The best-played full game: the fewest melds that its slips cost, on average.",
            bulletin="dd-accuracy",
            columns=(_MELDS_LOST, GAMES._replace(heading="Times")),
            rank=lambda result: None if result.inaccuracy is None else (_accuracy(result), 1),
            add=_most_accurate,
            feat=lambda row: f"grade {grade(row.inaccuracy or 0).letter}, {_MELDS_LOST.show(row)}",
            honoured=lambda row: True,
            newsworthy=lambda row: grade(row.inaccuracy or 0).creditable,
        ),
    ),
    daily=Contest(
        key="daily-demented",
        title="Daily Demented Dealer",
        tab="Daily Demented",
        note="Today's cards: money first, then accuracy.",
        bulletin="dd-daily",
        columns=(MONEY, _MELDS_LOST),
        spans=("day",),
        rank=lambda result: (result.money, _accuracy(result)),
    ),
    plaque=_plaque,
    daily_facts=_daily_facts,
    week_points=lambda place, inaccuracy: 1 if inaccuracy is None else _WEEK_POINTS[grade(inaccuracy).letter],
)
