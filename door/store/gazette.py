"""The Gazette's questions. Each is about one day, and reads no more for a longer history.

None of the answers names a banned player, or counts a private table.
"""

from collections.abc import Iterator
from datetime import date, timedelta
from sqlite3 import Connection
from typing import NamedTuple

from door.labels import Label
from door.store import names, scores, weeks
from door.store.feats import PUBLIC
from door.store.players import Player
from door.store.scores import Row
from door.store.standings import ALL_TIME
from door.store.tables import reading

MOST_COUNTED = 1000
_MOST = 40  # of one sort of thing, among which to look for a story
_MOST_IN_A_WEEK = 300


class Sitter(NamedTuple):
    """Whoever had a seat at a finished game."""

    name: str  # a player's Label or a table's name for its bot. Empty if they are banned or deleted.
    bot: str | None
    money: int
    place: int | None
    given_up: bool
    rating: int | None  # before the game, if it was rated


class Win(NamedTuple):
    who: Label
    game: str
    game_id: int
    daily: bool
    money: int


class Title(NamedTuple):
    who: Label
    game: str
    bot: str
    game_id: int


class Wanted(NamedTuple):
    table: int
    host: Label
    game: str
    duel: bool


def first_day(db: Connection) -> date | None:
    (day,) = db.execute("SELECT min(registered) FROM players").fetchone()
    return date.fromisoformat(day) if day else None


def hand_to(db: Connection, player: Player, today: date) -> None:
    db.execute("UPDATE players SET gazette_read = ? WHERE id = ?", (str(today), player.id))


def is_due(db: Connection, player: Player, today: date) -> bool:
    """On a board's first day there is no yesterday to tell of."""
    read = db.execute("SELECT 1 FROM players WHERE id = ? AND gazette_read = ?", (player.id, str(today)))
    return not read.fetchone() and (first_day(db) or today) < today


def attendance(db: Connection, day: date) -> tuple[int, int]:
    """How many players finished how many games. The count of games stops at MOST_COUNTED."""
    counts: tuple[int, int] = db.execute(
        f"""SELECT count(DISTINCT player), count(DISTINCT game_id)
            FROM (SELECT id AS counted FROM games WHERE ended = ? AND round AND {PUBLIC} LIMIT {MOST_COUNTED})
            CROSS JOIN seats ON game_id = counted CROSS JOIN players ON id = player
            WHERE state = 'taken' AND NOT banned""",
        (str(day),),
    ).fetchone()
    return counts


def sitters(db: Connection, game_id: int) -> dict[int, Sitter]:
    """By seat."""
    rows = db.execute(
        """SELECT seat, CASE WHEN NOT banned THEN player END, bot_name,
                  bot, score, place, given_up, rating - rating_change
           FROM seats LEFT JOIN players ON id = player WHERE game_id = ? AND state = 'taken' ORDER BY seat""",
        (game_id,),
    )
    return {
        seat: Sitter(names.label(db, player) if player else bot_name or "", *rest)
        for seat, player, bot_name, *rest in rows.fetchall()
    }


def tables_ended(db: Connection, day: date) -> list[tuple[int, str]]:
    """Each one's id and game."""
    return db.execute(
        f"""SELECT id, game FROM games WHERE ended = ? AND mode = 'shared' AND round AND {PUBLIC}
            AND NOT EXISTS (SELECT 1 FROM events WHERE game_id = id AND kind = 'close')
            ORDER BY id LIMIT {_MOST}""",
        (str(day),),
    ).fetchall()


def meetings(db: Connection, player: int, rival: int, game: str, first: date, last: date) -> tuple[int, int]:
    """How often the player finished above the rival between these days, and how often below."""
    counts: tuple[int, int] = db.execute(
        f"""SELECT coalesce(sum(own.place < other.place), 0), coalesce(sum(own.place > other.place), 0)
            FROM seats AS own CROSS JOIN games ON id = own.game_id
            CROSS JOIN seats AS other ON other.game_id = id AND +other.player = :rival
            WHERE own.player = :player AND own.place IS NOT NULL AND own.ended BETWEEN :first AND :last
            AND games.ended <= :last AND game = :game AND {PUBLIC}""",
        {"player": player, "rival": rival, "game": game, "first": str(first), "last": str(last)},
    ).fetchone()
    return counts


def newcomers(db: Connection, first: date, last: date) -> list[Label]:
    """The latest of those who registered between these days."""
    rows = db.execute(
        f"""SELECT id FROM players WHERE registered BETWEEN ? AND ? AND NOT banned
            ORDER BY registered DESC, id DESC LIMIT {_MOST}""",
        (str(first), str(last)),
    )
    return [names.label(db, player) for (player,) in rows.fetchall()]


def first_win(db: Connection, who: Label, day: date) -> Win | None:
    """If it came on this day. Wins in practice, or with hints, do not count."""
    found = db.execute(
        f"""SELECT games.ended = :day AND {PUBLIC}, game, id, mode = 'daily', score
            FROM seats CROSS JOIN games ON id = game_id
            WHERE player = :player AND seats.ended <= :day AND won AND NOT hinted AND mode != 'practice'
            ORDER BY seats.ended, game_id LIMIT 1""",
        {"player": who.player, "day": str(day)},
    ).fetchone()
    return Win(who, *found[1:]) if found and found[0] else None


def game_of(db: Connection, row: Row, game: str, day: date, *, daily: bool = False) -> int | None:
    """The game behind a player's line in a day's table of best games, if it was played to an end."""
    (game_id,) = db.execute(
        """SELECT min(id) FROM seats CROSS JOIN games ON id = game_id
           WHERE player = ? AND seats.ended = ? AND score = ? AND game = ? AND mode = ?""",
        (row.player, str(day), row.money, game, "daily" if daily else "ranked"),
    ).fetchone()
    return int(game_id) if game_id else None


def field(db: Connection, contest: str, day: date, money: int) -> tuple[int, int]:
    """How many tried a Daily, and how many of them made more than this."""
    counts: tuple[int, int] = db.execute(
        "SELECT count(*), coalesce(sum(money > ?), 0) FROM standings WHERE contest = +? AND period = ?",
        (money, contest, str(day)),
    ).fetchone()
    return counts


def record_before(db: Connection, contest: str, day: date) -> Row | None:
    """The record as this day began, in a contest of best games that is kept by the day and the month."""
    rows = scores.top(db, contest, ALL_TIME, 1)
    if not rows or rows[0].since < str(day):
        return rows[0] if rows else None
    periods = [*_periods_before(db, contest, day)][::-1]
    best = max(periods, key=lambda period: best_score(db, contest, period), default=None)
    return scores.top(db, contest, best, 1)[0] if best else None


def best_score(db: Connection, contest: str, period: str) -> int:
    """In a period that has any."""
    query = "SELECT max(score) FROM standings WHERE contest = +? AND period = ?"
    return int(db.execute(query, (contest, period)).fetchone()[0])


def _periods_before(db: Connection, contest: str, day: date) -> Iterator[str]:
    """The earlier days of this month, and then the earlier months."""
    period, month = str(day), str(day)[:7]
    while period := scores.period_before(db, contest, period):
        if period != month:
            period = period if period.startswith(month) else period[:7]
            yield period


def titles_won(db: Connection, day: date) -> list[Title]:
    rows = db.execute(
        f"""SELECT player, game, bot, game_id FROM titles CROSS JOIN players ON id = player
            WHERE day = ? AND NOT banned LIMIT {5 * _MOST}""",
        (str(day),),
    )
    return [Title(names.label(db, player), *rest) for player, *rest in rows.fetchall()]


def first_to_beat(db: Connection, game: str, bot: str, last: date) -> tuple[Label, date] | None:
    """If anyone had by this day."""
    found = db.execute(
        """SELECT player, day FROM titles CROSS JOIN players ON id = player
           WHERE game = ? AND bot = ? AND day <= ? AND NOT banned ORDER BY day, game_id LIMIT 1""",
        (game, bot, str(last)),
    ).fetchone()
    return (names.label(db, found[0]), date.fromisoformat(found[1])) if found else None


def streaks_reaching(db: Connection, days: int, day: date) -> list[Label]:
    rows = db.execute(
        f"""SELECT player FROM streaks CROSS JOIN players ON id = player
            WHERE first_day = ? AND last_day >= ? AND NOT banned ORDER BY player LIMIT {_MOST}""",
        (str(day - timedelta(days=days - 1)), str(day)),
    )
    return [names.label(db, player) for (player,) in rows.fetchall()]


def week_so_far(db: Connection, day: date, most: int) -> list[Row]:
    """The top of the Week as this day ended. Empty if too many have caught up since for a quick answer."""
    now = db.execute(
        """SELECT player, score, tiebreak, since FROM standings WHERE contest = +? AND period = ?
           ORDER BY score DESC, tiebreak DESC""",
        (weeks.CONTEST, weeks.period(day)),
    )
    then: list[tuple[int, int, int]] = []
    for count, (player, points, tiebreak, since) in enumerate(now):
        if len(then) == most and points < then[-1][0]:
            break  # points only ever rise
        if count == _MOST_IN_A_WEEK:
            return []
        if since > str(day):
            if not (tries := weeks.tries(db, player, weeks.monday(day), day)):
                continue
            points, tiebreak = weeks.total(tries)[:2]
        then = sorted([*then, (points, tiebreak, -player)], reverse=True)[:most]
    now.close()
    places: dict[tuple[int, int], int] = {}
    return [
        Row(places.setdefault((p, tie), n), -player, names.label(db, -player), 0, 0, p, 0, None, str(day))
        for n, (p, tie, player) in enumerate(then, 1)
    ]


def wanted(db: Connection, player: int | None, most: int) -> list[Wanted]:
    """The newest tables with a seat that this player could take."""
    rows = db.execute(
        f"""SELECT DISTINCT free.game_id, host, (SELECT game FROM games WHERE id = free.game_id), duel
            FROM {reading.FREE_SEATS} AND host IS NOT NULL AND NOT EXISTS (
                SELECT 1 FROM seats WHERE game_id = free.game_id AND +player = :player)
            ORDER BY free.game_id DESC LIMIT :most""",
        {"player": player, "most": most},
    )
    return [Wanted(table, names.label(db, host), *rest) for table, host, *rest in rows.fetchall()]


def stands_out(db: Connection, game_id: int) -> bool:
    """Whether a game won a title, or was the first with the day's greatest feat of a kind."""
    found = db.execute(
        """SELECT 1 FROM seats JOIN titles USING (player, game_id) WHERE game_id = :id
           UNION ALL SELECT 1 FROM feats AS own WHERE game_id = :id AND NOT EXISTS (
               SELECT 1 FROM feats WHERE day = own.day AND kind = own.kind AND weight >= own.weight
               AND (weight > own.weight OR game_id < own.game_id))""",
        {"id": game_id},
    )
    return bool(found.fetchone())
