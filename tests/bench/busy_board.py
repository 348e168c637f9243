"""A store with ten times what a busy board has after a year: games, Dailies, tables, ratings and talk."""

import asyncio
import time
from datetime import date, timedelta
from random import Random

from door.catalog import GAMES
from door.store.tables import chat, seating
from door.store.tables.model import Offer, Terms
from tests.bench import players, score_tables
from tests.gazette.town import Town
from tests.matches.floor import DAY, each_take_a_turn, take_turn

_PLAYERS, _GAMES, _DAYS = 500, 100_000, 365
_PLAYED_DAYS, _TOWNSFOLK = 2, 12  # the last days are really played, for the Gazette's sake
_FINISHED, _PLAYING, _FORMING = 300, 50, 100


def fill(run, data, regulars):
    """The `regulars`, who are in the store already, get a share of its games: ten times the others'."""
    rng, first_day = Random(0), date.today() - timedelta(_PLAYED_DAYS + _DAYS)
    with players.filling(data) as db:
        db.execute("PRAGMA cache_size = -200000")
        crowd = [players.register(db, f"Player {number}") for number in range(run.size(_PLAYERS))]
        db.execute("UPDATE players SET registered = ?", (str(first_day),))
        everyone, tried, games = [*crowd, *regulars * 10], set(), run.size(_GAMES)
        for number in range(games):
            day = first_day + timedelta(number * _DAYS // games)
            attempt = rng.choice(everyone).id, rng.choice(list(GAMES)), day
            daily = rng.random() < 0.4 and attempt not in tried
            if daily:
                tried.add(attempt)
            money = rng.randrange(1, 3000) * 1000
            score_tables.add(db, *attempt, money, rng.random() * 3, rng.random() < 0.5, daily)
    asyncio.run(_play_the_last_days(run, data, crowd, regulars, rng))


async def _play_the_last_days(run, data, crowd, regulars, rng):
    async with Town(data) as town:
        town.now = time.time() - _PLAYED_DAYS * DAY
        await town.open(run.size(_TOWNSFOLK))
        town.habits = [(name, 1, skill, 0) for name, _, skill, _ in town.habits]  # all call, every day
        for _ in range(_PLAYED_DAYS - 1):
            await town.day()
        for number in range(run.size(_FINISHED)):
            await _table(town, *rng.sample(crowd, 2), finished=True)
            if number < 5:
                for regular in regulars:
                    await _table(town, regular, rng.choice(crowd), finished=True)
        await town.day()
        for _ in range(run.size(_PLAYING)):
            await _table(town, *rng.sample(crowd, 2))
        for regular in regulars:
            await _table(town, regular, rng.choice(crowd), waits_on_host=True)
        for host in crowd[: run.size(_FORMING)]:
            terms = Terms("dallas", others=(Offer(),) * 3)
            await town.tables.write(seating.open_table, host, terms, town.tables.circumstances())


async def _table(town, host, guest, *, finished=False, waits_on_host=False):
    """Each has had a turn, so that it is rated, and has said something."""
    tables = town.tables
    table = await town.table(tables, host, guest)
    async with tables.visit(table, host, str) as match, tables.visit(table, guest, str):
        seats = [match.table.seat_of(player.id).number for player in (host, guest)]
        await each_take_a_turn(*((match, seat) for seat in seats))
        for at, player in enumerate((host, guest) * 5):
            said = town.clock.now() - 60 * table - 5 * at
            chat.say(town.db, player, table, chat.PHRASES[at % len(chat.PHRASES)], said)
        for seat in seats if finished else ():
            await match.give_up(seat)
        if waits_on_host and not match.waits_on(seats[0]):
            await take_turn(match, seats[1])
