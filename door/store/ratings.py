"""Ratings from shared games, one for each game, and who has beaten whom."""

from collections.abc import Mapping
from datetime import date
from sqlite3 import Connection
from typing import NamedTuple

from door.store import names
from door.store.scores import LAST_PLACE

PROVISIONAL_GAMES = 5
MEETINGS_A_DAY = 3
_MU, _SIGMA = 25.0, 25 / 3  # openskill's newcomer
_START, _SCALE = 1500, 40  # as shown

_RANKED = "FROM ratings JOIN players ON id = player WHERE game = :game AND NOT banned"


class Rating(NamedTuple):
    place: int | None  # None if it is too far down to count
    player: int
    name: str
    rating: int
    games: int
    wins: int

    @property
    def provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES


class Rivalry(NamedTuple):
    rival: int
    name: str
    game: str
    won: int
    lost: int
    tied: int


def rate(db: Connection, game: str, places: Mapping[int, int], today: date) -> dict[int, tuple[int, int]]:
    """Take players' places in a game. Returns the new rating and its change for each whom it counts for."""
    if len(places) < 2:
        return {}
    from openskill.models import PlackettLuce  # slow, and most calls finish no rated game

    model = PlackettLuce()
    before = {player: _skill(db, player, game) for player in places}
    moved = {}
    for player in places:
        rivals = [
            other for other in places if other != player and _meet(db, game, player, other, places, today)
        ]
        if not rivals:
            continue
        field = [player, *rivals]
        teams = [[model.rating(*before[each])] for each in field]
        after = model.rate(teams, ranks=[float(places[each]) for each in field])[0][0]
        db.execute(
            """INSERT INTO ratings VALUES (:player, :game, :mu, :sigma, 1, :won)
               ON CONFLICT (player, game)
               DO UPDATE SET mu = :mu, sigma = :sigma, games = games + 1, wins = wins + :won""",
            {"player": player, "game": game, "mu": after.mu, "sigma": after.sigma}
            | {"won": all(places[player] < places[other] for other in rivals)},
        )
        moved[player] = (_shown(after.mu), _shown(after.mu) - _shown(before[player][0]))
    return moved


def top(db: Connection, game: str, limit: int = 10) -> list[Rating]:
    rows = db.execute(
        f"SELECT player, mu, games, wins {_RANKED} ORDER BY mu DESC LIMIT :limit",
        {"game": game, "limit": limit},
    )
    found: list[Rating] = []
    places: dict[int, int] = {}
    for player, mu, games, wins in rows.fetchall():
        place = places.setdefault(_shown(mu), len(found) + 1)
        found.append(Rating(place, player, names.label(db, player), _shown(mu), games, wins))
    return found


def of(db: Connection, game: str, player: int) -> Rating | None:
    row = db.execute(
        "SELECT mu, games, wins FROM ratings WHERE player = ? AND game = ?", (player, game)
    ).fetchone()
    if not row:
        return None
    mu, games, wins = row
    (ahead,) = db.execute(
        f"SELECT count(*) FROM (SELECT 1 {_RANKED} AND mu > :mu LIMIT {LAST_PLACE})",
        {"game": game, "mu": _MU + (_shown(mu) + 0.5 - _START) / _SCALE},
    ).fetchone()
    return Rating(
        ahead + 1 if ahead < LAST_PLACE else None, player, names.label(db, player), _shown(mu), games, wins
    )


def head_to_head(db: Connection, player: int, limit: int = 10) -> list[Rivalry]:
    """The rivals met most often, in games that could be rated."""
    rows = db.execute(
        """SELECT rival, game, won, lost, tied FROM rivalries JOIN players ON id = rival
           WHERE player = ? AND NOT banned ORDER BY won + lost + tied DESC, last_day DESC LIMIT ?""",
        (player, limit),
    )
    return [Rivalry(rival, names.label(db, rival), *rest) for rival, *rest in rows.fetchall()]


def against(db: Connection, player: int, rival: int | None, game: str) -> tuple[int, int, int] | None:
    """Games won, lost and tied."""
    record: tuple[int, int, int] | None = db.execute(
        "SELECT won, lost, tied FROM rivalries WHERE player = ? AND rival = ? AND game = ?",
        (player, rival, game),
    ).fetchone()
    return record


def merge(db: Connection, old: int, kept: int) -> None:
    """Of two ratings, the one with more games behind it stands. Records against others add up."""
    both = {"old": old, "kept": kept}
    db.execute(
        """INSERT INTO ratings SELECT :kept, game, mu, sigma, games, wins FROM ratings WHERE player = :old
           ON CONFLICT (player, game) DO UPDATE SET
               mu = CASE WHEN excluded.games > games THEN excluded.mu ELSE mu END,
               sigma = CASE WHEN excluded.games > games THEN excluded.sigma ELSE sigma END,
               games = games + excluded.games, wins = wins + excluded.wins""",
        both,
    )
    for pair, side, other in ((":kept, rival", "player", "rival"), ("player, :kept", "rival", "player")):
        db.execute(
            f"""INSERT INTO rivalries SELECT {pair}, game, won, lost, tied, last_day, that_day FROM rivalries
                WHERE {side} = :old AND {other} != :kept
                ON CONFLICT (player, rival, game) DO UPDATE SET
                    won = won + excluded.won, lost = lost + excluded.lost, tied = tied + excluded.tied""",
            both,
        )
    db.execute("DELETE FROM rivalries WHERE :old IN (player, rival)", both)


def _shown(mu: float) -> int:
    return round(_START + _SCALE * (mu - _MU))


def _skill(db: Connection, player: int, game: str) -> tuple[float, float]:
    row = db.execute("SELECT mu, sigma FROM ratings WHERE player = ? AND game = ?", (player, game)).fetchone()
    return row or (_MU, _SIGMA)


def _meet(db: Connection, game: str, player: int, rival: int, places: Mapping[int, int], today: date) -> bool:
    """Enter one more game against a rival. Returns whether it is within the day's limit."""
    mine, theirs, pair = places[player], places[rival], (player, rival, game)
    db.execute(
        """INSERT INTO rivalries VALUES (?, ?, ?, ?, ?, ?, ?, 1)
           ON CONFLICT (player, rival, game) DO UPDATE SET
               won = won + excluded.won, lost = lost + excluded.lost, tied = tied + excluded.tied,
               that_day = CASE WHEN last_day >= excluded.last_day THEN that_day + 1 ELSE 1 END,
               last_day = max(last_day, excluded.last_day)""",
        (*pair, mine < theirs, mine > theirs, mine == theirs, today.isoformat()),
    )
    met = db.execute("SELECT that_day FROM rivalries WHERE player = ? AND rival = ? AND game = ?", pair)
    return bool(met.fetchone()[0] <= MEETINGS_A_DAY)
