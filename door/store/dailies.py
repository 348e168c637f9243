"""Each date's Daily: its cards and terms, fixed when it is first dealt, and what the house made of it."""

import json
from collections.abc import Iterable
from datetime import date
from sqlite3 import Connection
from typing import NamedTuple

from door.store import league, weeks
from door.store.database import install_secret
from door.store.standings import Rules, SoloTerms

WRITTEN_SHUFFLE = "sha256:"  # begins each seed that matches/shuffle.py deals by the manual's shuffle

_AWAITING_HOUSE = """results INDEXED BY results_awaiting_house CROSS JOIN games ON games.id = results.game_id
    CROSS JOIN seats ON seats.game_id = games.id AND seats.seat = 0
    CROSS JOIN dailies ON dailies.day = daily AND dailies.game = games.game AND dailies.seed = games.seed
    WHERE week_points IS NOT NULL AND house_point IS NULL"""


class Outcome(NamedTuple):
    """How a try went, the house's or anyone's."""

    money: int
    rounds: tuple[int, ...]  # the money of each that was played out
    finished: bool
    place: int  # among the seats, by money
    inaccuracy: float | None


class Daily(NamedTuple):
    day: date
    game: str
    seed: str  # secret: it tells the cards, and what the bots will do
    terms: SoloTerms
    house: Outcome | None = None  # None until the house has played


def from_secret(rules: Rules, secret: bytes, game: str, day: date, redeals: int = 0) -> Daily:
    """The same for all who hold this secret, and not to be guessed without it."""
    import hmac  # it loads OpenSSL, which a door's first screen need not wait for

    name = f"{day} {game} {redeals}" if redeals else f"{day} {game}"
    seed = WRITTEN_SHUFFLE + hmac.digest(secret, name.encode(), "sha256").hex()
    return Daily(day, game, seed, rules.daily_terms(game, day))


def dealt(db: Connection, game: str, day: date) -> Daily | None:
    found = db.execute(
        "SELECT seed, bots, target, house FROM dailies WHERE day = ? AND game = ?", (str(day), game)
    ).fetchone()
    if not found:
        return None
    seed, bots, target, house = found
    return Daily(day, game, seed, SoloTerms(tuple(bots.split()), target), house and _outcome(house))


def of(db: Connection, rules: Rules, game: str, day: date) -> Daily:
    """As it was dealt, or as it would be now."""
    if daily := dealt(db, game, day):
        return daily
    redealt = db.execute("SELECT times FROM redealt_days WHERE day = ?", (str(day),)).fetchone()
    if (shared := _of_league(db, rules, game, day)) and not league.is_in_doubt(db, day):
        seen = db.execute("SELECT 1 FROM league_deals WHERE seed = ?", (shared.seed,)).fetchone()
        if not (redealt and seen):  # a board that saw these cards too soon sits them out
            return shared
    return from_secret(rules, install_secret(db), game, day, redealt[0] if redealt else 0)


def is_sat_out(db: Connection, rules: Rules, game: str, day: date) -> bool:
    """Whether the league has this Daily, and the board plays its own cards instead."""
    shared = _of_league(db, rules, game, day)
    return shared is not None and shared.seed != of(db, rules, game, day).seed


def _of_league(db: Connection, rules: Rules, game: str, day: date) -> Daily | None:
    found = db.execute("SELECT secret FROM league WHERE first_day <= ?", (str(day),)).fetchone()
    return from_secret(rules, found[0], game, day) if found else None


def deal(db: Connection, rules: Rules, game: str, day: date) -> Daily:
    """From now on, nothing changes this date's cards or terms."""
    daily = of(db, rules, game, day)
    db.execute(
        "INSERT OR IGNORE INTO dailies VALUES (?, ?, ?, ?, ?, NULL)",
        (str(day), game, daily.seed, " ".join(daily.terms.bots), daily.terms.target),
    )
    if (shared := _of_league(db, rules, game, day)) and shared.seed == daily.seed:
        db.execute("INSERT OR IGNORE INTO league_deals VALUES (?, ?)", (daily.seed, str(day)))
    return daily


def reveal(db: Connection, days: Iterable[date]) -> None:
    """Close these days' Dailies for good, before their cards are given out."""
    db.executemany("INSERT OR IGNORE INTO revealed_days VALUES (?)", [(str(day),) for day in days])


def is_revealed(db: Connection, day: date | str) -> bool:
    return bool(db.execute("SELECT 1 FROM revealed_days WHERE day = ?", (str(day),)).fetchone())


def award(db: Connection, player: int, game_id: int, day: date, points: int) -> None:
    """Week points, for a try that has been booked. The house's point follows once the house has played."""
    db.execute("UPDATE results SET week_points = ? WHERE game_id = ?", (points, game_id))
    weeks.count(db, player, day)
    _award_house_points(db)


def note_house(db: Connection, daily: Daily, house: Outcome) -> None:
    """Of several processes, the first is believed. None is, if the date has been dealt again."""
    db.execute(
        "UPDATE dailies SET house = coalesce(house, ?) WHERE day = ? AND game = ? AND seed = ?",
        (json.dumps(house._asdict()), str(daily.day), daily.game, daily.seed),
    )
    _award_house_points(db)


def awaiting_house(db: Connection) -> list[tuple[str, date]]:
    """The games and days with a finished try that has yet to be compared with the house's."""
    rows = db.execute(f"SELECT DISTINCT games.game, daily FROM {_AWAITING_HOUSE}")
    return [(game, date.fromisoformat(day)) for game, day in rows]


def _award_house_points(db: Connection) -> None:
    rows = db.execute(f"SELECT games.id, player, daily, house FROM {_AWAITING_HOUSE} AND house IS NOT NULL")
    for game_id, player, day, house in rows.fetchall():
        money = _outcome(house).money
        db.execute("UPDATE results SET house_point = money >= ? WHERE game_id = ?", (money, game_id))
        weeks.count(db, player, date.fromisoformat(day))


def _outcome(stored: str) -> Outcome:
    fields = json.loads(stored)
    return Outcome(**fields | {"rounds": tuple(fields["rounds"])})
