"""Starting, saving, resuming and finishing games."""

import os
from collections.abc import Sequence
from datetime import date
from sqlite3 import Connection
from typing import NamedTuple

from door.store import scores, standings
from door.store.errors import DayClosed, Refused, TakenOver
from door.store.players import Player, check_lease
from door.store.standings import Contest, GameName


class Game(NamedTuple):
    id: int
    game: GameName
    level: str | None
    opponents: int
    hinted: bool
    daily: date | None
    seed: str  # secret: it tells what the bots will do and, for a Daily Deal, the cards to come
    score: int
    round: int  # the latest dealt, from 1
    ended: date | None
    won: bool
    given_up: bool
    melds: int | None


class Round(NamedTuple):
    deal: str  # a record's round as JSON, less its moves
    moves: list[str]


class Result(NamedTuple):
    money: int
    won: bool = False
    given_up: bool = False
    melds: int | None = None
    given_up_melds: float | None = None  # only for all seven rounds of Demented Dealer


class Earned(NamedTuple):
    """What a finished game did for its player."""

    points: int = 0
    place_today: int | None = None
    bests: tuple[Contest, ...] = ()  # where it beat the player's own best
    records: tuple[Contest, ...] = ()  # where it beat everyone's


class Status(NamedTuple):
    """What the menu needs to know."""

    saved: dict[GameName, Game]  # unfinished games other than the Daily Deal
    daily: dict[GameName, Game]  # today's tries, ended or not
    daily_allowed: bool
    games_left: int | None  # None when there is no limit


def status(db: Connection, player: Player, today: date, per_day: int = 0) -> Status:
    day = today.isoformat()
    saved = select(db, "player = ? AND ended IS NULL AND daily IS NULL", player.id)
    tries = select(db, "player = ? AND daily = ?", player.id, day)
    (started,) = db.execute(
        "SELECT count(*) FROM games WHERE player = ? AND started = ? AND daily IS NULL", (player.id, day)
    ).fetchone()
    return Status(
        saved={game.game: game for game in saved},
        daily={game.game: game for game in tries},
        daily_allowed=player.board is not None or player.registered < today,
        games_left=max(0, per_day - started) if per_day else None,
    )


def daily_seed(db: Connection, game: GameName, day: date) -> str:
    """The same for everyone on this install, and not to be guessed without its secret."""
    import hmac  # it loads OpenSSL, which a door's first screen need not wait for

    (secret,) = db.execute("SELECT secret FROM install").fetchone()
    return hmac.digest(secret, f"{day} {game}".encode(), "sha256").hex()


def start(
    db: Connection,
    player: Player,
    game: GameName,
    deal: str,
    today: date,
    *,
    level: str | None = None,
    opponents: int = 0,
    daily: bool = False,
    per_day: int = 0,
) -> Game:
    """Begin a game with its first deal."""
    if game == "dallas" and level not in standings.POINTS:
        raise ValueError(f"no points are set for the level {level!r}")
    check_lease(db, player)
    now = status(db, player, today, per_day)
    if daily and not now.daily_allowed:
        raise Refused("The Daily Deal opens to a new account the day after it registers.")
    if daily and game in now.daily:
        raise Refused("You have had your try at today's deal.")
    if not daily and game in now.saved:
        raise Refused("Finish or end your saved game first.")
    if not daily and now.games_left == 0:
        raise Refused("You have played all of today's games. Call again tomorrow.")

    day = today.isoformat()
    seed = daily_seed(db, game, today) if daily else os.urandom(16).hex()
    game_id = db.execute(
        """INSERT INTO games (player, game, level, opponents, hinted, daily, seed, started)
           VALUES (?, ?, ?, ?, 0, ?, ?, ?)""",
        (player.id, game, level, opponents, day if daily else None, seed, day),
    ).lastrowid
    assert game_id
    _add_deal(db, game_id, 1, deal)
    if daily:
        standings.book(db, game_id, today, 0, pending=True)
    return _get(db, game_id)


def load(db: Connection, game_id: int) -> tuple[Game, list[Round]]:
    rows = db.execute("SELECT deal, moves FROM rounds WHERE game_id = ? ORDER BY number", (game_id,))
    rounds = [Round(deal, moves.splitlines()) for deal, moves in rows]
    return _get(db, game_id), rounds


def save(
    db: Connection,
    player: Player,
    game_id: int,
    today: date,
    *,
    round: int,
    position: int = 0,
    moves: Sequence[str] = (),
    deal: str | None = None,
    score: int | None = None,
    result: Result | None = None,
) -> Earned | None:
    """Keep `moves`, which follow the first `position` moves of `round` (from 1), and what came of them.

    That is any of the next round's `deal`, the running `score` and the final `result`. Saving the same
    thing again changes nothing. Returns what the result earned, if this call booked one.
    """
    kept, ended = _open_round(db, player, game_id, round, today)
    already = kept[position : position + len(moves)]
    if position > len(kept) or already != list(moves[: len(already)]):
        raise ValueError(f"game {game_id}, round {round}: move {position + 1} does not follow those saved")
    new = moves[len(already) :]
    if ended:
        if new:
            raise ValueError(f"game {game_id} is over")
        return None
    if new:
        _set_moves(db, game_id, round, [*kept, *new])
    if deal is not None:
        _add_deal(db, game_id, round + 1, deal)
    if result is not None:
        return _finish(db, player, _get(db, game_id), result, today)
    if score is not None:
        db.execute("UPDATE games SET score = ? WHERE id = ?", (score, game_id))
        if db.execute("SELECT 1 FROM results WHERE game_id = ? AND pending", (game_id,)).fetchone():
            standings.book(db, game_id, today, score, pending=True)
    return None


def take_back(db: Connection, player: Player, game_id: int, today: date, *, round: int, keep: int) -> None:
    """Drop all but the first `keep` moves of the round in play."""
    kept, ended = _open_round(db, player, game_id, round, today)
    if ended or round != _get(db, game_id).round:
        raise ValueError(f"game {game_id}, round {round} is over")
    _set_moves(db, game_id, round, kept[:keep])


def mark_hinted(db: Connection, player: Player, game_id: int, today: date) -> None:
    """Unrank a game. Dallas is booked as a loss now, so that a hint cannot erase one."""
    _open_round(db, player, game_id, 1, today)
    game = _get(db, game_id)
    if game.hinted or game.ended:
        return
    db.execute("UPDATE games SET hinted = 1 WHERE id = ?", (game_id,))
    if game.game == "dallas":
        standings.book(db, game_id, today, game.score)
    elif game.daily:
        standings.withdraw_try(db, player.id, game_id, game.game, game.daily)


def select(db: Connection, where: str, *values: object) -> list[Game]:
    """The games that meet an SQL condition."""
    rows = db.execute(
        f"""SELECT id, game, level, opponents, hinted, daily, seed, score,
                   (SELECT max(number) FROM rounds WHERE game_id = id), ended, won, given_up, melds
            FROM games WHERE {where}""",
        values,
    )
    return [_typed(Game(*row)) for row in rows]


def _typed(game: Game) -> Game:
    """SQLite has neither dates nor booleans."""
    return game._replace(
        hinted=bool(game.hinted),
        won=bool(game.won),
        given_up=bool(game.given_up),
        daily=game.daily and date.fromisoformat(str(game.daily)),
        ended=game.ended and date.fromisoformat(str(game.ended)),
    )


def _get(db: Connection, game_id: int) -> Game:
    found = select(db, "id = ?", game_id)
    if not found:  # only a merge or a delete removes a game
        raise TakenOver
    return found[0]


def _open_round(
    db: Connection, player: Player, game_id: int, round: int, today: date
) -> tuple[list[str], bool]:
    """A round's moves and whether its game has ended, if this call may write to it.

    Every move comes this way, so it is one query.
    """
    found = db.execute(
        """SELECT moves, daily, ended FROM games
           JOIN players ON players.id = player JOIN rounds ON game_id = games.id
           WHERE games.id = ? AND number = ? AND player = ? AND lease = ?""",
        (game_id, round, player.id, player.lease),
    ).fetchone()
    if not found:
        check_lease(db, player)
        raise ValueError(f"player {player.id} has no game {game_id} with a round {round}")
    moves, daily, ended = found
    if daily and not ended and daily < today.isoformat():
        raise DayClosed
    return moves.splitlines(), bool(ended)


def _set_moves(db: Connection, game_id: int, round: int, moves: list[str]) -> None:
    db.execute(
        "UPDATE rounds SET moves = ? WHERE game_id = ? AND number = ?", ("\n".join(moves), game_id, round)
    )


def _add_deal(db: Connection, game_id: int, round: int, deal: str) -> None:
    dealt = db.execute(
        "SELECT deal FROM rounds WHERE game_id = ? AND number = ?", (game_id, round)
    ).fetchone()
    if not dealt:
        db.execute("INSERT INTO rounds (game_id, number, deal) VALUES (?, ?, ?)", (game_id, round, deal))
    elif dealt != (deal,):
        raise ValueError(f"game {game_id}, round {round} was dealt other cards")


def _finish(db: Connection, player: Player, game: Game, result: Result, today: date) -> Earned:
    won = result.won and not result.given_up
    db.execute(
        "UPDATE games SET ended = ?, score = ?, won = ?, given_up = ?, melds = ? WHERE id = ?",
        (today.isoformat(), result.money, won, result.given_up, result.melds, game.id),
    )
    if game.hinted:
        return Earned()
    bests, records = standings.marks(db, player.id)
    booking = standings.book(
        db, game.id, game.daily or today, result.money, won=won, given_up_melds=result.given_up_melds
    )
    own = scores.table(db, booking.contests[0], "day", today, player.id, limit=0).own
    return Earned(booking.points, own.place if own else None, booking.beats(bests), booking.beats(records))
