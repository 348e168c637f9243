"""Booking results, and keeping each player's line in each table up to date with them.

`results` is the ledger. `standings` and `careers` are worked out from it, one result at a time, so that
a table is read straight off an index, and so that they can always be worked out again. What a result is
worth, and in which contests, is the caller's to say, by its `Rules`.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from datetime import date
from sqlite3 import Connection
from typing import Literal, NamedTuple, Protocol

from door.store import careers, titles, weeks
from door.store.careers import Career

Span = Literal["day", "week", "month", "season", "all"]

ALL_TIME = "all"


class SoloTerms(NamedTuple):
    bots: tuple[str, ...] = ()  # in the order of their seats
    target: int | None = None  # None for the game's usual one


class Booking(NamedTuple):
    """A result as it counts. A pending one is a Daily try in play: it counts once its day is over."""

    player: int
    game: str
    daily: str | None
    day: str
    money: int
    won: bool
    points: int
    inaccuracy: float | None  # how far from perfect the play was, where the game can tell
    pending: bool
    season: int | None
    game_id: int


class Standing(NamedTuple):
    """Tables sort by score and then tiebreak, highest first. The fields after `pending` are for show."""

    score: int
    tiebreak: int
    since: str
    pending: bool
    games: int
    wins: int
    points: int
    money: int
    inaccuracy: float | None


class Contest(Protocol):
    """As much of a `rankings.scoring.Contest` as booking needs."""

    @property
    def key(self) -> str: ...
    @property
    def spans(self) -> Sequence[Span]: ...
    @property
    def has_records(self) -> bool: ...
    @property
    def rank(self) -> Callable[[Booking], tuple[int, int] | None]: ...
    @property
    def add(self) -> Callable[[Standing, Standing], Standing]: ...


class Rules(Protocol):
    """As much of a `rankings.scoring.Scorebook` as booking needs."""

    @property
    def contests(self) -> Mapping[str, Contest]: ...
    def contests_of(self, game: str, *, daily: bool) -> Sequence[Contest]: ...
    def points(self, game: str, terms: SoloTerms, won: bool) -> int: ...
    def daily_terms(self, game: str, day: date) -> SoloTerms: ...
    def week_points(self, game: str, place: int, inaccuracy: float | None) -> int: ...


class Earned(NamedTuple):
    """What a result did for its player."""

    points: int = 0
    bests: tuple[str, ...] = ()  # the contests in which it beat the player's own best
    records: tuple[str, ...] = ()  # and everyone's
    beaten: tuple[str, ...] = ()  # the bots whose titles it earned


class Recount(NamedTuple):
    """Standings and careers, worked out afresh from the ledger."""

    basis: object  # differs if there is anything new to count
    standings: dict[tuple[str, str], Standing]  # by contest and period
    careers: dict[str, Career]


_BOOKINGS = """SELECT player, game, daily, day, money, results.won, points, results.inaccuracy, pending,
                      coalesce(season, (SELECT min(id) FROM seasons)), game_id
               FROM seats JOIN results USING (game_id, seat) JOIN games ON games.id = game_id"""
_FIELDS = ", ".join(Standing._fields)
_PUT = "REPLACE INTO standings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"


def period(span: Span, day: str, season: int | None) -> str | None:
    """The key of the period that holds this day. None for a season, until there is one."""
    if span == "season":
        return None if season is None else season_period(season)
    if span == "week":
        return weeks.period(date.fromisoformat(day))
    return {"day": day, "month": day[:7], "all": ALL_TIME}[span]


def season_period(season: int) -> str:
    return f"season {season}"


def book(
    db: Connection,
    rules: Rules,
    game_id: int,
    day: date,
    money: int,
    *,
    won: bool = False,
    inaccuracy: float | None = None,
    pending: bool = False,
) -> Earned:
    """Enter a game's result. Only a pending one can be replaced: the ledger refuses any other twice."""
    if inaccuracy is not None:
        inaccuracy = abs(round(inaccuracy, 3))  # as shown, so that what looks like a tie is one
    game, daily, target = db.execute(
        "SELECT game, daily, target FROM games WHERE id = ?", (game_id,)
    ).fetchone()
    bots = [bot for (bot,) in db.execute("SELECT bot FROM seats WHERE game_id = ?", (game_id,)) if bot]
    points = 0 if daily else rules.points(game, SoloTerms(tuple(bots), target), won)
    db.execute("DELETE FROM results WHERE game_id = ? AND pending", (game_id,))
    db.execute(
        """INSERT INTO results (game_id, day, money, won, points, inaccuracy, pending, season)
           VALUES (?, ?, ?, ?, ?, ?, ?, (SELECT max(id) FROM seasons))""",
        (game_id, day.isoformat(), money, won, points, inaccuracy, pending),
    )
    booking = Booking(*db.execute(f"{_BOOKINGS} WHERE game_id = ?", (game_id,)).fetchone())
    earned = _earned(db, rules, booking)
    _count(db, rules, booking)
    if not daily:
        careers.count_against(db, booking.player, set(bots), won)
    return earned._replace(beaten=titles.count(db, game_id)) if won else earned


def withdraw_try(db: Connection, rules: Rules, player: int, game_id: int, game: str, day: date) -> None:
    """Take an unfinished Daily try off its table."""
    db.execute("DELETE FROM results WHERE game_id = ?", (game_id,))
    db.executemany(
        "DELETE FROM standings WHERE player = ? AND contest = +? AND period = ? AND pending",
        [(player, contest.key, day.isoformat()) for contest in rules.contests_of(game, daily=True)],
    )
    career = careers.of(db, player, game)
    if day.isoformat() < career.day:
        rebuild(db, rules, player)
    elif day.isoformat() == career.day:
        careers.put(db, player, game, career._replace(open_try=None))


def recount(
    db: Connection,
    rules: Rules,
    players: Sequence[int],
    without: Collection[int] = (),
    earlier: Recount | None = None,
) -> Recount:
    """These players' results as one player's, less the games that `without` numbers.

    It takes long for a long history. So a command counts before it takes the write lock, and passes that
    as `earlier` once it has it.
    """
    so_far = [careers.all_of(db, player) for player in players]
    basis = (players, without, so_far, db.execute("SELECT * FROM seasons").fetchall())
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
            for contest, when, alone in _entries(rules, booking):
                old = found.standings.get((contest.key, when))
                found.standings[contest.key, when] = contest.add(old, alone) if old else alone
    return found


def rebuild(db: Connection, rules: Rules, player: int, counted: Recount | None = None) -> None:
    """Work out a player's standings, careers, streaks and titles afresh. A banned player has no standings."""
    counted = counted or recount(db, rules, [player])
    remove(db, player)
    if db.execute("SELECT 1 FROM players WHERE id = ? AND NOT banned", (player,)).fetchone():
        db.executemany(_PUT, ((player, *key, *standing) for key, standing in counted.standings.items()))
    careers.replace(db, player, counted.careers)
    weeks.rebuild(db, player)
    titles.rebuild(db, player)


def remove(db: Connection, player: int) -> None:
    """Take a player off every table."""
    db.execute("DELETE FROM standings WHERE player = ?", (player,))


def add_period(db: Connection, rules: Rules, later: str, into: str) -> None:
    """Add the standings of one period to those of an earlier one."""
    rows = db.execute(f"SELECT player, contest, {_FIELDS} FROM standings WHERE period = ?", (later,))
    for player, contest, *figures in rows.fetchall():
        _add(db, player, rules.contests[contest], into, Standing(*figures))


def _earned(db: Connection, rules: Rules, booking: Booking) -> Earned:
    """Where no mark is set, there is nothing to beat."""
    best = "SELECT score FROM standings WHERE contest = +? AND period = ?"
    bests, records = [], []
    for contest, when, alone in _entries(rules, booking):
        if when == ALL_TIME and contest.has_records:
            own = db.execute(f"{best} AND player = ?", (contest.key, when, booking.player)).fetchone()
            anyone = db.execute(f"{best} ORDER BY score DESC LIMIT 1", (contest.key, when)).fetchone()
            if own and alone.score > own[0]:
                bests.append(contest.key)
            if anyone and alone.score > anyone[0]:
                records.append(contest.key)
    return Earned(booking.points, tuple(bests), tuple(records))


def _count(db: Connection, rules: Rules, booking: Booking) -> None:
    career = careers.of(db, booking.player, booking.game)
    if booking.daily and booking.day < career.day:  # the clock has gone back, to a try that may have counted
        rebuild(db, rules, booking.player)
        return
    careers.put(db, booking.player, booking.game, _career_with(career, booking))
    for contest, when, alone in _entries(rules, booking):
        _add(db, booking.player, contest, when, alone)


def _add(db: Connection, player: int, contest: Contest, when: str, new: Standing) -> None:
    where = (player, contest.key, when)
    old = db.execute(
        f"SELECT {_FIELDS} FROM standings WHERE player = ? AND contest = +? AND period = ? AND NOT pending",
        where,
    ).fetchone()
    db.execute(_PUT, (*where, *(contest.add(Standing(*old), new) if old else new)))


def _entries(rules: Rules, booking: Booking) -> Iterator[tuple[Contest, str, Standing]]:
    """Each table that it counts in, and the standing there of a player who has only this result."""
    figures = (1, int(booking.won), booking.points, booking.money, booking.inaccuracy)
    for contest in rules.contests_of(booking.game, daily=bool(booking.daily)):
        if rank := contest.rank(booking):
            alone = Standing._make((*rank, booking.day, booking.pending, *figures))
            for span in contest.spans:
                if when := period(span, booking.daily or booking.day, booking.season):
                    yield contest, when, alone


def _career_with(career: Career, booking: Booking) -> Career:
    career = career.on(booking.day)
    if booking.daily:
        career = career._replace(open_try=booking.money if booking.pending else None)
    if booking.pending:
        return career
    return career.counting(booking.money, booking.won, booking.points, booking.inaccuracy)
