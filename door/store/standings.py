"""Booking results, and keeping each player's line in each table up to date with them.

`results` is the ledger. `standings` is worked out from it, one result at a time, so that a table is
read straight off an index, and so that it can always be worked out again.
"""

from datetime import date
from sqlite3 import Connection
from typing import Literal, NamedTuple

from engine.dallas.ladder import RUNGS

GameName = Literal["demented", "dallas"]
Contest = Literal["money", "accuracy", "points", "daily-demented", "daily-dallas"]

ALL_TIME = "all"
DAILY: dict[GameName, Contest] = {"demented": "daily-demented", "dallas": "daily-dallas"}
BY_BEST_GAME: tuple[Contest, ...] = ("money", "accuracy")
_UNMEASURED = -(10**9)  # below any accuracy


class Booking(NamedTuple):
    """A result as it counts. A pending one is a daily try in play: it counts once its day is over."""

    player: int
    game: GameName
    daily: str | None
    day: str
    money: int
    won: bool
    points: int
    given_up_melds: float | None
    pending: bool

    @property
    def contests(self) -> tuple[Contest, ...]:
        """The tables that it counts in, the main one first."""
        if self.daily:
            return (DAILY[self.game],)
        if self.game == "dallas":
            return ("points",)
        return ("money",) if self.given_up_melds is None else ("money", "accuracy")

    def beats(self, marks: dict[Contest, int]) -> tuple[Contest, ...]:
        """The contests in which it passes a mark. Where none is set, there is nothing to beat."""
        return tuple(
            each for each in self.contests if each in marks and _alone(each, self).score > marks[each]
        )


class _Standing(NamedTuple):
    """Tables sort by score and then tiebreak, highest first. The fields after `pending` are for show."""

    score: int
    tiebreak: int
    since: str
    pending: bool
    games: int
    wins: int
    points: int
    money: int
    given_up_melds: float | None


_BOOKINGS = """SELECT player, game, daily, day, money, results.won, points, results.given_up_melds, pending
               FROM seats JOIN results USING (game_id, seat) JOIN games ON games.id = game_id"""


def book(
    db: Connection,
    game_id: int,
    day: date,
    money: int,
    *,
    won: bool = False,
    given_up_melds: float | None = None,
    pending: bool = False,
) -> Booking:
    """Enter a game's result. Only a pending one can be replaced: the ledger refuses any other twice."""
    if given_up_melds is not None:
        given_up_melds = abs(round(given_up_melds, 3))  # as shown, so that what looks like a tie is one
    db.execute("DELETE FROM results WHERE game_id = ? AND pending", (game_id,))
    db.execute(
        """INSERT INTO results (game_id, day, money, won, points, given_up_melds, pending)
           VALUES (?, ?, ?, ?, ?, ?, ?)""",
        (game_id, day.isoformat(), money, won, _points(db, game_id, won), given_up_melds, pending),
    )
    booking = Booking(*db.execute(f"{_BOOKINGS} WHERE game_id = ?", (game_id,)).fetchone())
    _count(db, booking)
    return booking


def _points(db: Connection, game_id: int, won: bool) -> int:
    """A win earns those of each opponent, and a loss costs 1. The Daily Deal has a table of its own."""
    bots = db.execute(
        "SELECT bot FROM seats JOIN games ON id = game_id WHERE id = ? AND bot IS NOT NULL AND daily IS NULL",
        (game_id,),
    ).fetchall()
    return sum(RUNGS[bot].points for (bot,) in bots) if won else -bool(bots)


def withdraw_try(db: Connection, player: int, game_id: int, game: GameName, day: date) -> None:
    """Take a daily try off its table."""
    db.execute("DELETE FROM results WHERE game_id = ?", (game_id,))
    db.execute(
        "DELETE FROM standings WHERE player = ? AND contest = ? AND period = ?",
        (player, DAILY[game], day.isoformat()),
    )


def bookings(db: Connection, player: int) -> list[Booking]:
    """A player's results, oldest first."""
    rows = db.execute(f"{_BOOKINGS} WHERE player = ? ORDER BY day, pending, results.id", (player,))
    return [Booking(*row) for row in rows]


def marks(db: Connection, player: int) -> tuple[dict[Contest, int], dict[Contest, int]]:
    """The all-time scores that one game can beat: the player's own, and anyone's."""
    best = "SELECT contest, score FROM standings WHERE contest = ? AND period = ?"
    own: dict[Contest, int] = {}
    anyone: dict[Contest, int] = {}
    for contest in BY_BEST_GAME:
        own.update(db.execute(f"{best} AND player = ?", (contest, ALL_TIME, player)))
        anyone.update(db.execute(f"{best} ORDER BY score DESC LIMIT 1", (contest, ALL_TIME)))
    return own, anyone


def rebuild(db: Connection, player: int) -> None:
    """Work a player's standings out afresh. A banned player has none."""
    db.execute("DELETE FROM standings WHERE player = ?", (player,))
    if db.execute("SELECT 1 FROM players WHERE id = ? AND NOT banned", (player,)).fetchone():
        for booking in bookings(db, player):
            _count(db, booking)


def _count(db: Connection, booking: Booking) -> None:
    periods = (booking.daily,) if booking.daily else (booking.day, booking.day[:7], ALL_TIME)
    for contest in booking.contests:
        alone = _alone(contest, booking)
        for period in periods:
            where = (booking.player, contest, period)
            old = db.execute(
                """SELECT score, tiebreak, since, pending, games, wins, points, money, given_up_melds
                   FROM standings WHERE player = ? AND contest = ? AND period = ? AND NOT pending""",
                where,
            ).fetchone()
            new = _together(contest, _Standing(*old), alone) if old else alone
            db.execute("REPLACE INTO standings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", (*where, *new))


def _alone(contest: Contest, booking: Booking) -> _Standing:
    """The standing of a player who has only this result."""
    money, given_up_melds = booking.money, booking.given_up_melds
    accuracy = _UNMEASURED if given_up_melds is None else -round(given_up_melds * 1000)
    score, tiebreak = {
        "money": (money, 0),
        "accuracy": (accuracy, 1),
        "points": (booking.points, 0),
        "daily-demented": (money, accuracy),
        "daily-dallas": (int(booking.won), money),
    }[contest]
    return _Standing(
        score, tiebreak, booking.day, booking.pending, 1, booking.won, booking.points, money, given_up_melds
    )


def _together(contest: Contest, old: _Standing, new: _Standing) -> _Standing:
    games = old.games + 1
    if contest == "points":
        points = old.points + new.points
        return new._replace(score=points, points=points, games=games, wins=old.wins + new.wins)
    if contest == "accuracy" and new.score == old.score:
        return old._replace(tiebreak=games, games=games)
    best = new if new.score > old.score else old
    # Accuracy counts only the games at the best figure, since that is what breaks its ties.
    return best if contest == "accuracy" else best._replace(games=games)
