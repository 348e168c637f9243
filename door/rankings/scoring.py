"""How a game is scored and ranked. Each game describes that once, and the rest works from the description."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date
from typing import TYPE_CHECKING, NamedTuple

from door.store import weeks
from door.store.careers import Career
from door.store.scores import Row
from door.store.standings import Booking, SoloTerms, Span, Standing
from door.text import plural
from engine.money import dollars

if TYPE_CHECKING:
    from door.store.games import Game

EVERY_SPAN: tuple[Span, ...] = ("day", "month", "season", "all")


class Column(NamedTuple):
    heading: str
    field: str  # of Row
    show: Callable[[Row], str]
    json_name: str | None = None  # if it is not the field's
    badge: Callable[[Row], str] = lambda row: ""  # before the figure, on screens and in bulletins


MONEY = Column("Money", "money", lambda row: dollars(row.money))
GAMES = Column("Games", "games", lambda row: str(row.games))


def keep_best(old: Standing, new: Standing) -> Standing:
    """A player stands by their best game."""
    best = new if new.score > old.score else old
    return best._replace(games=old.games + new.games)


def add_up(old: Standing, new: Standing) -> Standing:
    """A player stands by the sum of their games."""
    return new._replace(
        score=old.score + new.score,
        points=old.points + new.points,
        games=old.games + new.games,
        wins=old.wins + new.wins,
    )


class Contest(NamedTuple):
    """One score table, kept for each of its spans. By default, players rank by their best game's money."""

    key: str  # stored and printed in JSON, so it never changes
    title: str
    tab: str
    note: str  # under its table
    bulletin: str  # the file's name, less its ending
    columns: tuple[Column, ...] = (MONEY, GAMES)  # up to three, after the place and the name
    spans: tuple[Span, ...] = EVERY_SPAN
    # A result's score and tiebreak, higher first; None if it does not count here.
    rank: Callable[[Booking], tuple[int, int] | None] = lambda result: (result.money, 0)
    add: Callable[[Standing, Standing], Standing] = keep_best  # an earlier standing and a later
    feat: Callable[[Row], str] = MONEY.show  # the figure that a row won with
    honoured: Callable[[Row], bool] = lambda row: row.money > 0  # heading a table with nothing is no honour
    newsworthy: Callable[[Row], bool] = lambda row: True

    @property
    def has_records(self) -> bool:
        """Whether a single game can top it for all time."""
        return "all" in self.spans and self.add is not add_up


# store/weeks.py works its standings out, from every game's Daily.
WEEK = Contest(
    key=weeks.CONTEST,
    title="The Week",
    tab="The Week",
    note="Up to 6 points a Daily. Your best five days count; fewer slips break a tie.",
    bulletin="dd-week",
    columns=(
        Column("Points", "points", lambda row: str(row.points)),
        Column("Days", "games", lambda row: str(row.games), "days"),
        Column("Slips", "inaccuracy", lambda row: "-" if row.inaccuracy is None else f"{row.inaccuracy:.3f}"),
    ),
    spans=("week",),
    feat=lambda row: plural(row.points, "point"),
    honoured=lambda row: True,
)


class Plaque(NamedTuple):
    """A career in one game, on the player's own page."""

    subject: str
    figure: str  # in large lettering
    facts: Sequence[tuple[str, str]]  # up to four


class Scoring(NamedTuple):
    key: str  # the game's
    title: str
    hue: int
    contests: tuple[Contest, ...]  # for ranked games, the main one first
    daily: Contest
    plaque: Callable[[Career], Plaque]
    # A finished Daily try, and its row if it is ranked, in a few facts that give away no card.
    daily_facts: Callable[["Game", Row | None], list[str]] = lambda game, row: [dollars(game.score)]
    daily_terms: Callable[[date], SoloTerms] = lambda day: SoloTerms()
    # For a Daily played to its end, by its place and inaccuracy: 1 to 5.
    week_points: Callable[[int, float | None], int] = lambda place, inaccuracy: {1: 5, 2: 3}.get(place, 1)
    points: Callable[[SoloTerms, bool], int] = lambda terms, won: 0
    titles: Mapping[str, str] = {}  # by the bot to beat, lowest first
    bot_names: Callable[[Sequence[str]], Sequence[str]] = lambda bots: bots

    def __hash__(self) -> int:
        return hash(self.key)


class Scorebook:
    """Every game's scoring. The store books results by it."""

    def __init__(self, games: Iterable[Scoring]) -> None:
        self.games = {game.key: game for game in games}
        self.ranked = [contest for game in self.games.values() for contest in game.contests]
        self.dailies = [game.daily for game in self.games.values()]
        self.contests = {contest.key: contest for contest in (*self.ranked, *self.dailies, WEEK)}

    def contests_of(self, game: str, *, daily: bool) -> Sequence[Contest]:
        return [self.games[game].daily] if daily else self.games[game].contests

    def points(self, game: str, terms: SoloTerms, won: bool) -> int:
        return self.games[game].points(terms, won)

    def daily_terms(self, game: str, day: date) -> SoloTerms:
        return self.games[game].daily_terms(day)

    def week_points(self, game: str, place: int, inaccuracy: float | None) -> int:
        return self.games[game].week_points(place, inaccuracy)
