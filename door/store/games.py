"""Starting, saving and finishing games, each as one player's seat at it."""

from collections.abc import Mapping, Sequence
from datetime import date
from enum import StrEnum
from random import Random
from sqlite3 import Connection
from typing import NamedTuple

from door.store import dailies, events, feats, standings
from door.store.errors import DayClosed, Refused, TakenOver
from door.store.events import Event, Kind
from door.store.feats import Feat
from door.store.players import Player, check_lease
from door.store.standings import Earned, Rules


class Mode(StrEnum):
    RANKED = "ranked"
    PRACTICE = "practice"  # unranked, with free hints
    DAILY = "daily"  # one try at the day's cards
    SHARED = "shared"  # at a table; the others have one human seat


class Game(NamedTuple):
    """A game, as it went for one seat."""

    id: int
    game: str
    mode: Mode
    seat: int
    bots: tuple[str, ...]  # in the order of their seats
    hinted: bool
    daily: date | None
    seed: str  # secret: it tells what the bots will do and, for a Daily Deal, the cards to come
    score: int
    round: int  # the latest dealt, from 1
    ended: date | None
    won: bool
    given_up: bool
    tally: int | None  # as in Result
    place: int | None  # in a shared game that is over
    target: int | None  # None for the game's usual one


class Result(NamedTuple):
    money: int
    won: bool = False
    given_up: bool = False
    tally: int | None = None  # of whatever the game counts beside money
    inaccuracy: float | None = None  # how far from perfect the play was, where the game can tell
    ranked: bool = True


class Progress(NamedTuple):
    """Events, and what came of them for the seats."""

    events: Sequence[Event]
    round: int | None = None  # if one was dealt
    scores: Mapping[int, int] = {}
    results: Mapping[int, Result] = {}
    feats: Sequence[Feat] = ()  # once the whole game is over


class Status(NamedTuple):
    """A player's solo games, as the menu needs them."""

    games: Mapping[tuple[str, Mode], Game]  # saved games, and today's Daily tries, ended or not
    games_left: int | None  # None when there is no limit
    daily_is_out: bool = False  # today's has been exported, so the clock has gone back since

    def saved(self, game: str, mode: Mode) -> Game | None:
        return self.games.get((game, mode))

    def why_not(self, game: str, mode: Mode) -> str | None:
        """Why this game can be neither started nor carried on."""
        saved = self.saved(game, mode)
        if mode is not Mode.DAILY:
            spent = not saved and self.games_left == 0
            return "You have played all of today's games. Come back tomorrow." if spent else None
        if self.daily_is_out:
            return "This day's deal has closed already. There are new cards at midnight."
        if saved and saved.ended:
            return "You have had your try at today's deal. There are new cards at midnight."
        return None


def status(db: Connection, player: Player, today: date, per_day: int = 0) -> Status:
    day, ordinary = today.isoformat(), "mode IN ('ranked', 'practice')"
    saved = select(db, f"player = ? AND seats.ended IS NULL AND {ordinary}", player.id)
    tries = select(db, "player = ? AND started = ? AND daily = started", player.id, day)
    begun = select(db, f"player = ? AND started = ? AND {ordinary}", player.id, day) if per_day else []
    return Status(
        games={(game.game, game.mode): game for game in (*saved, *tries)},
        games_left=max(0, per_day - len(begun)) if per_day else None,
        daily_is_out=dailies.is_revealed(db, day),
    )


def new_seed(shuffler: Random) -> str:
    return shuffler.randbytes(16).hex()


def start(
    db: Connection,
    rules: Rules,
    player: Player,
    game: str,
    deal: str,
    today: date,
    *,
    seed: str = "",
    bots: Sequence[str] = (),
    target: int | None = None,
    mode: Mode = Mode.RANKED,
    per_day: int = 0,
) -> Game:
    """Begin a solo game with its first deal. The player has seat 0. A Daily has its own seed and terms."""
    check_lease(db, player)
    now = status(db, player, today, per_day)
    if why := now.why_not(game, mode):
        raise Refused(why)
    if now.saved(game, mode):
        tried = ": you have had your try today" if mode is Mode.DAILY else ""
        raise Refused(f"Finish or end your saved game first{tried}.")

    day, daily = today.isoformat(), mode is Mode.DAILY
    if daily:
        todays = dailies.deal(db, rules, game, today)
        seed, (bots, target) = todays.seed, todays.terms
    game_id = db.execute(
        "INSERT INTO games (game, mode, daily, seed, target, round) VALUES (?, ?, ?, ?, ?, 1)",
        (game, mode, day if daily else None, seed, target),
    ).lastrowid
    assert game_id
    db.execute(
        "INSERT INTO seats (game_id, seat, player, started) VALUES (?, 0, ?, ?)", (game_id, player.id, day)
    )
    for seat, bot in enumerate(bots, 1):
        db.execute("INSERT INTO seats (game_id, seat, bot) VALUES (?, ?, ?)", (game_id, seat, bot))
    events.append(db, game_id, 0, [Event(Kind.DEAL, 0, deal)])
    if daily and bots:  # leaving is a loss from the deal on; a solitaire counts from its first card
        standings.book(db, rules, game_id, today, 0, pending=True)
    return get(db, game_id)


def save(
    db: Connection, rules: Rules, player: Player, game_id: int, after: int, progress: Progress, today: date
) -> Earned | None:
    """Keep what follows event `after` of a solo game. Returns what it earned, if that was its end."""
    _check_open(db, player, game_id, today)
    record(db, game_id, after, progress, today)
    if progress.results:
        return _book(db, rules, player, get(db, game_id), progress.results[0], today)
    if progress.scores and (game := get(db, game_id)).daily and not game.hinted:
        standings.book(db, rules, game_id, today, game.score, pending=True)
    return None


def record(db: Connection, game_id: int, after: int, progress: Progress, today: date) -> None:
    """For a game of any mode. Raises Stale."""
    events.append(db, game_id, after, progress.events)
    if progress.feats:
        feats.keep(db, game_id, progress.feats, today)
    if progress.round:
        db.execute("UPDATE games SET round = max(round, ?) WHERE id = ?", (progress.round, game_id))
    for seat, score in progress.scores.items():
        db.execute("UPDATE seats SET score = ? WHERE game_id = ? AND seat = ?", (score, game_id, seat))
    for seat, (money, won, given_up, tally, inaccuracy, _) in progress.results.items():
        db.execute(
            """UPDATE seats SET ended = ?, score = ?, won = ?, given_up = ?, tally = ?, inaccuracy = ?
               WHERE game_id = ? AND seat = ?""",
            (today.isoformat(), money, won and not given_up, given_up, tally, inaccuracy, game_id, seat),
        )


def mark_hinted(db: Connection, rules: Rules, player: Player, game_id: int, today: date) -> None:
    """Unrank a solo game. One against bots is booked as a loss now, so that a hint cannot erase one."""
    _check_open(db, player, game_id, today)
    game = get(db, game_id)
    if game.hinted or game.mode is Mode.PRACTICE:
        return
    db.execute("UPDATE seats SET hinted = 1 WHERE game_id = ? AND seat = 0", (game_id,))
    if game.bots:
        standings.book(db, rules, game_id, today, game.score)
    elif game.daily:
        standings.withdraw_try(db, rules, player.id, game_id, game.game, game.daily)


def select(db: Connection, where: str, *values: object) -> list[Game]:
    """The seats that meet an SQL condition on `seats` and `games`."""
    rows = db.execute(
        f"""SELECT id, game, mode, seat,
                   (SELECT group_concat(bot, ' ') FROM seats AS other WHERE other.game_id = id),
                   hinted, daily, seed, score, round, seats.ended, won, given_up, tally, place, target
            FROM seats JOIN games ON id = game_id WHERE bot IS NULL AND {where}""",
        values,
    )
    return [_typed(Game(*row)) for row in rows]


def get(db: Connection, game_id: int, seat: int = 0) -> Game:
    found = select(db, "id = ? AND seat = ?", game_id, seat)
    if not found:  # only a merge or a delete removes a game
        raise TakenOver
    return found[0]


def latest(db: Connection, player: int, today: date, most: int) -> list[Game]:
    """Those that are over, newest first. `ended` is None for a Daily try that midnight closed."""
    # Two queries, since each can then be read off the index.
    newest = "ORDER BY seats.ended DESC, game_id DESC LIMIT ?"
    ended = "seats.ended IS NOT NULL AND games.ended IS NOT NULL AND state = 'taken' AND round"
    found = select(db, f"player = ? AND {ended} {newest}", player, most)
    found += select(
        db, f"player = ? AND seats.ended IS NULL AND daily < ? {newest}", player, str(today), most
    )
    return sorted(found, key=lambda game: (game.ended or game.daily, game.id), reverse=True)[:most]


def _typed(game: Game) -> Game:
    """SQLite has no dates, booleans or lists."""
    return game._replace(
        mode=Mode(game.mode),
        bots=tuple(str(game.bots or "").split()),
        hinted=bool(game.hinted),
        won=bool(game.won),
        given_up=bool(game.given_up),
        daily=game.daily and date.fromisoformat(str(game.daily)),
        ended=game.ended and date.fromisoformat(str(game.ended)),
    )


def _check_open(db: Connection, player: Player, game_id: int, today: date) -> None:
    """Whether this call may write to this solo game. Every move comes this way, so it is one query."""
    found = db.execute(
        """SELECT daily, games.ended FROM games
           JOIN seats ON game_id = games.id AND seat = 0 JOIN players ON players.id = player
           WHERE games.id = ? AND player = ? AND lease = ?""",
        (game_id, player.id, player.lease),
    ).fetchone()
    if not found:
        check_lease(db, player)
        raise ValueError(f"player {player.id} has no game {game_id}")
    daily, ended = found
    if ended:
        raise ValueError(f"game {game_id} is over")
    if daily and (daily < today.isoformat() or dailies.is_revealed(db, daily)):
        raise DayClosed


def _book(db: Connection, rules: Rules, player: Player, game: Game, result: Result, today: date) -> Earned:
    db.execute("UPDATE games SET ended = ? WHERE id = ?", (today.isoformat(), game.id))
    if game.hinted or game.mode is Mode.PRACTICE:
        return Earned()
    if not result.ranked:
        if game.daily:
            standings.withdraw_try(db, rules, player.id, game.id, game.game, game.daily)
        return Earned()
    day = game.daily or today
    earned = standings.book(db, rules, game.id, day, result.money, won=game.won, inaccuracy=result.inaccuracy)
    if game.daily and not game.given_up:
        ahead = "SELECT count(*) FROM seats WHERE game_id = ? AND score > ?"
        place = 1 + db.execute(ahead, (game.id, game.score)).fetchone()[0]
        dailies.award(db, player.id, game.id, day, rules.week_points(game.game, place, result.inaccuracy))
    return earned
