"""Booking results, and keeping each player's line in each table up to date with them.

`results` is the ledger. `standings` and `careers` are worked out from it, one result at a time, so that
a table is read straight off an index, and so that they can always be worked out again.
"""

from collections.abc import Collection, Iterator, Sequence
from datetime import date
from sqlite3 import Connection
from typing import Literal, NamedTuple

from door.store import bouts, careers, seasons
from door.store.careers import Career
from engine.dallas.ladder import RUNGS

GameName = Literal["demented", "dallas"]
Contest = Literal["money", "accuracy", "points", "daily-demented", "daily-dallas"]

ALL_TIME = "all"
GAMES: dict[GameName, str] = {"demented": "Demented Dealer", "dallas": "Dallas"}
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
    season: int | None
    game_id: int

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


_BOOKINGS = """SELECT player, game, daily, day, money, results.won, points, results.given_up_melds, pending,
                      coalesce(season, (SELECT min(id) FROM seasons)), game_id
               FROM seats JOIN results USING (game_id, seat) JOIN games ON games.id = game_id"""
_PUT = "REPLACE INTO standings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"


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
        """INSERT INTO results (game_id, day, money, won, points, given_up_melds, pending, season)
           VALUES (?, ?, ?, ?, ?, ?, ?, (SELECT max(id) FROM seasons))""",
        (game_id, day.isoformat(), money, won, _points(db, game_id, won), given_up_melds, pending),
    )
    booking = Booking(*db.execute(f"{_BOOKINGS} WHERE game_id = ?", (game_id,)).fetchone())
    _count(db, booking)
    if booking.game == "dallas" and not booking.daily:
        bouts.count(db, booking.player, game_id, won)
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
    career = careers.of(db, player, game)
    if day.isoformat() < career.day:
        rebuild(db, player)
    elif day.isoformat() == career.day:
        careers.put(db, player, game, career._replace(open_try=None))


def marks(db: Connection, player: int) -> tuple[dict[Contest, int], dict[Contest, int]]:
    """The all-time scores that one game can beat: the player's own, and anyone's."""
    best = "SELECT contest, score FROM standings WHERE contest = ? AND period = ?"
    own: dict[Contest, int] = {}
    anyone: dict[Contest, int] = {}
    for contest in BY_BEST_GAME:
        own.update(db.execute(f"{best} AND player = ?", (contest, ALL_TIME, player)))
        anyone.update(db.execute(f"{best} ORDER BY score DESC LIMIT 1", (contest, ALL_TIME)))
    return own, anyone


class Recount(NamedTuple):
    """Standings and careers, worked out afresh from the ledger."""

    basis: object  # differs if there is anything new to count
    standings: dict[tuple[Contest, str], _Standing]
    careers: dict[GameName, Career]


def recount(
    db: Connection, players: Sequence[int], without: Collection[int] = (), earlier: Recount | None = None
) -> Recount:
    """These players' results as one player's, less the games that `without` numbers.

    It takes long for a long history. So a command counts before it takes the write lock, and passes that
    as `earlier` once it has it.
    """
    so_far = [careers.of(db, player, game) for player in players for game in GAMES]
    basis = (players, without, so_far, seasons.current(db))
    if earlier and earlier.basis == basis:
        return earlier
    found = Recount(basis, {}, {})
    rows = db.execute(
        f"{_BOOKINGS} WHERE player IN ({', '.join('?' * len(players))}) ORDER BY day, pending, results.id",
        players,
    )
    for booking in map(Booking._make, rows):
        if booking.game_id not in without:
            found.careers[booking.game] = _career_with(found.careers.get(booking.game, Career()), booking)
            for contest, period, alone in _entries(booking):
                old = found.standings.get((contest, period))
                found.standings[contest, period] = _together(contest, old, alone) if old else alone
    return found


def rebuild(db: Connection, player: int, counted: Recount | None = None) -> None:
    """Replace a player's standings and careers. A banned player has no standings."""
    counted = counted or recount(db, [player])
    remove(db, player)
    if db.execute("SELECT 1 FROM players WHERE id = ? AND NOT banned", (player,)).fetchone():
        db.executemany(_PUT, ((player, *key, *standing) for key, standing in counted.standings.items()))
    for game in GAMES:
        careers.put(db, player, game, counted.careers.get(game, Career()))


def remove(db: Connection, player: int) -> None:
    """Take a player off every table."""
    db.execute("DELETE FROM standings WHERE player = ?", (player,))


def _count(db: Connection, booking: Booking) -> None:
    career = careers.of(db, booking.player, booking.game)
    if booking.daily and booking.day < career.day:  # the clock has gone back, to a try that may have counted
        rebuild(db, booking.player)
        return
    careers.put(db, booking.player, booking.game, _career_with(career, booking))
    for contest, period, alone in _entries(booking):
        where = (booking.player, contest, period)
        old = db.execute(
            """SELECT score, tiebreak, since, pending, games, wins, points, money, given_up_melds
               FROM standings WHERE player = ? AND contest = ? AND period = ? AND NOT pending""",
            where,
        ).fetchone()
        db.execute(_PUT, (*where, *(_together(contest, _Standing(*old), alone) if old else alone)))


def _entries(booking: Booking) -> Iterator[tuple[Contest, str, _Standing]]:
    """Each table that it counts in, and what it brings there."""
    periods = [booking.daily] if booking.daily else [booking.day, booking.day[:7], ALL_TIME]
    if booking.season is not None and not booking.daily:
        periods.append(seasons.period(booking.season))
    for contest in booking.contests:
        alone = _alone(contest, booking)
        yield from ((contest, period, alone) for period in periods)


def _career_with(career: Career, booking: Booking) -> Career:
    career = career.on(booking.day)
    if booking.daily:
        career = career._replace(open_try=booking.money if booking.pending else None)
    if booking.pending:
        return career
    return career.counting(booking.money, booking.won, booking.points, booking.given_up_melds)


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
